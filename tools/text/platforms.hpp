#pragma once

#include <bindery/nn/extensions.hpp>
#include <core/converter.hpp>
#include <core/files.hpp>

namespace bindery::tool {

template <class Profile> using NnFile = nn::File<owned, Profile>;

template <class... Profiles> struct Platforms {
    template <class Row> static auto rows() {
        return std::array{Row::template of<Profiles>()..., Row::template of<nn::nintendo_ds>()};
    }
};

/// Of `Row::of<Profile>()` for each platform, the first whose member has this value, or null.
template <class Row, class T> const Row* find_platform(T Row::*member, const std::type_identity_t<T>& value) {
    static const auto rows = nn::model_profiles<Platforms>::rows<Row>();
    for (const Row& row : rows)
        if (row.*member == value) return &row;
    return nullptr;
}

/// For an extension without its dot.
inline maybe<nn::Extension> nn_extension(std::string_view extension) {
    return nn::parse_extension(std::string(".").append(extension));
}

} // namespace bindery::tool
