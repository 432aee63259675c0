#include <bindery/bindery.hpp>
#include <bindery/pointers.hpp>
#include <support/spelling.hpp>

#include <doctest/doctest.h>

#include <random>
#include <set>

namespace {

using namespace bindery;
using namespace bindery::test;

template <storage S> struct Item {
    maybe<c_text<S>> name;
    shared<S, u32> colour;

    static constexpr auto rules = layout(field("name", pointed(1)), field("colour", pointed()));
};

template <storage S> struct Shelf {
    pool<S, u32> colours;
    derived<u32> count;
    list<S, Item<S>> items;
    placement<S> targets;

    static constexpr auto rules = layout(field("items", pointed(), counted_by("count")), field("targets", aligned(4)));
};

template <storage S> struct Store {
    derived<u32> size;
    Shelf<S> shelf;
    derived<u32> pointer_count;
    relocations<S> pointers;

    static constexpr auto rules =
        layout(field("shelf", sized_by("size")), field("pointers", counted_by("pointer_count")));
};

/// Targets before what points to them, and strings last.
Spelling usual() { return Spelling().i32s(32, 2, 16, 0xC0, 32, 12, 0, 12).fixed("ab", 4).i32s(4, 8, 16, 20, 28); }

/// The items first, junk between the targets, and the table out of order.
Spelling unusual() {
    return Spelling().i32s(36, 2, 12, 28, 36, 0, 36).fixed("ab", 4).raw("junk").i32s(0xC0, 4, 12, 8, 16, 24);
}

TEST_CASE("a new document is placed in the schema's order, and its pointers are listed") {
    Store<owned> store{};
    const auto colour = store.shelf.colours.add(0xC0);
    store.shelf.colours.add(0xDEAD); // nothing points to it
    store.shelf.items = {{"ab", colour}, {{}, colour}};
    CHECK(in_hex(write(store)) == in_hex(usual()));

    const auto again = read<Store>(usual());
    CHECK(!again->shelf.targets.departures);
    CHECK(!again->pointers.unusual);
    CHECK(again->shelf.colours.size() == 1);

    store.shelf.items[1].colour.index = 2;
    CHECK(path_of(write(store).error()) == "shelf.items[1].colour");
}

TEST_CASE("a view follows pointers, and is written at its source offsets") {
    const Spelling file = unusual();
    const auto store = view<Store>(file);
    REQUIRE(outcome(store) == "ok");
    CHECK(store->shelf.items[0].name->view() == "ab");
    CHECK(store->shelf.colours[store->shelf.items[1].colour] == 0xC0);
    CHECK(in_hex(write(*store)) == in_hex(file));
}

TEST_CASE("departures last through edits in place, and give way to others") {
    auto store = *read<Store>(unusual());
    CHECK(in_hex(write(store)) == in_hex(unusual()));
    store.shelf.items[0].name = "xy";
    CHECK(in_hex(write(store)).find(in_hex(Spelling().fixed("xy", 4).raw("junk"))) != std::string::npos);
    store.shelf.items[0].name = "a";
    CHECK(in_hex(write(store)) ==
          in_hex(Spelling().i32s(32, 2, 16, 0xC0, 32, 12, 0, 12).fixed("a", 4).i32s(4, 8, 16, 20, 28)));
}

TEST_CASE("departures spell out long runs of zeros, and cannot ask for more") {
    constexpr u32 zeros = 5000;
    const Spelling file = Spelling().i32s(16 + zeros, 1, 12 + zeros).fill(zeros, 0).i32s(0, 0).i32s(1, 8);
    auto store = *read<Store>(file);
    CHECK(in_hex(write(store)) == in_hex(file));
    store.shelf.targets.departures->end = max_file_size - 100;
    CHECK(in_hex(write(store)) == in_hex(Spelling().i32s(16, 1, 12, 0, 0, 1, 8)));
}

TEST_CASE("a table that leaves out a pointer is kept, and says which") {
    const Spelling file = Spelling().i32s(32, 2, 16, 0xC0, 32, 12, 0, 12).fixed("ab", 4).i32s(3, 8, 16, 28);
    const auto store = read<Store>(file);
    CHECK(store->pointers.unusual->first_unlisted == 20U);
    CHECK(in_hex(write(*store)) == in_hex(file));
}

TEST_CASE("editing one of two overlapping targets parts them") {
    const Spelling file = Spelling().i32s(28, 2, 12, 28, 0, 29, 0).fixed("abc", 4).i32s(3, 8, 12, 20);
    auto store = *read<Store>(file);
    CHECK(in_hex(write(store)) == in_hex(file));
    store.shelf.items[1].name = "xy";
    const auto again = read<Store>(*write(store));
    CHECK(again->shelf.items[0].name->view() == "abc");
    CHECK(again->shelf.items[1].name->view() == "xy");
}

TEST_CASE("a listed word that no rule explains keeps the targets from moving") {
    const Spelling file = Spelling().i32s(20, 1, 16, 12, 0, 12).i32s(3, 8, 12, 20);
    auto store = *read<Store>(file);
    CHECK(in_hex(write(store)) == in_hex(file));
    store.shelf.items[0].name = "new";
    CHECK(write(store).error().cause == cause::unmovable);
}

struct Cursor {
    argument<u32> address;
    argument<u32> size;
    interior place;

    static constexpr auto rules = layout(field("place", into(at("address"), at("size"))));
};

template <storage S> struct Tape {
    derived<u32> size;
    bytes<S> content;
    Cursor cursor;
    placement<S> targets;

    static constexpr auto rules = layout(
        field("content", pointed(), counted_by("size")),
        field("cursor", pointed(), with("address", address_of("content")), pass("size")), field("targets", aligned(4)));
};

template <storage S> struct Cassette {
    text<S> label;
    derived<u32> size;
    Tape<S> tape;
    derived<u32> pointer_count;
    relocations<S> pointers;

    static constexpr auto rules =
        layout(field("tape", sized_by("size")), field("pointers", counted_by("pointer_count")));
};

TEST_CASE("a listed pointer into an empty range that has an address is kept, and can move") {
    // The last entry, which lies outside, makes the table depend on exactly which pointers the writer finds.
    const Spelling file = Spelling().i32s(0, 16, 0, 20, 20, 20).i32s(4, 12, 16, 20, 400);
    auto cassette = *read<Cassette>(file);
    CHECK(in_hex(write(cassette)) == in_hex(file));
    cassette.label = "long";
    CHECK(outcome(read<Cassette>(*write(cassette))) == "ok");
}

TEST_CASE("places are sorted alike, whether dense, sparse or unaligned") {
    std::mt19937 random(5);
    for (const u32 step : {1U, 4U, 4096U})
        for (const u32 count : {2U, 70U, 9000U}) {
            vector<u32> places;
            for (u32 i = 0; i < count; ++i) places.push_back(static_cast<u32>(random() % (3 * count)) * step);
            const std::set<u32> wanted(places.begin(), places.end());
            detail::sort_unique(places);
            CHECK(std::ranges::equal(places, wanted));
        }
}

TEST_CASE("pointers must stay in their region") {
    CHECK(outcome(view<Store>(Spelling().i32s(8, 1, 99, 0))) ==
          "shelf.items at 0x8: pointer to 99 leaves its range, which ends at 12");
    CHECK(path_of(read<Store>(Spelling().i32s(8, 0, 4, 0)).error()) == "shelf.targets");
    CHECK(outcome(read<Store>(Spelling().i32s(8, 3, 0, 0))) ==
          "shelf.count at 0x4: is 3, but the other members make it 0");
}

TEST_CASE("many pointers to one long target run out of budget") {
    constexpr u32 count = 10'000, length = 100'000;
    Spelling file = Spelling().i32s(8 + 8 * count + length, count, 12);
    for (u32 i = 0; i < count; ++i) file.i32s(12 + 8 * count, 0);
    file.fill(length - 1, 'x').u8s(0).i32s(0);
    CHECK(view<Store>(file).error().cause == cause::too_much_work);
    CHECK(read<Store>(file).error().cause == cause::too_much_work);
}

} // namespace
