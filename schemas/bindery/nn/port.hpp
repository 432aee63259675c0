#pragma once

#include <bindery/nn/extensions.hpp>
#include <bindery/nn/port_models.hpp>

/// Moving a file to another platform. See docs/nn-text.md.
namespace bindery::nn {
namespace porting {

struct Route {
    std::endian from;
    std::endian to;
    u32 alignment;

    bool swaps() const { return from != to; }
};

constexpr bool is_model(ChunkId id) {
    return id == ChunkId::object || id == ChunkId::node_tree || id == ChunkId::mesh_object ||
           id == ChunkId::morph_targets;
}

/// Keeps a file's own order of records, but not the old platform's padding.
inline Refusal adapt(placement<owned>& records, const Route& route) {
    if (!records.departures) return nullptr;
    Departures& kept = *records.departures;
    if (kept.pinned && route.swaps()) return "pointers that nobody has described cannot change their byte order";
    kept.end += static_cast<u32>(bindery::detail::distance_to_multiple(kept.end, route.alignment));
    if (!kept.pinned && (!kept.pointers.empty() || (kept.moves.empty() && kept.gaps.empty())))
        records.departures.reset();
    return nullptr;
}

inline Refusal adapt_root(Motion<owned>& motion, const Route& route) {
    if ((motion.type & motion_version_2) && !motion.reserved) motion.reserved.emplace();
    for (const Track<owned>& track : motion.tracks)
        if (const auto* raw = std::get_if<keys_of::raw>(&track.keys); raw && !raw->empty() && route.swaps())
            return "keys of a layout that nobody has described cannot change their byte order";
    return nullptr;
}

inline Refusal adapt_root(Light<owned>& light, const Route& route) {
    const bool is_opaque = std::holds_alternative<relocatable<owned>>(light.settings);
    return is_opaque && route.swaps() ? "a light that nobody has described cannot change its byte order" : nullptr;
}

template <template <class, class> class Model, class Family>
requires(std::is_same_v<Model<owned, Family>, Object<owned, Family>> ||
         std::is_same_v<Model<owned, Family>, MorphTargets<owned, Family>>) Refusal
    adapt_model(Model<owned, Family>& model, const Route& route) {
    if constexpr (std::is_base_of_v<family::directx, Family>)
        return route.swaps() ? swap_model(model, route.to) : nullptr;
    else
        return route.swaps() ? "the buffers of this family's models cannot change their byte order" : nullptr;
}

template <class Body> Refusal adapt_body(Body& body, const Route& route) {
    if constexpr (requires { body.records.departures; }) {
        if (Refusal why = adapt(body.records, route)) return why;
        if constexpr (requires { adapt_root(body.root, route); }) return adapt_root(body.root, route);
        if constexpr (requires { adapt_model(body.root, route); }) return adapt_model(body.root, route);
        return nullptr;
    } else {
        return route.swaps() ? "a chunk that nobody has described cannot change its byte order" : nullptr;
    }
}

template <class To, class From> Refusal carry(From& from, To& to, const Route& route) {
    constexpr bool is_same_family = std::is_same_v<typename To::Model, typename From::Model>;
    if (is_model(from.id) && !is_same_family)
        return "a model cannot move between platforms with different materials and geometry";
    to.id = from.id;
    // Such as the `nC` of `nCPJ`, which names no platform.
    if (from.prefix.statement && !kind_of(from.id)) to.prefix = from.prefix.statement->value;
    return std::visit(
        [&]<class Body>(Body& body) -> Refusal {
            if constexpr (requires { to.body.template emplace<Body>(std::move(body)); })
                return adapt_body(to.body.template emplace<Body>(std::move(body)), route);
            else
                return "the other platform's profile has no such chunk";
        },
        from.body);
}

/// Gives `walk.xnm` the new platform's letter, in the same case.
inline void rename(owned_text& name, char from, char to) {
    constexpr std::size_t length = 4;
    if (name.size() < length) return;
    char* const extension = name.end() - length;
    if (extension[0] != '.' || (extension[1] | 0x20) != from || (extension[2] | 0x20) != 'n') return;
    extension[1] = static_cast<char>(extension[1] == from ? to : to & ~0x20);
}

inline error refusal(Refusal why, std::size_t index, ChunkId id) {
    error failure = invalid(why);
    if (const ChunkKind* kind = kind_of(id)) failure.inside(kind->letters);
    failure.inside_element(index);
    failure.inside("chunks");
    return failure;
}

} // namespace porting

/// The same file for another platform, or an error whose path names the chunk that cannot be carried. Models move only
/// within a family: NX and NY, NZ and NE.
template <class To, class From> result<File<owned, To>> port(File<owned, From> file) {
    if constexpr (std::is_same_v<To, From>) {
        return file;
    } else {
        if (From::letter == nifl::letter || To::letter == nifl::letter) return invalid("NIFL files hold no NN chunks");
        if (!file.gap.empty()) return invalid("undescribed bytes follow the data chunks");
        const porting::Route route{From::order, To::order, To::alignment};
        result<File<owned, To>> ported;
        for (auto& chunk : file.chunks)
            if (const porting::Refusal why = porting::carry(chunk, ported->chunks.emplace_back(), route))
                return porting::refusal(why, ported->chunks.size() - 1, chunk.id);
        if (file.nfn0 && file.nfn0->name) {
            porting::rename(*file.nfn0->name, From::letter, To::letter);
            ported->nfn0.emplace().name = std::move(file.nfn0->name);
        }
        return ported;
    }
}

} // namespace bindery::nn
