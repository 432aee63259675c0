#pragma once

#include <bindery/bindery.hpp>
#include <bindery/codec/feedback_cipher.hpp>

namespace bindery::n3 {

/// How a `gtd` or `opd` starts. Nothing in the file says which.
enum class ZoneHeader : u8 {
    bare,      ///< no header
    named,     ///< a version and the zone's name
    scrambled, ///< the name under `name_key`, a mode, and further on two tags
};

/// Scrambled names are kept as stored. `decipher` and `encipher` turn them with these keys.
inline constexpr feedback_key name_key{0x0816, 0x6081, 0x1608};
inline constexpr feedback_key first_tag_key{0x1608, 0x0816, 0x6081};
inline constexpr feedback_key second_tag_key{0x6081, 0x1608, 0x0816};

inline constexpr auto is_scrambled = at("header") == ZoneHeader::scrambled;

/// The rules of the members `header`, `version`, `name` and `mode`.
inline constexpr auto zone_header_rules =
    fields(field("header", inferred(ZoneHeader::named, ZoneHeader::bare, ZoneHeader::scrambled),
                 require(at("header") <= ZoneHeader::scrambled, "unknown kind of header")),
           field("version", when(at("header") == ZoneHeader::named),
                 require(between(at("version"), 0, 2), "unknown zone version")),
           field("name", when(at("header") != ZoneHeader::bare)), field("mode", when(is_scrambled), equals(0)));

} // namespace bindery::n3
