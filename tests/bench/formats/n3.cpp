// The engine against hand-written code for the same documents.
#include "by_hand.hpp"
#include "file_set.hpp"

#include <bindery/n3/animation.hpp>
#include <bindery/n3/mesh.hpp>
#include <bindery/n3/skin.hpp>

namespace bindery::bench {
namespace {

using Input = In<std::endian::little>;
using Output = Out<std::endian::little>;

struct MeshByHand {
    using Seen = View<n3::ProgressiveMesh<viewed<>>>;

    static bool view(Input& in, Seen& mesh) {
        mesh.source_bytes = {in.at, in.end};
        const std::byte* const name = in.at;
        if (!in.skip_text() || !in.has(24)) return false;
        mesh.name = {name + 4, static_cast<std::size_t>(in.at - name) - 4};
        const auto [collapses, changes, vertices, indices] = in.take<std::array<u32, 4>>();
        in.take(mesh.least_vertex_count);
        in.take(mesh.least_index_count);
        return in.point(mesh.vertices, vertices) && in.point(mesh.indices, indices) &&
               in.point(mesh.collapses, collapses) && in.point(mesh.index_changes, changes) && in.has(4) &&
               in.point(mesh.lod_controls, in.take<u32>());
    }

    static bool read(Input& in, n3::ProgressiveMesh<owned>& mesh) {
        if (!in.fill_counted(mesh.name) || !in.has(24)) return false;
        const auto [collapses, changes, vertices, indices] = in.take<std::array<u32, 4>>();
        in.take(mesh.least_vertex_count);
        in.take(mesh.least_index_count);
        return in.fill(mesh.vertices, vertices) && in.fill(mesh.indices, indices) &&
               in.fill(mesh.collapses, collapses) && in.fill(mesh.index_changes, changes) &&
               in.fill_counted(mesh.lod_controls);
    }

    static bool write(Output& out, const n3::ProgressiveMesh<owned>& mesh) {
        if (!out.put_counted(mesh.name) || !out.has(24)) return false;
        for (const std::size_t size :
             {mesh.collapses.size(), mesh.index_changes.size(), mesh.vertices.size(), mesh.indices.size()})
            out.put_size(size);
        out.put(mesh.least_vertex_count);
        out.put(mesh.least_index_count);
        return out.put_all(mesh.vertices) && out.put_all(mesh.indices) && out.put_all(mesh.collapses) &&
               out.put_all(mesh.index_changes) && out.put_counted(mesh.lod_controls);
    }
};

struct SkinsByHand {
    using Seen = std::array<const std::byte*, 4>;

    static bool view(Input& in, Seen& levels) {
        if (!in.skip_text()) return false;
        for (const std::byte*& level : levels) {
            level = in.at;
            if (!in.skip_text() || !in.has(12)) return false;
            const auto [faces, vertices, uvs] = in.take<std::array<u32, 3>>();
            if (faces == 0 || vertices == 0) continue;
            if (!in.skip(u64{vertices} * 24 + u64{faces} * (uvs != 0 ? 12 : 6) + u64{uvs} * 8)) return false;
            for (u32 i = 0; i < vertices; ++i) {
                if (!in.has(24)) return false;
                const u64 joints = detail::load_as<u32, std::endian::little>(in.at + 12);
                if (!in.skip(24 + joints * (joints >= 2 ? 8 : 4))) return false;
            }
        }
        return true;
    }

    static bool read(Input& in, n3::Skins<owned>& skins) {
        if (!in.fill_counted(skins.name)) return false;
        for (auto& skin : skins.levels) {
            if (!in.fill_counted(skin.name) || !in.has(12)) return false;
            const auto [faces, vertices, uvs] = in.take<std::array<u32, 3>>();
            if (faces == 0 || vertices == 0) continue;
            const std::size_t corners = std::size_t{faces} * 3;
            if (!in.fill(skin.vertices, vertices) || !in.fill(skin.indices, corners) || !in.fill(skin.uvs, uvs) ||
                !in.fill(skin.uv_indices, uvs != 0 ? corners : 0))
                return false;
            auto* const room = skin.influences.room_for(vertices);
            for (u32 i = 0; i < vertices; ++i) {
                if (!in.has(24)) return skin.influences.adopt(i), false;
                auto& influence = *new (room + i) n3::Influence<owned>;
                in.take(influence.bind_position);
                const auto joints = in.take<u32>();
                in.take(influence.stale_pointers);
                if (!in.fill(influence.joints, joints) || (joints >= 2 && !in.fill(influence.weights, joints)))
                    return skin.influences.adopt(i + 1), false;
            }
            skin.influences.adopt(vertices);
        }
        return true;
    }

    static bool write(Output& out, const n3::Skins<owned>& skins) {
        if (!out.put_counted(skins.name)) return false;
        for (const auto& skin : skins.levels) {
            if (!out.put_counted(skin.name) || !out.has(12)) return false;
            for (const std::size_t size : {skin.indices.size() / 3, skin.vertices.size(), skin.uvs.size()})
                out.put_size(size);
            if (!out.put_all(skin.vertices) || !out.put_all(skin.indices) || !out.put_all(skin.uvs) ||
                !out.put_all(skin.uv_indices))
                return false;
            for (const auto& influence : skin.influences) {
                const std::size_t joints = influence.joints.size();
                if (!out.has(24) || influence.weights.size() != (joints >= 2 ? joints : 0)) return false;
                out.put(influence.bind_position);
                out.put_size(joints);
                out.put(influence.stale_pointers);
                if (!out.put_all(influence.joints) || !out.put_all(influence.weights)) return false;
            }
        }
        return true;
    }
};

struct SkeletonByHand {
    using Seen = const std::byte*;

    static bool view(Input& in, Seen& root) {
        root = in.at;
        const Input start = in;
        return (skip(in, 4, 0) && in.at == in.end) || skip(in = start, 3, 0);
    }

    static bool read(Input& in, n3::Skeleton<owned>& skeleton) {
        const Input start = in;
        if (read(in, skeleton.root, true, 0) && in.at == in.end) return true;
        skeleton = {0, {}};
        return read(in = start, skeleton.root, false, 0);
    }

    static bool write(Output& out, const n3::Skeleton<owned>& skeleton) { return write(out, skeleton.root); }

private:
    static bool skip(Input& outer, int tracks, u32 depth) {
        Input in = outer;
        if (depth > default_max_depth || !in.skip_text() || !in.skip(40)) return false;
        for (int track = 0; track < tracks; ++track) {
            if (!in.has(4)) return false;
            const u64 count = in.take<u32>();
            if (count == 0) continue;
            if (!in.has(8)) return false;
            const auto kind = in.take<u32>();
            if (kind > 1 || !in.skip(4 + count * (kind == 0 ? 12 : 16))) return false;
        }
        if (!in.has(4)) return false;
        auto children = in.take<u32>();
        outer = in;
        for (; children != 0; --children)
            if (!skip(outer, tracks, depth + 1)) return false;
        return true;
    }

    BINDERY_INLINE static bool read(Input& in, n3::Track<owned>& track) {
        if (!in.has(4)) return false;
        const auto count = in.take<u32>();
        if (count == 0) return true;
        if (!in.has(8)) return false;
        const auto kind = in.take<u32>();
        track.rate = in.take<f32>();
        return kind == 0 ? in.fill(track.vectors, count) : kind == 1 && in.fill(track.rotations, count);
    }

    static bool read(Input& outer, n3::Joint<owned>& joint, bool has_orientation, u32 depth) {
        Input in = outer;
        auto& transform = joint.transform;
        if (depth > default_max_depth || !in.fill_counted(transform.name) || !in.has(40)) return false;
        in.take(transform.position);
        in.take(transform.rotation);
        in.take(transform.scale);
        if (!has_orientation) joint.orientation_keys.reset();
        if (!read(in, transform.position_keys) || !read(in, transform.rotation_keys) ||
            !read(in, transform.scale_keys) || (has_orientation && !read(in, *joint.orientation_keys)) || !in.has(4))
            return false;
        const auto children = in.take<u32>();
        if (!in.has(u64{children} * 60)) return false;
        outer = in;
        auto* const room = joint.children.room_for(children);
        for (u32 i = 0; i < children; ++i) {
            auto& child = *new (room + i) n3::Joint<owned>;
            joint.children.adopt(i + 1);
            if (!read(outer, child, has_orientation, depth + 1)) return false;
        }
        return true;
    }

    BINDERY_INLINE static bool write(Output& out, const n3::Track<owned>& track) {
        if (!out.has(12)) return false;
        out.put_size(track.vectors.size() + track.rotations.size());
        if (!track.rate) return true;
        out.put_size(!track.rotations.empty());
        out.put(*track.rate);
        return track.rotations.empty() ? out.put_all(track.vectors) : out.put_all(track.rotations);
    }

    static bool write(Output& outer, const n3::Joint<owned>& joint) {
        Output out = outer;
        const auto& transform = joint.transform;
        if (!out.put_counted(transform.name) || !out.has(40)) return false;
        out.put(transform.position);
        out.put(transform.rotation);
        out.put(transform.scale);
        if (!write(out, transform.position_keys) || !write(out, transform.rotation_keys) ||
            !write(out, transform.scale_keys) || (joint.orientation_keys && !write(out, *joint.orientation_keys)) ||
            !out.has(4))
            return false;
        out.put_size(joint.children.size());
        outer = out;
        for (const auto& child : joint.children)
            if (!write(outer, child)) return false;
        return true;
    }
};

template <template <class> class Format, class ByHand> void time_family(const std::string& name, double memcpy_target) {
    using Document = Format<owned>;
    if (!test::has_corpus() || !(wanted(name + " view") || wanted(name + " read") || wanted(name + " write"))) return;
    const FileSet set(FileSet::load({"." + name}));
    static buffer room(FileSet::large);

    const auto view_by_hand = [](byte_span file) {
        Input in{file.data(), file.data() + file.size()};
        std::pair<typename ByHand::Seen, bool> seen;
        seen.second = ByHand::view(in, seen.first) && in.at == in.end;
        return seen;
    };
    const auto read_by_hand = [](byte_span file) {
        Input in{file.data(), file.data() + file.size()};
        std::pair<Document, bool> document{};
        document.second = ByHand::read(in, document.first) && in.at == in.end;
        return document;
    };
    const auto write_by_hand = [](const Document& document) {
        Output out{room.begin(), room.end()};
        return ByHand::write(out, document) ? byte_span(room.begin(), out.at) : byte_span{};
    };

    std::vector<Document> documents;
    for (const byte_span file : set.files) {
        documents.push_back(*read<Format>(file));
        require(view_by_hand(file).second && same_bytes(write_by_hand(documents.back()), file) &&
                    same_bytes(*write(read_by_hand(file).first), file),
                name);
    }
    compare(name + " view", set.each([](byte_span file) { return view<Format>(file); }),
            {{"hand-written", 0.9, set.each(view_by_hand)}}, many_rounds);
    compare(name + " read", set.each([](byte_span file) { return read<Format>(file); }),
            {{"hand-written", 0.95, set.each(read_by_hand)}, {"memcpy", memcpy_target, set.copying()}}, many_rounds);
    compare(name + " write",
            each_of(documents, [](const Document& document) { return write(document, std::span(room)); }),
            {{"hand-written", 0.95, each_of(documents, write_by_hand)}}, many_rounds);
}

const Group families{[] {
    time_family<n3::ProgressiveMesh, MeshByHand>("n3pmesh", 0.6);
    time_family<n3::Skins, SkinsByHand>("n3cskins", 0.18);
    time_family<n3::Skeleton, SkeletonByHand>("n3joint", 0.6);
}};

} // namespace
} // namespace bindery::bench
