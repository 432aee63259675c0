#pragma once

#include <bindery/nn/extensions.hpp>
#include <core/converter.hpp>
#include <core/files.hpp>

namespace bindery::tool {

template <class Profile> using NnFile = nn::File<owned, Profile>;

/// `Row::of<Profile>()` for each platform.
template <class Row> auto for_nn_platforms() {
    using namespace nn;
    return []<class... Profiles>(Profiles...) {
        return std::array{Row::template of<Profiles>()...};
    }(playstation2{}, gamecube{}, xbox{}, xbox_big_endian{}, lindbergh{}, playstation_portable{}, playstation3{},
           xbox360{}, windows{}, mobile{}, nintendo_ds{});
}

/// The first row whose member has this value, or null.
template <class Row, class T> const Row* find_platform(T Row::*member, const std::type_identity_t<T>& value) {
    static const auto rows = for_nn_platforms<Row>();
    for (const Row& row : rows)
        if (row.*member == value) return &row;
    return nullptr;
}

/// For an extension without its dot.
inline maybe<nn::Extension> nn_extension(std::string_view extension) {
    return nn::parse_extension(std::string(".").append(extension));
}

} // namespace bindery::tool
