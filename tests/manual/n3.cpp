// The manual's C++ for N3 files. test_manual.py checks that each block is here.
#include <bindery/image/kernels/simd_lanes.hpp>
#include <bindery/n3/level_of_detail.hpp>
#include <bindery/n3/pixels_encode.hpp>
#include <bindery/n3/pose.hpp>
#include <bindery/n3/table.hpp>

#include <doctest/doctest.h>

namespace {

using namespace bindery;

const image::Image red{8, 8, vector<image::Pixel>(64, {255, 0, 0, 255})};

TEST_CASE("textures.md") {
    const buffer bytes = *write(*n3::encode(red, {.format = image::PixelFormat::dxt1}));

    auto texture = bindery::view<n3::Texture>(bytes);
    auto picture = n3::decode(*texture, /*level=*/0);
    auto made = n3::encode(*picture, {.format = image::PixelFormat::dxt5, .has_mips = true});

    CHECK(*picture == red);
    CHECK(n3::level_count(*made) == 2);
}

TEST_CASE("textures.md, with xsimd") {
    const auto texture = n3::encode(red, {.format = image::PixelFormat::dxt1});

    auto picture = n3::decode(*texture, 0, image::kernels_for<image::SimdLanes<>>());

    CHECK(*picture == red);
}

TEST_CASE("tables.md") {
    n3::Table<owned> items{};
    items.content->cells = owned_table({cell_type::uint32, cell_type::string, cell_type::float32});
    REQUIRE(items.content->cells.append_row({u32{1}, std::string_view("Short Sword"), 0.5F}));
    const buffer bytes = *write(items);

    auto table = bindery::read<n3::Table>(bytes);
    auto& cells = table->content->cells;
    std::optional<std::string_view> name = cells.get<std::string_view>(/*row=*/0, /*column=*/1);
    bool changed = cells.set(0, 2, 0.75F);

    CHECK((name == "Short Sword" && changed && cells.get<f32>(0, 2) == 0.75F));
}

TEST_CASE("models.md") {
    result<n3::ProgressiveMesh<owned>> mesh;
    mesh->vertices.resize(3);
    mesh->indices = {0, 1, 2};
    mesh->least_vertex_count = mesh->least_index_count = 3;
    result<n3::Skeleton<owned>> skeleton;
    skeleton->root.transform.position_keys.rate = 1.F;
    skeleton->root.transform.position_keys.vectors = {{0, 0, 0}, {4, 0, 0}};
    n3::Clip<owned> clip{};
    clip.end = 30;
    n3::Skin<owned> skin{};
    skin.influences.emplace_back().joints = {0};
    std::vector<Vec3> drawn;
    const auto draw = [&drawn](Vec3 position) { drawn.push_back(position); };

    const auto level = n3::level_of_detail(*mesh, n3::detail_target(*mesh, 40));

    const std::vector<Mat4> bind = n3::inverse_bind_pose(*skeleton);
    const std::vector<Mat4> posed = n3::pose(*skeleton, n3::frame_at(clip, 0.5F));
    for (const auto& influence : skin.influences) draw(n3::skinned_position(influence, posed, bind));

    CHECK(level->vertex_count == 3);
    CHECK(drawn.at(0).x == 2);
}

} // namespace
