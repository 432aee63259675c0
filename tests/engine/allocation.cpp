#include <bindery/n3/animation.hpp>
#include <bindery/n3/mesh.hpp>
#include <bindery/n3/table.hpp>
#include <bindery/nn.hpp>
#include <support/allocations.hpp>
#include <support/corpus.hpp>
#include <support/spelling.hpp>

#include <doctest/doctest.h>

#include <cstdlib>

namespace {

using namespace bindery;
using namespace bindery::test;

std::size_t allocations_in(auto work) {
    const std::size_t before = allocations;
    work();
    return allocations - before;
}

/// Views a file, hands it to `walk`, and writes it again.
template <class Look, class Walk> void views_without_the_heap(byte_span file, Look look, Walk walk) {
    std::vector<std::byte> scratch(file.size());
    std::vector<std::byte> copy(file.size());
    bool is_written = false;
    CHECK(allocations_in([&] {
              const auto document = look(file, options{.scratch = scratch});
              walk(*document);
              is_written = document && write(*document, std::span(copy));
          }) == 0);
    CHECK((is_written && std::equal(file.begin(), file.end(), copy.begin())));
}

std::size_t count_joints(const n3::Joint<viewed<>>& joint) {
    std::size_t count = 1;
    for (const auto& child : joint.children) count += count_joints(child);
    return count;
}

Spelling joint(int children) {
    return Spelling()
        .str("a name that is too long to lie inline")
        .fill(40)
        .i32s(1, 0)
        .f32s(30, 1, 2, 3)
        .i32s(0, 0, 0, children);
}

const auto view_skeleton = [](byte_span file, const options& given) { return view<n3::Skeleton>(file, given); };
const auto view_table = [](byte_span file, const options& given) { return view<n3::Table>(file, given); };
const auto view_nn = [](byte_span file, const options& given) { return view<nn::File, nn::gamecube>(file, given); };

TEST_CASE("views never allocate") {
    std::size_t joints = 0;
    const Spelling file = joint(2).append(joint(1)).append(joint(0)).append(joint(0));
    views_without_the_heap(file, view_skeleton, [&](const auto& skeleton) { joints = count_joints(skeleton.root); });
    CHECK(joints == 4);
    CHECK(allocations_in([&] { (void)read<n3::Skeleton>(file); }) > 0);

    const Spelling table =
        Spelling().u8s(0x0A, 0x2E, 0xAF, 0xAC, 0xC5, 0x61, 0x13, 0xB2, 0xE8, 0xA4, 0x2E, 0x14, 0x07, 0x21, 0xF0, 0xBC);
    std::size_t columns = 0;
    views_without_the_heap(table, view_table,
                           [&](const auto& viewed) { columns = viewed.content->cells.column_count(); });
    CHECK(columns == 2);
}

CORPUS_TEST_CASE("views of real files never allocate") {
    std::size_t seen = 0;
    for (const auto& path : corpus_files({".n3joint"}))
        views_without_the_heap(read_file(path), view_skeleton,
                               [&](const auto& skeleton) { seen += count_joints(skeleton.root); });
    for (const auto& path : corpus_files({".gno", ".gnm", ".gnv"}))
        views_without_the_heap(read_file(path), view_nn, [&](const auto& file) {
            if (const auto motion = nn::find<nn::Motion>(file))
                for (const auto& track : motion->tracks) seen += track.keys.index();
            if (const auto model = nn::find<nn::Object>(file))
                for (const auto& material : model->materials) seen += material.type;
        });
    CHECK(seen != 0);
}

TEST_CASE("a document from an arena takes nothing from the heap") {
    std::array<std::byte, 4096> room;
    arena memory(room);
    const Spelling file = joint(1).append(joint(0));
    std::size_t children = 0;
    CHECK(allocations_in([&] { children = read<n3::Skeleton>(file, {.arena = &memory})->root.children.size(); }) == 0);
    CHECK(children == 1);
}

TEST_CASE("a count of two billion in a tiny file is refused without allocating") {
    const Spelling file = Spelling().str("").i32s(0, 0, 2'000'000'000, 0, 0, 0, 0);
    std::optional<error> failure;
    CHECK(allocations_in([&] { failure = read<n3::ProgressiveMesh>(file).error(); }) == 0);
    CHECK(message(*failure) == "vertices at 0x1c: needs 64000000000 bytes, 4 left");
    CHECK(outcome(read<n3::ProgressiveMesh>(Spelling().str("").i32s(0, 0, -1, 0, 0, 0, 0))) ==
          "vertices at 0x1c: negative count -1");
}

} // namespace
