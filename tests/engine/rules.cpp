#include <bindery/bindery.hpp>
#include <support/spelling.hpp>

#include <doctest/doctest.h>

namespace {

using namespace bindery;
using namespace bindery::test;

struct Header {
    u8 version;
    u16 flags;
};

template <storage S> struct Note {
    argument<u8> version;
    argument<i32> index;
    text<S, u8> title;
    maybe<i16> rank;

    static constexpr auto rules =
        layout(field("index", element_index), field("rank", when(at("version") >= 2 && at("index") != 1)));
};

template <storage S> struct Book {
    magic<"BK"> signature;
    Header header;
    derived<u8> note_count;
    u32 stamp;
    list<S, Note<S>> notes;
    derived<u8> kind;
    choice<f32, c_text<S>> extra;
    maybe<u16> tail;

    static constexpr auto rules =
        layout(field("header", require(at("header.version") <= 2, "unknown version")), field("stamp", always_big),
               field("notes", counted_by("note_count"), with("version", at("header.version"))),
               field("extra", tagged_by("kind"), option("weight", 7), option("label", 9)),
               field("tail", when(remaining() > 0)));
};

Spelling book(std::endian order = std::endian::little) {
    return Spelling(order)
        .raw("BK")
        .u8s(2)
        .i16s(0x102)
        .u8s(2, 0, 0, 0, 5)
        .u8s(1)
        .raw("a")
        .i16s(-3)
        .u8s(2)
        .raw("bc")
        .u8s(9)
        .fixed("hi", 3);
}

TEST_CASE_TEMPLATE("a declaration reads, views and writes in either byte order", Profile, little_endian, big_endian) {
    const Spelling file = book(Profile::order);
    const auto holds_the_values = [](const auto& document) {
        REQUIRE(outcome(document) == "ok");
        CHECK(document->header.flags == 0x102);
        CHECK(document->stamp == 5);
        REQUIRE(document->notes.size() == 2);
        CHECK(document->notes[0].rank == -3);
        CHECK(document->notes[1].title.view() == "bc");
        CHECK(!document->notes[1].rank);
        CHECK(std::get<1>(document->extra).view() == "hi");
        CHECK(!document->tail);
    };
    const auto owning = read<Book, Profile>(file);
    const auto viewing = view<Book, Profile>(file);
    holds_the_values(owning);
    holds_the_values(viewing);
    CHECK(in_hex(write<Profile>(*owning)) == in_hex(file));
    CHECK(in_hex(write(*viewing)) == in_hex(file));
    CHECK(*measure<Profile>(*owning) == file.bytes.size());
}

TEST_CASE("counts and tags follow an edit") {
    auto document = *read<Book>(book());
    document.notes.pop_back();
    document.extra = 1.0F;
    document.tail = 4;
    CHECK(
        in_hex(write(document)) ==
        in_hex(Spelling().raw("BK").u8s(2).i16s(0x102).u8s(1, 0, 0, 0, 5, 1).raw("a").i16s(-3).u8s(7).f32s(1).i16s(4)));
}

TEST_CASE("a reading error names the field, the offset and the cause") {
    const auto with_byte = [](std::size_t offset, int value) {
        Spelling file = book();
        file.bytes[offset] = static_cast<std::byte>(value);
        CHECK(outcome(view<Book>(file)) == outcome(read<Book>(file)));
        return outcome(read<Book>(file));
    };
    CHECK(with_byte(1, 'X') == "signature at 0x1: wrong signature: expected byte 0x4b, found 0x58");
    CHECK(with_byte(2, 3).starts_with("header at 0x2: unknown version"));
    CHECK(with_byte(14, 99) == "notes[1].title at 0xf: needs 99 bytes, 6 left");
    CHECK(with_byte(17, 8) == "extra at 0x12: no known layout for type 8");
    CHECK(with_byte(20, 'x') == "extra.label at 0x12: needs 4 bytes, 3 left");
    CHECK(outcome(read<Book>(byte_span(book()).first(8))) == "stamp at 0x6: needs 4 bytes, 2 left");
    CHECK(outcome(read<Book>(book().fill(3))) == "at 0x17: 1 bytes are left over");
}

TEST_CASE("a document that would not read back is not written") {
    auto document = *read<Book>(book());
    SUBCASE("absent") {
        document.notes[0].rank.reset();
        CHECK(outcome(write(document)) == "notes[0].rank at 0xc: is absent, but its condition holds");
    }
    SUBCASE("present") {
        document.header.version = 1;
        CHECK(outcome(write(document)) == "notes[0].rank at 0xc: is present, but its condition does not hold");
    }
    SUBCASE("too many") {
        document.notes.resize(256);
        CHECK(outcome(write(document)) == "note_count at 0x5: 256 does not fit a field of 1 bytes");
    }
    SUBCASE("a NUL in text that ends with one") {
        std::get<1>(document.extra) = std::string_view("a\0b", 3);
        CHECK(write(document).error().cause == cause::invalid);
    }
    SUBCASE("a small buffer") {
        std::array<std::byte, 20> room{};
        CHECK(outcome(write(document, std::span(room))) == "needs a buffer of 21 bytes, given 20");
    }
}

template <storage S> struct Trailer {
    maybe<u16> code;
    maybe<u8> mark;
    list<S, text<S, u8>> notes;

    static constexpr auto rules =
        layout(field("code", when(remaining() >= 4)), field("mark", when(remaining() == 1)), field("notes", until_end));
};

TEST_CASE("a file is the same, or refused alike, whether or not its buffer was ready") {
    int written = 0, refused = 0;
    for (const bool has_code : {false, true})
        for (const bool has_mark : {false, true})
            for (std::size_t notes = 0; notes < 20; ++notes) {
                Trailer<owned> trailer{};
                if (has_code) trailer.code = 7;
                if (has_mark) trailer.mark = 9;
                trailer.notes.resize(notes);
                const result<buffer> measured = write(trailer);
                ++(measured ? written : refused);

                buffer ready(64);
                const auto size = write(trailer, ready);
                CHECK((size ? in_hex(ready) : message(size.error())) == in_hex(measured));
            }
    CHECK((written > 20 && refused > 20));
}

TEST_CASE("writing a view offers only the fields that nothing depends on") {
    const Spelling file = book();
    const auto edited = write(*view<Book>(file), [](std::string_view name, std::integral auto& number) {
        CHECK((name == "stamp" || name == "rank"));
        ++number;
    });
    const auto document = read<Book>(*edited);
    CHECK(document->stamp == 6);
    CHECK(document->notes[0].rank == -2);
}

template <storage S> struct Tree {
    list<S, Tree> children;

    static constexpr auto rules = layout(field("children", prefixed<u8>));
};

TEST_CASE("nesting stops at its limit, in both directions") {
    CHECK(outcome(view<Tree>(Spelling().fill(256, 1).u8s(0))) == "ok");
    const auto deep = read<Tree>(Spelling().fill(100'000, 1));
    CHECK(deep.error().cause == cause::too_deep);
    CHECK(path_of(deep.error()).find("children[0]...children[0]") != std::string::npos);
    auto deeper = read<Tree>(Spelling().fill(257, 1).u8s(0), {.max_depth = 300});
    CHECK(write(*deeper).error().cause == cause::too_deep);
}

template <storage S> struct Sloppy {
    stated<u8> size;
    list<S, u8> items;
    padding<S> filler;

    static constexpr auto rules =
        layout(field("size", equals(bytes_of("items"))), field("items", prefixed<u8>), field("filler", aligned(4)));
};

TEST_CASE("a wrong size and junk padding are kept until an edit outdates them") {
    const Spelling file = Spelling().u8s(77, 1, 5, 0xCD);
    auto document = *read<Sloppy>(file);
    CHECK(in_hex(write(document)) == in_hex(file));
    document.items[0] = 6;
    CHECK(in_hex(write(document)) == "4d0106cd");
    document.items.clear();
    CHECK(in_hex(write(document)) == "01000000");
}

template <storage S> struct Grid {
    parameter<u8> side = 8;
    list<S, u8> cells;

    static constexpr auto rules =
        layout(field("side", inferred(8, 2, 3, 4)), field("cells", counted(at("side") * at("side"))));
};

TEST_CASE("a parameter is inferred, unless the caller gives it") {
    const Spelling nine = Spelling().fill(9);
    CHECK(read<Grid>(nine)->side == 3);
    CHECK(in_hex(write(*view<Grid>(nine))) == in_hex(nine));
    CHECK(read<Grid>(nine, {.parameters = {{"side", 2}}}).error().cause == cause::trailing_bytes);
    CHECK(outcome(read<Grid>(nine, {.parameters = {{"sid", 3}}})) == "the format has no parameter sid");
    CHECK(read<Grid>(nine, {.parameters = {{"side", 259}}}).error().cause == cause::value_out_of_range);
}

struct Mixed {
    u16 small;
    std::array<u8, 2> bytes;
    f32 real;
    bit_fields<u32, bits<"low", 3>, bits<"high", 29>> packed;
};

template <storage S> struct Many {
    using profile = big_endian;
    list<S, Mixed> items;

    static constexpr auto rules = layout(field("items", until_end));
};

TEST_CASE("bulk swaps agree with single ones at every length, and keep a signalling NaN") {
    Spelling file(std::endian::big);
    for (u32 count = 1; count < 24; ++count) {
        file.i16s(count).u8s(1, 2).i32s(0x7F800001, count << 3 | 5);
        const auto document = read<Many>(file);
        for (u32 i = 0; i < count; ++i) {
            const Mixed& item = document->items[i];
            CHECK((item.small == i + 1 && item.bytes[1] == 2 && item.packed.get<"low">() == 5 &&
                   item.packed.get<"high">() == i + 1));
        }
        CHECK(in_hex(write(*document)) == in_hex(file));
    }
}

static_assert(std::random_access_iterator<decltype(view_list<Mixed, std::endian::big>().begin())>);
static_assert(std::forward_iterator<decltype(view_list<Tree<viewed<>>, std::endian::little>().begin())>);

constexpr std::array<std::byte, 4> embedded{std::byte{2}, std::byte{0}, std::byte{1}, std::byte{0}};
static_assert(view<Tree>(embedded)->children[1].children.size() == 1);

} // namespace
