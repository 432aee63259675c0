// The library's own calls, on one platform. The tests of the tool cover the others.
#include <bindery/nn.hpp>
#include <bindery/nn/port.hpp>
#include <bindery/nn/text.hpp>

#include <doctest/doctest.h>

#include <random>

namespace {

using namespace bindery;
using Document = nn::File<owned, nn::gamecube>;

Document sample() {
    Document file{};
    nn::TextureList<owned> textures{};
    textures.textures.emplace_back().name = "a \"b\".gvr";
    nn::add_chunk(file, nn::ChunkId::textures, textures);

    nn::Motion<owned> motion{};
    motion.type = nn::category::material | nn::repeat::loop | nn::motion_version_2;
    nn::Track<owned>& track = motion.tracks.emplace_back();
    track.type = nn::channel::frame_float | nn::channel::texture_index;
    track.interpolation = nn::curve::constant;
    track.target = nn::LayerTarget{3, 1};
    track.keys.emplace<nn::keys_of::integer>() = {{0.0F, 4}, {2.5F, -5}};
    nn::add_chunk(file, nn::ChunkId::material_motion, motion);
    return file;
}

TEST_CASE("a document goes to text and back") {
    const Document file = sample();
    const auto text = nn::to_text(file, {"my walk", 1709544600});
    REQUIRE(text);
    for (const char* part :
         {"\tCreate\t\t\t: Mon Mar 04 09:30:00 2024\n", "\tNNS_MOTION\t\t: nnmotion_my_walk\n", "/* TEXLIST START */",
          "SMOT_SUBID0_SUBID1( 3, 1 )", "NNS_MOTION_KEY_TEXTURE_INDEX nnkey_my_walk[]",
          "MOTKEY( MFRM_FLT( 2.5F ), MVAL_S32( -5 ) ),\n"})
        CHECK_MESSAGE(text->find(part) != std::string::npos, part);
    const auto back = nn::from_text<nn::gamecube>(*text);
    REQUIRE(back);
    CHECK(*write(*back) == *write(file));
    CHECK(nn::c_header<nn::gamecube>().find("#define TF_FILTER( a, b ) a, b\n") != std::string::npos);
}

TEST_CASE("a damaged text is refused with a place, or gives a sound file") {
    const std::string whole = *nn::to_text(sample());
    std::mt19937 random(2);
    int refused = 0;
    for (int i = 0; i < 1500; ++i) {
        std::string text = whole;
        const std::size_t place = random() % text.size();
        constexpr std::string_view marks = "0123456789{}(),;&\"-.|[]/*x ";
        if (i % 3 == 0) text.resize(place);
        if (i % 3 == 1) text[place] = marks[random() % marks.size()];
        if (i % 3 == 2) text.erase(place, random() % 40);
        const std::vector<char> exact(text.begin(), text.end());
        const auto file = nn::from_text<nn::gamecube>({exact.data(), exact.size()});
        refused += !file;
        REQUIRE((file ? static_cast<bool>(write(*file)) : file.error().line != 0));
    }
    CHECK(refused > 750);
}

TEST_CASE("the extension rule") {
    using enum nn::ChunkId;
    CHECK(to_string(*nn::extension_of(sample())) == ".gnv");
    CHECK(to_string(*nn::extension_of(sample(), nn::Form::text)) == ".gtv");
    CHECK(nn::parse_extension("dir/A.XTO") == nn::Extension{'x', nn::Form::text, 'o'});
    CHECK(nn::parse_extension("a.snj")->last_chunk() == object);
    for (const char* name : {"a.png", "a.txt", "a.xnb", "a.xncp", "xno", "a.ini2"})
        CHECK_FALSE(nn::parse_extension(name));

    const auto letter = [](std::initializer_list<nn::ChunkId> ids) {
        return nn::content_letter({ids.begin(), ids.size()});
    };
    CHECK(letter({light}) == 'l');
    CHECK(letter({light, light_motion}) == 'i');
    CHECK(letter({light_motion, light}) == 'i');
    CHECK(letter({camera}) == 'c');
    CHECK(letter({camera, camera_motion}) == 'd');
    CHECK(letter({object, shader_files}) == 0);
    const std::array ids{textures, object};
    CHECK(nn::fits('o', ids));
    CHECK_FALSE(nn::fits('j', ids));
    CHECK(nn::fits('j', std::span(ids).last(1)));
}

TEST_CASE("a file moves to another platform, but not its model") {
    Document file = sample();
    file.nfn0.emplace().name = "WALK.GNV";
    const auto ported = nn::port<nn::nintendo_ds>(file);
    REQUIRE(ported);
    CHECK(*ported->nfn0->name == "WALK.DNV");
    const auto back = nn::port<nn::gamecube>(*ported);
    REQUIRE(back);
    CHECK(*write(*back) == *write(file));

    nn::add_chunk(file, nn::ChunkId::object, nn::Object<owned, nn::family::gamecube>{});
    const auto refused = nn::port<nn::nintendo_ds>(file);
    REQUIRE_FALSE(refused);
    CHECK(path_of(refused.error()) == "chunks[2].OB");
}

} // namespace
