// A user's own formats, against a general serialiser.
#include "file_set.hpp"

#include <bindery/bindery.hpp>

#include <cereal/archives/binary.hpp>
#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include <random>

namespace bindery::bench {
namespace {

template <class Text> struct Item {
    Text name;
    u16 count;
    f32 weight;
};

template <class Text, class Items, class Scores> struct Player {
    u32 id;
    Text name;
    Items items;
    Scores scores;

    static constexpr auto rules = layout(field("items", prefixed<u32>), field("scores", prefixed<u32>));
};

template <storage S> struct Roster {
    list<S, Player<text<S>, list<S, Item<text<S>>>, list<S, i32>>> players;

    static constexpr auto rules = layout(field("players", prefixed<u32>));
};

struct Corner {
    f32 x, y, z, normal_x, normal_y, normal_z, u, v;
};

template <storage S> struct Surface {
    using profile = big_endian;
    list<S, Corner> vertices;
    list<S, u16> indices;

    static constexpr auto rules = layout(field("vertices", prefixed<u32>), field("indices", prefixed<u32>));
};

using PlainPlayer = Player<std::string, std::vector<Item<std::string>>, std::vector<i32>>;

struct PlainSurface {
    std::vector<Corner> vertices;
    std::vector<u16> indices;
};

void serialize(auto& archive, Item<std::string>& item) { archive(item.name, item.count, item.weight); }
void serialize(auto& archive, PlainPlayer& player) { archive(player.id, player.name, player.items, player.scores); }
void serialize(auto& archive, Corner& c) { archive(c.x, c.y, c.z, c.normal_x, c.normal_y, c.normal_z, c.u, c.v); }
void serialize(auto& archive, PlainSurface& surface) { archive(surface.vertices, surface.indices); }

/// Spares cereal the copies of a string stream.
struct Memory : std::streambuf {
    explicit Memory(std::vector<char>& bytes) {
        setp(bytes.data(), bytes.data() + bytes.size());
        setg(bytes.data(), bytes.data(), bytes.data() + bytes.size());
    }
};

template <class Output, class Input, template <class> class Format, class Plain>
void race_cereal(const std::string& name, const Format<owned>& ours, const Plain& theirs, double write_target,
                 double read_target, auto... output_options) {
    buffer file = *write(ours);
    std::vector<char> archived(2 * file.size());
    const Work save = [&] {
        Memory memory(archived);
        std::ostream stream(&memory);
        Output(stream, output_options...)(theirs);
    };
    const Work load = [&] {
        Memory memory(archived);
        std::istream stream(&memory);
        Plain fresh;
        Input{stream}(fresh);
        keep(fresh);
    };
    arena memory;
    save();
    compare(name + " write", [&] { keep(write(ours, file)); }, {{"cereal", write_target, save}});
    compare(name + " read into an arena", [&] { memory.reset(), keep(read<Format>(file, {.arena = &memory})); },
            {{"cereal", read_target, load}});
}

const Group records{[] {
    if (!wanted("records write") && !wanted("records read into an arena")) return;
    std::mt19937 random(1);
    const auto word = [&random] { return std::string(4 + random() % 28, 'x'); };
    Roster<owned> ours;
    std::vector<PlainPlayer> theirs(50'000);
    for (PlainPlayer& player : theirs) {
        player = {static_cast<u32>(random()), word(), {}, std::vector<i32>(random() % 12)};
        auto& twin = ours.players.emplace_back();
        twin = {player.id, player.name, {}, {player.scores.begin(), player.scores.end()}};
        for (auto left = random() % 8; left != 0; --left) {
            player.items.push_back({word(), 1, 2});
            twin.items.push_back({player.items.back().name, 1, 2});
        }
    }
    race_cereal<cereal::BinaryOutputArchive, cereal::BinaryInputArchive>("records", ours, theirs, 4.5, 3);
}};

const Group meshes{[] {
    if (!wanted("big-endian mesh write") && !wanted("big-endian mesh read into an arena")) return;
    constexpr std::size_t count = 60'000;
    const PlainSurface theirs{std::vector<Corner>(count, {1, 2, 3, 0, 1, 0, 4, 5}), std::vector<u16>(3 * count, 7)};
    const Surface<owned> ours{{theirs.vertices.begin(), theirs.vertices.end()},
                              {theirs.indices.begin(), theirs.indices.end()}};
    race_cereal<cereal::PortableBinaryOutputArchive, cereal::PortableBinaryInputArchive>(
        "big-endian mesh", ours, theirs, 60, 12, cereal::PortableBinaryOutputArchive::Options::BigEndian());
}};

} // namespace
} // namespace bindery::bench
