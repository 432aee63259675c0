#include <bindery/bindery.hpp>
#include <bindery/storage/table.hpp>
#include <support/spelling.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace {

using namespace bindery;

template <class List, class Make> void behaves_like_a_standard_vector(Make make) {
    std::mt19937 random(7);
    List ours;
    std::vector<typename List::value_type> theirs;
    arena memory;
    for (int step = 0; step < 4000; ++step) {
        const auto place = static_cast<std::ptrdiff_t>(random() % (theirs.size() + 1));
        const auto value = make(random() % 100);
        switch (random() % 8) {
        case 0: ours.push_back(value), theirs.push_back(value); break;
        case 1: ours.insert(ours.begin() + place, value), theirs.insert(theirs.begin() + place, value); break;
        case 2:
            ours.erase(ours.begin() + place / 2, ours.begin() + place),
                theirs.erase(theirs.begin() + place / 2, theirs.begin() + place);
            break;
        case 3:
            ours.resize(static_cast<std::size_t>(place) + 2, value),
                theirs.resize(static_cast<std::size_t>(place) + 2, value);
            break;
        case 4: ours = List(ours); break;
        case 5: ours.reserve(random() % 12); break;
        case 6:
            if (!theirs.empty()) ours.push_back(ours[0]), theirs.push_back(theirs[0]);
            break;
        default:
            ours = List();
            std::uninitialized_copy(theirs.begin(), theirs.end(), ours.room_for(theirs.size(), &memory));
            ours.adopt(theirs.size());
        }
        REQUIRE(std::equal(ours.begin(), ours.end(), theirs.begin(), theirs.end()));
    }
    ours = List();
}

TEST_CASE("lists edit like standard vectors, whether inline, on the heap or in an arena") {
    const auto number = [](auto value) { return static_cast<int>(value); };
    behaves_like_a_standard_vector<vector<int>>(number);
    behaves_like_a_standard_vector<vector<int, 4>>(number);
    behaves_like_a_standard_vector<vector<std::string>>([](auto length) { return std::string(length, 'x'); });
}

struct Node {
    vector<Node> children;
};

TEST_CASE("a list can be assigned from its own descendant") {
    Node root{{Node{{Node{}, Node{}}}}};
    root.children = std::move(root.children[0].children);
    CHECK(root.children.size() == 2);
}

TEST_CASE("text can be assigned and extended from itself") {
    owned_text name = "0123456789abcdef";
    name += name;
    name = name.view().substr(14, 4);
    CHECK(name.view() == "ef01");
}

struct Named {
    text<owned> name;
    list<owned, u16, 3> numbers;
    std::array<std::byte, 40> rest;

    static constexpr auto rules = layout(field("numbers", prefixed<u8>));
};

TEST_CASE("short lists are written rightly at any length, whether inline, on the heap or in an arena") {
    for (u8 length = 0; length < 50; ++length) {
        const Named made{std::string(length, 'x'), vector<u16, 3>(length, 0x0707), {}};
        const auto wanted =
            test::Spelling().i32s(length).fill(length, 'x').u8s(length).fill(2U * length, 7).fill(40, 0);
        arena memory;
        CHECK(test::in_hex(write(made)) == test::in_hex(wanted));
        CHECK(test::in_hex(write(*read<Named>(wanted))) == test::in_hex(wanted));
        CHECK(test::in_hex(write(*read<Named>(wanted, {.arena = &memory}))) == test::in_hex(wanted));
    }
}

TEST_CASE("rows can be put anywhere in a table, and taken out") {
    owned_table cells({cell_type::string, cell_type::int16});
    const std::array<cell, 2> first{std::string_view("first"), i16{-1}};
    CHECK(cells.append_row_from([]<class T>(T& value) {
        if constexpr (std::is_same_v<T, std::string_view>)
            value = "last";
        else
            value = 2;
    }));
    CHECK((cells.insert_row(0, first) && !cells.insert_row(3, first)));
    CHECK((cells.get<i16>(0, 1) == -1 && cells.get<std::string_view>(1, 0) == "last"));
    CHECK((cells.erase_row(0) && !cells.erase_row(1)));
    CHECK((cells.row_count() == 1 && cells.get<i16>(0, 1) == 2));
}

TEST_CASE("a fixed text refuses what does not fit") {
    fixed_text<4> name{{'a', 0, 'x', 'y'}};
    CHECK(!name.assign("four"));
    CHECK(name.view() == "a");
    CHECK(name.assign("ok"));
    CHECK(name.characters[3] == 0);
}

} // namespace
