#include <bindery/bindery.hpp>
#include <bindery/tree.hpp>

#include <doctest/doctest.h>

#include <string>

namespace {

using namespace bindery;

template <storage S> struct Branch {
    char name;
    list<S, text<S>> notes;
    list<S, Branch> children;
    char mark;

    static constexpr auto rules =
        layout(field("notes", prefixed<u8>), field("children", when(at("name") != 'x'), prefixed<u8>));
};

TEST_CASE("a viewed tree is visited in one pass, before and after each node's children") {
    const Branch<owned> leaf{'c', {}, {}, '3'}, bare{'x', {"note"}, {}, '4'};
    const buffer file = *write(Branch<owned>{'r', {}, {{'a', {}, {{'b', {}, {leaf}, '2'}, bare}, '1'}, leaf}, '0'});
    std::string tour;
    const auto enter = [&tour](const auto& node) {
        (tour += node.name) += node.notes.empty() ? "" : node.notes[0].view();
    };
    const auto leave = [&tour](const auto& node) { tour += node.mark; };
    for_each_node(view<Branch>(file)->children, enter, leave);
    CHECK(tour == "abc32xnote41c3");
}

} // namespace
