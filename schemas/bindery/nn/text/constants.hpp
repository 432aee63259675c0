#pragma once

#include <bindery/describe.hpp>
#include <bindery/nn/file.hpp>
#include <bindery/nn/text/macros.hpp>

/// SEGA's names for flags and enumerations.
namespace bindery::nn::text_form {

/// What a category of motion can animate: whole groups with their bits, then a name or `_` for each bit from 0x100 up.
struct Category {
    u32 bit;
    ChunkId chunk;
    std::string_view name;
    std::string_view groups;
    std::string_view channels;
    bool is_placed = false; ///< its first seven bits are `placement_channels`
};

inline constexpr std::string_view placement_groups = "TRANSLATION_XYZ 0x700 ROTATION_XYZ 0x3800";
inline constexpr std::string_view placement_channels =
    "TRANSLATION_X TRANSLATION_Y TRANSLATION_Z ROTATION_X ROTATION_Y ROTATION_Z QUATERNION";

inline constexpr Category categories[]{
    {category::node,
     ChunkId::node_motion,
     "NODE",
     "SCALING_XYZ 0x38000",
     "SCALING_X SCALING_Y SCALING_Z USER_UINT32 USER_FLOAT NODEHIDE",
     true},
    {category::camera,
     ChunkId::camera_motion,
     "CAMERA",
     "TARGET_XYZ 0x1C0000 UPTARGET_XYZ 0x1C00000 UPVECTOR_XYZ 0xE000000",
     "_ _ _ TARGET_X TARGET_Y TARGET_Z ROLL UPTARGET_X UPTARGET_Y UPTARGET_Z UPVECTOR_X UPVECTOR_Y UPVECTOR_Z FOVY "
     "ZNEAR ZFAR ASPECT",
     true},
    {category::light,
     ChunkId::light_motion,
     "LIGHT",
     "TARGET_XYZ 0x1C0000 LIGHT_COLOR_RGB 0xE00000",
     "_ _ _ TARGET_X TARGET_Y TARGET_Z LIGHT_COLOR_R LIGHT_COLOR_G LIGHT_COLOR_B LIGHT_ALPHA LIGHT_INTENSITY "
     "FALLOFF_START FALLOFF_END INNER_ANGLE OUTER_ANGLE INNER_RANGE OUTER_RANGE",
     true},
    {category::morph, ChunkId::morph_motion, "MORPH", "MORPH_WEIGHT 0x1000000", ""},
    {category::material,
     ChunkId::material_motion,
     "MATERIAL",
     "DIFFUSE_RGB 0xE00 SPECULAR_RGB 0xE000 AMBIENT_RGB 0x1C0000 OFFSET_UV 0x1800000",
     "HIDE DIFFUSE_R DIFFUSE_G DIFFUSE_B ALPHA SPECULAR_R SPECULAR_G SPECULAR_B SPECULAR_LEVEL SPECULAR_GLOSS "
     "AMBIENT_R AMBIENT_G AMBIENT_B TEXTURE_INDEX TEXTURE_BLEND OFFSET_U OFFSET_V MATCLBK_USER"},
};

/// A motion with no category counts as a node's.
constexpr const Category& category_of(u32 motion_type) {
    for (const Category& each : categories)
        if (motion_type & each.bit) return each;
    return categories[0];
}

/// From names and values in turn.
inline ctext::Constants flags(std::string_view prefix, std::string_view list) {
    ctext::Constants made;
    const std::string ended = ctext::joined(list, "  ");
    for (ctext::Scanner in(ended); !in.is_done();) {
        const std::string_view name = in.name();
        ctext::Number value;
        in.peek(), in.number(value);
        made.push_back({ctext::joined(prefix, name), static_cast<u32>(value.bits), static_cast<u32>(value.bits)});
    }
    return made;
}

/// SEGA's enumerators are the schema's, in capitals.
template <class Enum> ctext::Constants enumeration(std::string_view prefix) {
    ctext::Constants made;
    for (const Named& each : describe<Enum>().names) {
        std::string name(prefix);
        for (const char c : each.name) name += c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c;
        made.push_back({std::move(name), static_cast<u32>(each.value), 0xFFFFFFFF});
    }
    return made;
}

inline constexpr std::string_view track_type_prefix = "NND_SMOTTYPE_";

inline ctext::Constants track_types(const Category& of) {
    using ctext::joined;
    ctext::Constants made = flags(track_type_prefix,
                                  joined("FRAME_FLOAT 1 FRAME_SINT16 2 ANGLE_RADIAN 4 ANGLE_ANGLE32 8 "
                                         "ANGLE_ANGLE16 0x10 ",
                                         of.is_placed ? placement_groups : "",
                                         " ",
                                         of.groups));
    u32 bit = 0x100;
    for_each_word(joined(of.is_placed ? placement_channels : "", " ", of.channels), [&](std::string_view name) {
        if (name != "_") made.push_back({joined(track_type_prefix, name), bit, bit});
        bit <<= 1;
    });
    return made;
}

inline void add_constants(ctext::Dialect& dialect) {
    using ctext::joined;
    const auto add_flags = [&](std::string_view set, std::string_view prefix, std::string_view list) {
        dialect.add_constants(std::string(set), flags(prefix, list));
    };
    dialect.add_constants("min", enumeration<MinFilter>("NND_MIN_"));
    dialect.add_constants("mag", enumeration<MagFilter>("NND_MAG_"));
    dialect.add_constants("rotation", enumeration<RotationOrder>("NNE_ROTATETYPE_"));
    for (const char* list : {"NODENAME", "MATERIALNAME", "MORPHTARGETNAME"})
        dialect.add_constants(list, enumeration<NameOrder>(joined("NNE_", list, "_SORTTYPE_")));
    for (const Category& each : categories) dialect.add_constants(std::string(each.name), track_types(each));

    constexpr std::string_view repeats =
        " TRIGGER 0x40 NOREPEAT 0x10000 CONSTREPEAT 0x20000 REPEAT 0x40000 MIRROR 0x80000 OFFSET 0x100000 ";
    std::string kinds;
    for (const Category& each : categories) kinds += joined(each.name, " ", each.bit, " ");
    add_flags("motion", "NND_MOTIONTYPE_", joined(kinds, repeats, "VERSION2 ", motion_version_2));
    add_flags("interpolation",
              "NND_SMOTIPTYPE_",
              joined("SPLINE 1 LINEAR 2 CONSTANT 4 BEZIER 0x10 SI_SPLINE 0x20 QUAT_LERP 0x200 QUAT_SLERP 0x400 "
                     "QUAT_SQUAD 0x800",
                     repeats));

    // These are read, and never written.
    add_flags("", "NND_MIN_", "ANISOTROPIC2 6 ANISOTROPIC2_MIPMAP_NEAREST 7 ANISOTROPIC2_MIPMAP_LINEAR 8");
    add_flags("",
              "NND_TEXFTYPE_",
              "TEXTYPE_MASK 0xFF GVRTEX 0 SVRTEX 1 XVRTEX 2 NO_FILENAME 0x100 NO_FILTER 0x200 LISTGLBIDX 0x400 "
              "LISTBANK 0x800");
    add_flags("", "NND_MOTIONTYPE_", "CATEGORY_MASK 0x1F REPEAT_MASK 0x1F0040");
    add_flags("", "NND_SMOTIPTYPE_", "IP_MASK 0xE77 REPEAT_MASK 0x1F0000");
    add_flags("",
              track_type_prefix,
              "FRAME_MASK 3 ANGLE_MASK 0x1C VALUETYPE_MASK 0xFFFFFF00 TRANSLATION_MASK 0x700 ROTATION_MASK 0x7800 "
              "SCALING_MASK 0x38000 TARGET_MASK 0x1C0000 UPTARGET_MASK 0x1C00000 UPVECTOR_MASK 0xE000000 "
              "LIGHT_COLOR_MASK 0xE00000 DIFFUSE_MASK 0xE00 SPECULAR_MASK 0xE000 AMBIENT_MASK 0x1C0000 "
              "OFFSET_MASK 0x1800000 USER_MASK 0xC0000 TEXTURE_MASK 0x1E00000");
    add_flags("", "NND_CAMERATYPE_", "TARGET_ROLL 0xFF TARGET_UPVECTOR 0x17F TARGET_UPTARGET 0x27F ROTATION 0xC3F");
    add_flags("",
              "NND_LIGHTTYPE_",
              "PARALLEL 1 POINT 2 TARGET_SPOT 4 ROTATION_SPOT 8 TARGET_DIRECTIONAL 0x10 ROTATION_DIRECTIONAL 0x20 "
              "STANDARD_GL 0x10000");
}

} // namespace bindery::nn::text_form
