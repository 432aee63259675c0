#pragma once

#include <bindery/nn/naming.hpp>

/// Which format a file has, from its first bytes and its name. This header instantiates no format.
namespace bindery {

struct Identity {
    std::string_view format;    ///< empty for a file of no known kind
    std::string_view profile{}; ///< empty where a format has only one

    constexpr explicit operator bool() const { return !format.empty(); }
    friend constexpr bool operator==(const Identity&, const Identity&) = default;
};

/// Formats without a signature at their start. Each is named after its extension.
inline constexpr std::string_view known_extensions[]{
    "n3pmesh", "n3mesh", "n3vmesh",  "n3cskin", "n3cskins", "n3cpart",  "n3cplug", "n3shape", "n3chr", "n3joint",
    "n3anim",  "n3sky",  "n3camera", "n3light", "n3scene",  "n3fxplug", "fxb",     "dxt",     "gtt",   "tct",
    "tlt",     "tbl",    "gtd",      "opd",     "smd",      "uif",      "bmp",     "tga",     "dds",   "txb",
};

namespace detail {

constexpr bool has_extension(std::string_view name, std::string_view extension) {
    if (name.size() <= extension.size() || name[name.size() - extension.size() - 1] != '.') return false;
    name.remove_prefix(name.size() - extension.size());
    for (std::size_t i = 0; i < name.size(); ++i)
        if (lower_case(name[i]) != extension[i]) return false;
    return true;
}

constexpr bool begins_with(byte_span bytes, std::string_view signature) {
    for (std::size_t i = 0; i < signature.size(); ++i)
        if (i >= bytes.size() || static_cast<char>(bytes[i]) != signature[i]) return false;
    return true;
}

} // namespace detail

/// The format that a file of this name should have.
constexpr Identity identify_by_name(std::string_view name) {
    for (const std::string_view extension : known_extensions)
        if (detail::has_extension(name, extension)) return {extension};
    if (detail::has_extension(name, "xncp")) return {"nn_project", "xbox"};
    if (detail::has_extension(name, "yncp")) return {"nn_project", "xbox_big_endian"};
    if (detail::has_extension(name, "amb")) return {"amb_phone"};
    if (const auto extension = nn::parse_extension(name); extension && extension->form == nn::Form::binary)
        return {"nn", nn::platform_with(extension->platform)->profile};
    return {};
}

/// A signature outranks the name.
constexpr Identity identify(byte_span bytes, std::string_view name) {
    using detail::begins_with;
    for (const nn::PlatformName& platform : nn::platform_names)
        if (begins_with(bytes, platform.id)) return {"nn", platform.profile};
    if (begins_with(bytes, "FAPC")) return {"nn_project", "xbox"};
    if (begins_with(bytes, "CPAF")) return {"nn_project", "xbox_big_endian"};
    if (begins_with(bytes, "#AMB"))
        return {"amb", bytes.size() > 12 && bytes[12] != std::byte{} ? "big_endian" : "little_endian"};
    if (begins_with(bytes, "#TXB")) return {"txb"};
    if (begins_with(bytes, "DDS ")) return {"dds"};

    const Identity named = identify_by_name(name);
    // As a texture's name, a TGA's header would be 128 KiB long.
    if (named.format == "dxt" && bytes.size() > 2 && bytes[1] == std::byte{0} && (static_cast<u8>(bytes[2]) & ~8) == 2)
        return {"tga"};
    // Many NN extensions also name everyday files, such as .ini; only models and motions are taken for damaged.
    if (named.format == "nn") {
        const char chunk = detail::lower_case(name.back());
        if (chunk != 'o' && chunk != 'm') return {};
    }
    return named;
}

} // namespace bindery
