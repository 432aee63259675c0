#pragma once

#include "by_hand.hpp"

#include <bindery/nn.hpp>

/// A hand-written reader and writer for GameCube files of one motion. It refuses any file that departs from the
/// exporter's layout, which it has to notice if its documents are to be written back exactly.
namespace bindery::bench::motion_by_hand {

using File = nn::File<owned, nn::gamecube>;
using Body = nn::Body<owned, nn::Motion<owned>>;
using Input = In<std::endian::big>;
using Output = Out<std::endian::big>;

inline constexpr u32 info_size = 32, header_size = 16, track_size = 40, root_size = 32;

BINDERY_INLINE u32 word_at(const std::byte* at) { return detail::load_as<u32, std::endian::big>(at); }
BINDERY_INLINE u32 size_at(const std::byte* chunk) { return detail::load_as<u32, std::endian::little>(chunk + 4) + 8; }
BINDERY_INLINE u32 round_up(std::size_t size, u32 alignment) {
    return static_cast<u32>(size + alignment - 1) & ~(alignment - 1);
}

BINDERY_INLINE std::size_t layout_of(u32 category, u32 type, u32 interpolation) {
    using namespace nn::keys_of;
    const u32 values = type >> 8;
    const bool is_group = (values & (values - 1)) != 0;
    const std::size_t curve = interpolation & nn::curve::bezier ? 1 : interpolation & nn::curve::si_spline ? 2 : 0;
    if (category == nn::category::material) {
        if (is_group) return type & 0x1800000 ? uv : triple;
        return type & 0x200100 ? integer : type & 0x2000000 ? word : scalar + curve;
    }
    if (type & nn::channel::rotation)
        return type & nn::channel::angle_16 ? (is_group ? rotation_16 : angle_16 + curve / 2)
               : is_group                   ? rotation
                                            : angle + curve;
    return is_group          ? triple
           : type & 0x4000   ? quaternion
           : type & 0x100000 ? integer
           : type & 0x40000  ? word
                             : scalar + curve;
}

inline constexpr u8 key_sizes[]{8, 24, 16, 12, 16, 20, 8, 8, 8, 24, 16, 16, 4, 12, 8};

struct Parts {
    const std::byte* data;
    const std::byte* root;
    const std::byte* nof0;
    const std::byte* nfn0;
    u32 track_count;
    u32 tracks;
};

BINDERY_INLINE bool find_parts(byte_span file, Parts& parts) {
    if (file.size() < 128 || std::memcmp(file.data(), "NGIF\x18\0\0\0\0\0\0\1\0\0\0\x20", 16) != 0) return false;
    parts.data = file.data() + info_size;
    const u64 data_size = size_at(parts.data);
    const u64 root = word_at(parts.data + 8);
    if (info_size + data_size + 32 > file.size() || root + root_size > data_size) return false;
    parts.root = parts.data + root;
    parts.nof0 = parts.data + data_size;
    parts.track_count = word_at(parts.root + 12);
    parts.tracks = word_at(parts.root + 16);
    const u64 nof0_size = size_at(parts.nof0);
    if (parts.tracks + u64{parts.track_count} * track_size > data_size ||
        info_size + data_size + nof0_size + 16 > file.size() || 16 + 4 * u64{word_at(parts.nof0 + 8)} > nof0_size)
        return false;
    parts.nfn0 = std::memcmp(parts.nof0 + nof0_size, "NFN0", 4) == 0 ? parts.nof0 + nof0_size : nullptr;
    return true;
}

inline bool view(byte_span file, Parts& parts) {
    if (!find_parts(file, parts)) return false;
    const u32 category = word_at(parts.root) & nn::category::mask;
    const std::byte* track = parts.data + parts.tracks;
    for (u32 i = 0; i < parts.track_count; ++i, track += track_size) {
        const u64 size = key_sizes[layout_of(category, word_at(track), word_at(track + 4))];
        if (word_at(track + 32) != size ||
            word_at(track + 36) + word_at(track + 28) * size > static_cast<u64>(parts.nof0 - parts.data))
            return false;
    }
    return true;
}

template <std::size_t... I>
BINDERY_INLINE bool read_keys(Input& in, nn::Keys<owned>& keys, std::size_t layout, u32 count,
                              std::index_sequence<I...>) {
    return ((layout == I && (detail::emplace_alternative<I>(keys), in.fill(*std::get_if<I>(&keys), count))) || ...);
}

inline bool read(byte_span bytes, File& file) {
    Parts parts;
    if (!find_parts(bytes, parts) || word_at(parts.nof0 + 8) != parts.track_count + 1) return false;
    file.alignment = std::memcmp(bytes.data() + bytes.size() - 16, "NEND", 4) == 0 ? 16 : 32;
    file.version = static_cast<i32>(word_at(bytes.data() + 28));
    auto& chunk = *new (file.chunks.room_for(1)) File::DataChunk;
    file.chunks.adopt(1);
    chunk.id = static_cast<nn::ChunkId>(word_at(parts.data));
    auto& motion = chunk.body.emplace<Body>().root;
    Input root{parts.root, parts.nof0};
    root.take(motion.type);
    root.take(motion.start_frame);
    root.take(motion.end_frame);
    root.at += 8;
    root.take(*motion.frame_rate);
    root.take(*motion.reserved);

    const u32 category = motion.type & nn::category::mask;
    Input keys{parts.data + header_size, parts.data + parts.tracks};
    Input in{keys.end, parts.root};
    const std::byte* entry = parts.nof0 + 16;
    auto* const room = motion.tracks.room_for(parts.track_count);
    for (u32 i = 0; i < parts.track_count; ++i, entry += 4) {
        auto& track = *new (room + i) nn::Track<owned>;
        motion.tracks.adopt(i + 1);
        in.take(track.type);
        in.take(track.interpolation);
        if (category == nn::category::material && (track.type & nn::channel::texture_layer))
            track.target = in.take<nn::LayerTarget>();
        else
            track.target = in.take<i32>();
        for (f32* frame : {&track.start_frame, &track.end_frame, &track.first_key_frame, &track.last_key_frame})
            in.take(*frame);
        const std::size_t layout = layout_of(category, track.type, track.interpolation);
        const auto count = in.take<u32>();
        if (in.take<u32>() != key_sizes[layout] || parts.data + word_at(entry) != in.at ||
            parts.data + in.take<u32>() != keys.at ||
            !read_keys(keys, track.keys, layout, count, std::make_index_sequence<std::size(key_sizes)>{}))
            return false;
    }
    if (parts.nfn0) file.nfn0.emplace().name = reinterpret_cast<const char*>(parts.nfn0 + 16);
    const std::byte* const next = parts.nof0 + size_at(parts.nof0);
    return keys.at == keys.end && in.at == parts.root && parts.data + word_at(entry) == parts.root + 16 &&
           detail::is_all_zero(root.at, static_cast<std::size_t>(parts.nof0 - root.at)) &&
           detail::is_all_zero(entry + 4, static_cast<std::size_t>(next - entry - 4));
}

/// Gives the file's size, or 0.
inline std::size_t write(const File& file, std::span<std::byte> room) {
    const auto& motion = std::get<Body>(file.chunks[0].body).root;
    const u32 category = motion.type & nn::category::mask;
    std::size_t key_bytes = 0;
    for (const auto& track : motion.tracks) {
        if (track.keys.index() != layout_of(category, track.type, track.interpolation)) return 0;
        key_bytes += std::visit([](const auto& keys) { return keys.size() * sizeof(keys[0]); }, track.keys);
    }
    const std::size_t count = motion.tracks.size();
    const std::size_t tracks = header_size + key_bytes;
    const std::size_t root = tracks + count * track_size;
    const u32 data_size = round_up(root + root_size, file.alignment);
    const u32 nof0_size = round_up(16 + 4 * (count + 1), file.alignment);
    const u32 nfn0_size = file.nfn0 ? round_up(17 + file.nfn0->name->size(), file.alignment) : 0;
    const std::size_t size = info_size + data_size + nof0_size + nfn0_size + file.alignment;
    if (size > room.size()) return 0;

    std::byte* const data = room.data() + info_size;
    std::byte* const end = room.data() + size;
    std::memset(data + root + root_size, 0, static_cast<std::size_t>(end - data) - root - root_size);
    const auto start_chunk = [end](std::byte* at, const char* id, u32 chunk_size) {
        std::memcpy(at, id, 4);
        detail::store<std::endian::little>(at + 4, chunk_size - 8);
        return Output{at + 8, end};
    };
    start_chunk(room.data(), "NGIF", info_size)
        .put(std::array<u32, 6>{1, info_size, data_size, info_size + data_size, nof0_size,
                                static_cast<u32>(file.version)});
    Output keys = start_chunk(data, "NG..", data_size);
    detail::store<std::endian::big>(data + 2, file.chunks[0].id);
    keys.put(std::array<u32, 2>{static_cast<u32>(root), 0});
    Output table = start_chunk(data + data_size, "NOF0", nof0_size);
    table.put(std::array<u32, 2>{static_cast<u32>(count + 1), 0});

    Output out{data + tracks, end};
    for (const auto& track : motion.tracks) {
        out.put(track.type);
        out.put(track.interpolation);
        std::visit([&out](const auto& target) { out.put(target); }, track.target);
        for (const f32* frame : {&track.start_frame, &track.end_frame, &track.first_key_frame, &track.last_key_frame})
            out.put(*frame);
        std::visit(
            [&](const auto& list) {
                out.put_size(list.size());
                out.put_size(sizeof(list[0]));
                table.put_size(static_cast<std::size_t>(out.at - data));
                out.put_size(static_cast<std::size_t>(keys.at - data));
                keys.put_all(list);
            },
            track.keys);
    }
    out.put(motion.type);
    out.put(motion.start_frame);
    out.put(motion.end_frame);
    out.put_size(count);
    out.put_size(tracks);
    out.put(*motion.frame_rate);
    out.put(*motion.reserved);
    table.put_size(root + 16);
    if (file.nfn0)
        Output{start_chunk(data + data_size + nof0_size, "NFN0", nfn0_size).at + 8, end}.put_all(*file.nfn0->name);
    start_chunk(end - file.alignment, "NEND", file.alignment);
    return size;
}

} // namespace bindery::bench::motion_by_hand
