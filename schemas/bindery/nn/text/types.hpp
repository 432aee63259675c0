#pragma once

#include <bindery/nn/motion.hpp>

#include <string_view>

/// SEGA's C names for the records. A record that is not here has no name on record, and gets one of ours.
namespace bindery::nn::text_form {

struct TypeName {
    std::string_view record; ///< empty for any
    std::string_view place;  ///< the option or member that it lies under; empty for any
    std::string_view name;
};

inline constexpr TypeName type_names[]{
    {"Vec2", "", "NNS_VECTOR2D"},
    {"Vec3", "", "NNS_VECTOR"},
    {"Quat", "", "NNS_QUATERNION"},
    {"Rgb", "", "NNS_RGB"},
    {"Rgba", "", "NNS_RGBA"},
    {"Rotation32", "", "NNS_ROTATE_A32"},
    {"Rotation16", "", "NNS_ROTATE_A16"},
    {"TextureFile", "", "NNS_TEXFILE"},
    {"TextureList", "", "NNS_TEXFILELIST"},
    {"", "project_texture_list", "bindery_ProjectTextureList"},
    {"", "texture_pack", "bindery_TexturePack"},
    {"", "project_texture_pack", "bindery_ProjectTexturePack"},
    {"Name", "", "NNS_NODENAME"},
    {"NameList", "", "NNS_NODENAMELIST"},
    {"Track", "", "NNS_SUBMOTION"},
    {"Motion", "", "NNS_MOTION"},
    {"Camera", "", "NNS_CAMERAPTR"},
    {"Light", "", "NNS_LIGHTPTR"},
    {"ParallelLight", "", "NNS_LIGHT_PARALLEL"},
    {"PointLight", "", "NNS_LIGHT_POINT"},
    {"TargetLight", "target_spot", "NNS_LIGHT_TARGET_SPOT"},
    {"RotationLight", "rotation_spot", "NNS_LIGHT_ROTATION_SPOT"},
    {"TargetLight", "target_directional", "NNS_LIGHT_TARGET_DIRECTIONAL"},
    {"RotationLight", "rotation_directional", "NNS_LIGHT_ROTATION_DIRECTIONAL"},
    {"GlLight", "", "NNS_LIGHT_STANDARD_GL"},
    {"Object", "", "NNS_OBJECT"},
    {"Node", "", "NNS_NODE"},
    {"ExtendedNode", "", "NNS_NODEEX"},
    {"SubObject", "", "NNS_SUBOBJ"},
    {"MeshSet", "", "NNS_MESHSET"},
    {"MorphTarget", "", "NNS_MORPHTARGETPTR"},
    {"MorphTargets", "", "NNS_MORPHTARGETLIST"},
    {"Material", "", "NNS_MATERIALPTR"},
    {"G2Material", "", "NNS_MATERIALPTR"},
    {"EsMaterial", "", "NNS_MATERIALPTR"},
    {"VertexList", "", "NNS_VTXLISTPTR"},
    {"PrimitiveList", "", "NNS_PRIMLISTPTR"},
    {"CommonPrimitiveList", "", "NNS_PRIMLISTPTR"},
    {"ShaderColour", "", "NNS_MATERIAL_STDSHADER_COLOR"},
    {"ShaderLogic", "", "NNS_MATERIAL_STDSHADER_LOGIC"},
    {"Vertices", "directx", "NNS_VTXLIST_DX_DESC"},
    {"Vertices", "opengl", "NNS_VTXLIST_GL_DESC"},
    {"Vertices", "playstation2", "NNS_VTXLIST_PS2_VU_DESC"},
    {"MorphVertices", "", "NNS_VTXLIST_PS2_DESC_MORPH_TARGET"},
    {"CommonVertices", "", "NNS_VTXLIST_COMMON_DESC"},
    {"VertexArray", "", "NNS_VTXARRAY_GL"},
    {"Primitives", "", "NNS_PRIMLIST_GL_DESC"},
};

/// A record without some of its optional members.
struct Variant {
    std::string_view record;
    std::string_view left_out;
    std::string_view name;
};

inline constexpr Variant variants[]{
    {"CameraSettings", "up_vector up_target rotation_order rotation", "NNS_CAMERA_TARGET_ROLL"},
    {"CameraSettings", "roll up_target rotation_order rotation", "NNS_CAMERA_TARGET_UPVECTOR"},
    {"CameraSettings", "roll up_vector rotation_order rotation", "NNS_CAMERA_TARGET_UPTARGET"},
    {"CameraSettings", "target roll up_vector up_target", "NNS_CAMERA_ROTATION"},
    {"ShaderMaterial", "user_profile", "NNS_MATERIAL_STDSHADER_DESC"},
};

inline constexpr std::string_view key_prefix = "NNS_MOTION_KEY_";

struct KeyName {
    int layout;
    std::string_view option;
    std::string_view name;   ///< the generic one
    std::string_view suffix; ///< of the names by purpose
    std::string_view pattern;
};

inline constexpr KeyName key_names[]{
    {key_layout::scalar, "scalar", "NNS_MOTION_KEY_FLOAT", "", "MOTKEY( MFRM_FLT( $ ), MVAL_FLT( $ ) )"},
    {key_layout::scalar_bezier,
     "scalar_bezier",
     "NNS_MOTION_KEY_FLOAT_BEZIER",
     "_BEZIER",
     "MOTKEY_BZR( MFRM_FLT( $ ), MVAL_FLT( $ ), MHDL_BZR( BZR_IN( $, $ ), BZR_OUT( $, $ ) ) )"},
    {key_layout::scalar_spline,
     "scalar_spline",
     "NNS_MOTION_KEY_FLOAT_SI_SPLINE",
     "_SI_SPLINE",
     "MOTKEY_SISP( MFRM_FLT( $ ), MVAL_FLT( $ ), MHDL_SISP( SISP_IN( $ ), SISP_OUT( $ ) ) )"},
    {key_layout::uv, "uv", "NNS_MOTION_KEY_TEXCOORD", "", "MOTKEY( MFRM_FLT( $ ), MVAL_FLT_2( $, $ ) )"},
    {key_layout::triple, "triple", "NNS_MOTION_KEY_FLOAT3", "", "MOTKEY( MFRM_FLT( $ ), MVAL_FLT_3( $, $, $ ) )"},
    {key_layout::quaternion,
     "quaternion",
     "NNS_MOTION_KEY_QUATERNION",
     "",
     "MOTKEY( MFRM_FLT( $ ), MVAL_FLT_4( $, $, $, $ ) )"},
    {key_layout::integer, "integer", "NNS_MOTION_KEY_SINT32", "", "MOTKEY( MFRM_FLT( $ ), MVAL_S32( $ ) )"},
    {key_layout::word, "word", "NNS_MOTION_KEY_UINT32", "", "MOTKEY( MFRM_FLT( $ ), MVAL_U32( $ ) )"},
    {key_layout::angle, "angle", "NNS_MOTION_KEY_ANGLE32", "", "MOTKEY( MFRM_FLT( $ ), MVAL_A32( $ ) )"},
    {key_layout::angle_bezier,
     "angle_bezier",
     "NNS_MOTION_KEY_ANGLE32_BEZIER",
     "_BEZIER",
     "MOTKEY_BZR( MFRM_FLT( $ ), MVAL_A32( $ ), MHDL_BZR( BZR_IN_A32( $, $ ), BZR_OUT_A32( $, $ ) ) )"},
    {key_layout::angle_spline,
     "angle_spline",
     "NNS_MOTION_KEY_ANGLE32_SI_SPLINE",
     "_SI_SPLINE",
     "MOTKEY_SISP( MFRM_FLT( $ ), MVAL_A32( $ ), MHDL_SISP( SISP_IN_A32( $ ), SISP_OUT_A32( $ ) ) )"},
    {key_layout::rotation,
     "rotation",
     "NNS_MOTION_KEY_ROTATION_A32",
     "",
     "MOTKEY( MFRM_FLT( $ ), MVAL_A32_3( $, $, $ ) )"},
    {key_layout::angle_16, "angle_16", "NNS_MOTION_KEY_ANGLE16", "_A16", "MOTKEY( MFRM_S16( $ ), MVAL_A16( $ ) )"},
    {key_layout::angle_16_spline,
     "angle_16_spline",
     "NNS_MOTION_KEY_ANGLE16_SI_SPLINE",
     "_A16_SI_SPLINE",
     "MOTKEY_SISP( MFRM_S16( $ ), MVAL_A16( $ ), MHDL_SISP( SISP_IN_A16( $ ), SISP_OUT_A16( $ ) ) )"},
    {key_layout::rotation_16,
     "rotation_16",
     "NNS_MOTION_KEY_ROTATION_A16",
     "_A16",
     "MOTKEY( MFRM_S16( $ ), MVAL_A16_3( $, $, $ ) )"},
};

/// Further names of the same layouts.
inline constexpr std::pair<std::string_view, std::string_view> aliases[]{
    {"NNS_TEXCOORD", "NNS_VECTOR2D"},
    {"NNS_MATERIALNAME", "NNS_NODENAME"},
    {"NNS_MATERIALNAMELIST", "NNS_NODENAMELIST"},
    {"NNS_MORPHTARGETNAME", "NNS_NODENAME"},
    {"NNS_MORPHTARGETNAMELIST", "NNS_NODENAMELIST"},
    {"NNS_MOTION_KEY_COLOR_RGB", "NNS_MOTION_KEY_FLOAT3"},
};

constexpr const KeyName* key_name(std::string_view option) {
    for (const KeyName& each : key_names)
        if (each.option == option) return &each;
    return nullptr;
}

constexpr std::string_view type_name(std::string_view record, std::string_view place) {
    if (record.ends_with("Key")) return key_name(place)->name;
    for (const TypeName& each : type_names)
        if ((each.record.empty() || each.record == record) && (each.place.empty() || each.place == place))
            return each.name;
    return {};
}

} // namespace bindery::nn::text_form
