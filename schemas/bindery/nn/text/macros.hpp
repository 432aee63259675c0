#pragma once

#include <bindery/c_text/dialect.hpp>

/// SEGA's macros, as far as they are on record, and how the records that have them are written.
namespace bindery::nn::text_form {

/// Calls `use(word)` for each of the words between spaces.
template <class Use> void for_each_word(std::string_view words, Use use) {
    for (ctext::Scanner in(words); !in.is_done();) use(in.name());
}

struct Macros {
    std::string_view names;
    std::string_view body;
};

inline constexpr Macros macros[]{
    {"TEXFILE", "{ 0, $, $, 0, 0 }"},
    {"TEXFILELIST NODENAME MATERIALNAME MOTKEY MVAL_FLT_2 BZR_IN BZR_OUT", "{ $, $ }"},
    {"NODENAMELIST MATERIALNAMELIST MOTKEY_BZR MOTKEY_SISP MVAL_FLT_3 MVAL_S32_3", "{ $, $, $ }"},
    {"MVAL_FLT_4", "{ $, $, $, $ }"},
    {"MOTION2", "{ $, $, $, $, $, $, { $, $ } }"},
    {"MOTION", "{ $, $, $, $, $, 30.0F, { 0, 0 } }"},
    {"SUBMOT", "{ $, $, $, $, $, $, $, $, $, $ }"},
    {"TF_FILENAME TFL_N_TEXFILE TFL_TEXFILE NDNM_IDX NDNM_NAME NDNL_TYPE NDNL_N_NODE NDNL_NAMELIST MANM_IDX MANM_NAME "
     "MANL_TYPE MANL_N_MATERIAL MANL_NAMELIST MOT_TYPE MOT_START_FRAME MOT_END_FRAME MOT_START_KEYFRAME "
     "MOT_END_KEYFRAME MOT_N_SUBMOT MOT_SUBMOTLIST MOT_FRAMERATE MOT_RSV0 MOT_RSV1 SMOT_TYPE SMOT_IPTYPE SMOT_ID "
     "SMOT_STARTFRAME SMOT_ENDFRAME SMOT_STARTKEY SMOT_ENDKEY SMOT_N_KEYFRAME SMOT_KEYSIZE SMOT_KEYLIST MFRM_FLT "
     "MFRM_S16 MVAL_FLT MVAL_S32 MVAL_U32 SISP_IN SISP_OUT VTX_LISTPTR",
     "$"},
    {"TF_FILTER MHDL_BZR MHDL_SISP", "$, $"},
    {"SMOT_SUBID0_SUBID1", "BINDERY_HALVES( $, $ )"},
    {"MVAL_A32", "NNM_DEGtoA32( $ )"},
    {"MVAL_A16", "NNM_DEGtoA16( $ )"},
    {"MVAL_A32_3", "{ NNM_DEGtoA32( $ ), NNM_DEGtoA32( $ ), NNM_DEGtoA32( $ ) }"},
    {"MVAL_A16_3", "{ NNM_DEGtoA16( $ ), NNM_DEGtoA16( $ ), NNM_DEGtoA16( $ ) }"},
    {"BZR_IN_A32 BZR_OUT_A32", "{ $, NNM_DEGtoA32FLT( $ ) }"},
    {"SISP_IN_A32 SISP_OUT_A32", "NNM_DEGtoA32FLT( $ )"},
    {"SISP_IN_A16 SISP_OUT_A16", "NNM_DEGtoA16FLT( $ )"},
};

inline void add_macros(ctext::Dialect& dialect) {
    // A little short of 65536 / 360, so that 90 degrees are 16383.
    constexpr f32 units_a_degree = 182.04444F, degrees_a_unit = 0.0054931641F;
    dialect.add_scale("NNM_DEGtoA32", {units_a_degree, 4});
    dialect.add_scale("NNM_DEGtoA16", {units_a_degree, 2});
    dialect.add_scale("NNM_DEGtoA32FLT", {units_a_degree, 0});
    dialect.add_scale("NNM_DEGtoA16FLT", {units_a_degree, 0});
    dialect.add_scale("NNM_A32toDEG", {degrees_a_unit, 0});
    dialect.add_scale("NNM_A16toDEG", {degrees_a_unit, 0});
    for (const Macros& each : macros)
        for_each_word(each.names, [&](std::string_view name) { dialect.add_macro(std::string(name), each.body); });
}

/// A record macro and its arguments, between semicolons; each gets a line. `ctext::macro_form` explains the `$`.
inline std::string tall_call(std::string_view macro, std::string_view arguments) {
    std::string call = ctext::joined(macro, "(\n\t\t");
    for (const char c : arguments) c == ';' ? call += ",\n\t\t" : call += c;
    return call + "\n\t)";
}

struct Call {
    std::string_view type;
    std::string_view macro;
    std::string_view arguments;
};

inline constexpr Call calls[]{
    {"NNS_TEXFILE", "TEXFILE", "TF_FILENAME( $ );TF_FILTER( $min, $mag )"},
    {"NNS_TEXFILELIST", "TEXFILELIST", "TFL_N_TEXFILE( $ );TFL_TEXFILE( $ )"},
    {"NNS_NODENAME", "NODENAME", "NDNM_IDX( $ );NDNM_NAME( $ )"},
    {"NNS_NODENAMELIST", "NODENAMELIST", "NDNL_TYPE( $NODENAME );NDNL_N_NODE( $ );NDNL_NAMELIST( $ )"},
    {"NNS_MATERIALNAME", "MATERIALNAME", "MANM_IDX( $ );MANM_NAME( $ )"},
    {"NNS_MATERIALNAMELIST", "MATERIALNAMELIST", "MANL_TYPE( $MATERIALNAME );MANL_N_MATERIAL( $ );MANL_NAMELIST( $ )"},
    {"NNS_MOTION",
     "MOTION2",
     "MOT_TYPE( $motion );MOT_START_FRAME( $ );MOT_END_FRAME( $ );MOT_N_SUBMOT( $ );MOT_SUBMOTLIST( $ );"
     "MOT_FRAMERATE( $ );MOT_RSV0( $ );MOT_RSV1( $ )"},
};

inline constexpr Call old_motion_call{
    "NNS_MOTION",
    "MOTION",
    "MOT_TYPE( $motion );MOT_START_KEYFRAME( $ );MOT_END_KEYFRAME( $ );MOT_N_SUBMOT( $ );MOT_SUBMOTLIST( $ )"};

inline std::string track_call(std::string_view channels, std::string_view id_macro) {
    return tall_call("SUBMOT",
                     ctext::joined("SMOT_TYPE( $",
                                   channels,
                                   " );SMOT_IPTYPE( $interpolation );",
                                   id_macro,
                                   "( $ );SMOT_STARTFRAME( $ );SMOT_ENDFRAME( $ );SMOT_STARTKEY( $ );"
                                   "SMOT_ENDKEY( $ );SMOT_N_KEYFRAME( $ );SMOT_KEYSIZE( $ );SMOT_KEYLIST( $ )"));
}

} // namespace bindery::nn::text_form
