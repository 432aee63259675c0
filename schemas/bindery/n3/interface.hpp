#pragma once

#include <bindery/n3/common.hpp>

/// The user interface: one tree of controls.
namespace bindery::n3 {

/// Pixels, in the coordinates of the whole file.
struct Rect {
    i32 left, top, right, bottom;
};

inline constexpr auto with_sounds = when(!at("soundless"));

/// A control with no fields of its own; its pictures are its children.
template <int Type> struct BareControl {};
using Group = BareControl<0>;
using ProgressBar = BareControl<3>;
using ScrollBar = BareControl<5>;
using TrackBar = BareControl<7>;
using Tree = BareControl<15>;
using TreeItem = BareControl<16>;

template <storage S> struct Button {
    argument<u8> soundless;
    Rect click_area;
    maybe<text<S>> hover_sound = text<S>{};
    maybe<text<S>> click_sound = text<S>{};

    static constexpr auto rules = layout(field("hover_sound", with_sounds), field("click_sound", with_sounds));
};

template <storage S> struct Static {
    argument<u8> soundless;
    maybe<text<S>> click_sound = text<S>{};

    static constexpr auto rules = layout(field("click_sound", with_sounds));
};

template <storage S> struct Picture {
    text<S> texture;
    Vec2 top_left_uv;
    Vec2 bottom_right_uv;
    f32 frame_rate;

    static constexpr auto rules = layout(field("texture", names_file));
};

struct FontStyle {
    u32 height;
    u32 flags; ///< 1 bold, 2 italic
};

template <storage S> struct Label {
    argument<u8> has_spacing;
    text<S> font;
    maybe<FontStyle> style;
    Argb colour;
    text<S> string;
    maybe<i32> line_spacing = 0;

    static constexpr auto rules =
        layout(field("style", when(at("font"))), field("line_spacing", when(at("has_spacing"))));
};

template <storage S> struct EditBox {
    argument<u8> soundless;
    maybe<text<S>> click_sound = text<S>{};
    maybe<text<S>> typing_sound = text<S>{};

    static constexpr auto rules = layout(field("click_sound", with_sounds), field("typing_sound", with_sounds));
};

enum class AreaKind : i32 {
    none,
    equipment,
    inventory,
    merchant_goods,
    own_offer,
    partner_offer,
    dropped_item,
    skill_tree,
    skill_hotkey,
    repair_inventory,
    repairer,
    own_goods,
    trade_inventory,
};

struct Area {
    AreaKind kind;
};

struct ListStyle {
    u32 height;
    Argb colour;
    u32 is_bold;
    u32 is_italic;
};

template <storage S> struct ListBox {
    text<S> font;
    maybe<ListStyle> style;

    static constexpr auto rules = layout(field("style", when(at("font"))));
};

/// Whether text has line spacing. Node version 2 always has; in real files version 1 has too, and version 0 has not.
enum class Spacing : i8 { by_version = -1, absent, present };
enumerators<Spacing::by_version, Spacing::absent, Spacing::present> names_of(Spacing);

template <storage S> struct Control {
    argument<u8> is_root;
    argument<u8> is_modern;
    argument<Spacing> spacing_present;
    argument<u8> soundless;
    derived<i32> type;
    text<S> name;
    derived<i32> old_child_count;
    derived<i16> child_count;
    maybe<i16> version = i16{1};
    list<S, Control> children; ///< drawn in order
    text<S> id;
    Rect region;
    Rect drag_area;
    u32 style;
    u32 role;
    text<S> tooltip;
    maybe<text<S>> open_sound = text<S>{};
    maybe<text<S>> close_sound = text<S>{};
    maybe<std::array<std::byte, 2>> unknown;
    choice<Group, Button<S>, Static<S>, ProgressBar, Picture<S>, ScrollBar, Label<S>, TrackBar, EditBox<S>, Area,
           ListBox<S>, Tree, TreeItem>
        body;

    static constexpr auto has_spacing =
        at("is_modern") && (at("version") == 2 ||
                            choose(at("spacing_present") == Spacing::by_version, at("version"), at("spacing_present")));
    static constexpr auto rules =
        layout(field("type", when(!at("is_root")),
                     require(between(at("type"), 0, 9) || between(at("type"), 14, 16), "unknown type of control")),
               field("old_child_count", when(!at("is_modern")), equals(at("children"))),
               field("child_count", when(at("is_modern")), equals(at("children"))),
               field("version", when(at("is_modern")), require(between(at("version"), 0, 2), "unknown node version")),
               field("children", counted(at("old_child_count") + at("child_count")), with("is_root", 0),
                     pass("is_modern", "spacing_present", "soundless")),
               field("open_sound", with_sounds), field("close_sound", with_sounds),
               field("unknown", when(at("version") >= 2), unexplained),
               field("body", pass("soundless"), with("has_spacing", has_spacing), tagged_by("type"), option("group", 0),
                     option("button", 1), option("static", 2), option("progress_bar", 3), option("image", 4),
                     option("scroll_bar", 5), option("text", 6), option("track_bar", 7), option("edit_box", 8),
                     option("area", 9), option("list", 14), option("tree", 15), option("tree_item", 16)));
};

/// `uif`
template <storage S> struct Interface {
    static constexpr i32 first_modern = 0x4F0;

    parameter<i32> file_version = first_modern;
    parameter<Spacing> spacing_present = Spacing::by_version;
    parameter<u8> soundless;
    Control<S> root;

    static constexpr auto rules = layout(
        // An old count is, byte for byte, a modern one with node version 0, so there is nothing else to try.
        field("file_version", inferred(first_modern)),
        field("spacing_present", inferred(Spacing::by_version, Spacing::present, Spacing::absent)),
        field("soundless", inferred(0, 1)),
        field("root", with("is_root", 1), with("is_modern", at("file_version") >= first_modern),
              pass("spacing_present", "soundless")));
};

} // namespace bindery::n3
