#pragma once

#include <bindery/nn/lists.hpp>

/// Sonic 4's archives, and the texture lists in them.
namespace bindery::nn {

namespace archive_phase {
enum : int { entries, data, names };
}

template <storage S> struct ArchiveEntry {
    argument<u32> version;
    bytes<S> content; ///< empty in an unused slot
    list<S, u32, 2> upper_words;
    derived<u32> size;
    u32 unknown;
    std::array<u16, 2> user;

    static constexpr auto rules = layout(field("content", array_of("size", archive_phase::data), aligned(16)),
                                         field("upper_words", counted((at("version") - 0x20) / 8)));
};

/// The part of an AMB that compression covers.
template <storage S> struct ArchiveTables {
    argument<u32> version;
    argument<u8> is_big_endian;
    derived<u32> before_count;
    derived<u32> count;
    derived<u32> after_count;
    derived<u32> before_entries;
    list<S, ArchiveEntry<S>> entries;
    stated<u32> after_entries;
    derived<u32> before_data;
    maybe<Mark> first_data; ///< null in an empty archive
    derived<u32> after_data;
    derived<u32> before_names;
    maybe<list<S, fixed_text<32>>> names;
    stated<u32> after_names;
    placement<S> content;

    // Version 0x30 has 64-bit numbers, whose zero halves come first when big-endian. Version 0x28 has two such words.
    static constexpr auto is_wide = at("version") == 0x30;
    static constexpr auto leads = all_of(when(is_wide && at("is_big_endian")), equals(0));
    static constexpr auto trails = all_of(when(is_wide && !at("is_big_endian")), equals(0));
    static constexpr auto follows_table =
        all_of(when(at("version") == 0x28 || (is_wide && !at("is_big_endian"))), equals(0));

    static constexpr auto rules = layout(
        field("before_count", leads), field("after_count", trails), field("before_entries", leads),
        field("entries", array_of("count", archive_phase::entries), pass("version")),
        field("after_entries", follows_table), field("before_data", leads),
        field("first_data", pointed(archive_phase::data), aligned(32), follow_first), field("after_data", trails),
        field("before_names", leads), field("names", pointed(archive_phase::names), counted(at("count")), aligned(16)),
        field("after_names", follows_table), field("content", aligned(1)));
};

/// `amb`, in either byte order. Games address entries by index, so their order and the empty ones matter.
template <storage S, class Profile> struct Archive {
    using profile = Profile;
    static constexpr u8 zlib = 2;

    magic<"#AMB"> signature;
    u32 version = 0x20; ///< also the size of the header
    std::array<u16, 2> unknown_1{0, 4};
    derived<u8> is_big_endian;
    std::array<u8, 2> unknown_2;
    u8 compression;
    maybe<ArchiveTables<S>> tables = ArchiveTables<S>{};
    maybe<u32> inflated_size;
    bytes<S> deflated; ///< a zlib stream of the tables

    static constexpr auto rules =
        layout(field("version", require(one_of(at("version"), 0x20, 0x28, 0x30), "unknown archive version")),
               field("is_big_endian", equals(Profile::order == std::endian::big)),
               field("compression", require(one_of(at("compression"), 0, zlib), "unknown kind of compression")),
               field("tables", when(at("compression") != zlib), pass("version", "is_big_endian")),
               field("inflated_size", when(at("compression") == zlib)),
               field("deflated", when(at("compression") == zlib), until_end));
};

/// A member that is compressed on its own. The 64-bit form has a zero word after each size.
template <storage S> struct ZippedMember {
    magic<"ZIP!"> signature;
    u32 size;
    maybe<u32> size_upper;
    derived<u32> stream_size;
    maybe<u32> stream_size_upper;
    bytes<S> stream; ///< zlib
    bytes<S> rest;

    static constexpr auto rules =
        layout(field("size_upper", when(peek(0) == 0)), field("stream_size_upper", when(bytes_of("size_upper"))),
               field("stream", counted_by("stream_size")), field("rest", until_end, unexplained));
};

template <storage S> struct PhoneEntry {
    text<S, varint_prefix> name;
    i8 type = -1; ///< 11 for a PNG
};

/// `amb` on Windows Phone: no signature, no padding, and the data in entry order.
template <storage S> struct PhoneArchive {
    derived<i32> count;
    bytes<S> flags;
    list<S, PhoneEntry<S>> entries;
    list<S, i32> offsets; ///< from the start of the outermost archive
    list<S, i32> sizes;
    bytes<S> data;

    static constexpr auto rules = layout(field("flags", prefixed<i32>), field("entries", counted_by("count")),
                                         field("offsets", counted_by("count")), field("sizes", counted_by("count")),
                                         field("data", counted(total_of("sizes"))));
};

/// `txb`: a TL chunk's content without the container, big-endian on every machine.
template <storage S> struct TextureBlock {
    using profile = big_endian;

    magic<"#TXB"> signature;
    RootFirstList<S, TextureFile<S>> root;
    std::array<u32, 2> reserved;
    placement<S> records;

    static constexpr auto rules = layout(field("root", pointed()), field("records", aligned(1)));
};

} // namespace bindery::nn
