// Describes an NN chunk that bindery does not know, from outside the library, and adds an entry to it.
// Counts, pointers, sizes, padding and NOF0 all follow from the declaration.
#include "save.hpp"

#include <bindery/file.hpp>
#include <bindery/nn/file.hpp>

#include <algorithm>

using namespace bindery;

template <storage S> struct SpawnPoint {
    c_text<S> name;
    Vec3 position;

    static constexpr auto rules = layout(field("name", nn::string_pointer));
};

template <storage S> struct SpawnList {
    derived<i32> count;
    list<S, SpawnPoint<S>> points;

    static constexpr auto rules = layout(field("points", nn::array_of("count")));
};

constexpr auto spawn_id = nn::ChunkId{nn::two_letters("SP")};

// Any chunk that the library has no layout for comes here. Those that we do not know either stay as bytes.
template <storage S> struct GameChunk {
    argument<u16> id;
    argument<u32> alignment;
    choice<nn::Body<S, SpawnList<S>>, nn::UnknownChunk<S>> body;

    static constexpr auto rules =
        layout(field("body", pass("alignment"), option("spawns", at("id") == spawn_id), otherwise("unknown")));
};

struct Game : nn::gamecube {
    template <storage S> using OtherChunk = GameChunk<S>;
};

static SpawnList<owned>& spawns_of(nn::File<owned, Game>& file) {
    const auto is_ours = [](const auto& chunk) { return chunk.id == spawn_id; };
    auto chunk = std::find_if(file.chunks.begin(), file.chunks.end(), is_ours);
    if (chunk == file.chunks.end()) {
        chunk = &file.chunks.emplace_back();
        chunk->id = spawn_id;
        chunk->body = GameChunk<owned>{};
    }
    return std::get_if<0>(&std::get_if<GameChunk<owned>>(&chunk->body)->body)->root;
}

int main(int argc, char** argv) {
    if (argc != 4) return usage("custom_chunk IN.gno OUT.gno NAME");
    const auto bytes = load_file(argv[1]);
    if (!bytes) return fail(argv[1], bytes.error());
    auto file = read<nn::File, Game>(*bytes);
    if (!file) return fail(argv[1], file.error());

    auto& points = spawns_of(*file).points;
    points.push_back({argv[3], {0, 1, 0}});
    for (const auto& point : points) std::puts(std::string(point.name).c_str());
    return save(*file, argv[2]);
}
