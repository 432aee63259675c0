#pragma once

#include <bindery/nn/file.hpp>

/// Finding and adding a file's chunks.
namespace bindery::nn {
namespace detail {

template <class Root, class Body>
concept holds = std::is_same_v<std::remove_const_t<decltype(std::declval<Body&>().root)>, Root>;

template <class Root, class Choice, std::size_t I = 0> constexpr std::size_t index_of_root() {
    if constexpr (holds<Root, std::variant_alternative_t<I, Choice>>)
        return I;
    else
        return index_of_root<Root, Choice, I + 1>();
}

template <class Root, class S, class Profile>
inline constexpr std::size_t body_index = index_of_root<Root, decltype(File<S, Profile>::DataChunk::body)>();

} // namespace detail

/// The root of the first chunk of this type, or null. Name lists and motions share a type; `id` picks among them.
template <class Root, class Profile> const Root* find(const File<owned, Profile>& file, maybe<ChunkId> id = {}) {
    for (const auto& chunk : file.chunks)
        if (const auto* body = std::get_if<detail::body_index<Root, owned, Profile>>(&chunk.body);
            body && id.value_or(chunk.id) == chunk.id)
            return &body->root;
    return nullptr;
}
template <class Root, class Profile> Root* find(File<owned, Profile>& file, maybe<ChunkId> id = {}) {
    return const_cast<Root*>(find<Root>(std::as_const(file), id));
}
/// In a view, the root by value.
template <class Root, std::endian Order, class Profile>
constexpr maybe<Root> find(const File<viewed<Order>, Profile>& file, maybe<ChunkId> id = {}) {
    for (const auto& chunk : file.chunks)
        if (const auto* body = std::get_if<detail::body_index<Root, viewed<Order>, Profile>>(&chunk.body);
            body && id.value_or(chunk.id) == chunk.id)
            return body->root;
    return {};
}

/// The same, by the name of a template: `find<nn::Motion>(file)`, `find<nn::Object>(file)`.
template <template <class> class Root, class S, class Profile>
constexpr auto find(const File<S, Profile>& file, maybe<ChunkId> id = {}) {
    return find<Root<S>>(file, id);
}
template <template <class> class Root, class Profile> auto* find(File<owned, Profile>& file, maybe<ChunkId> id = {}) {
    return find<Root<owned>>(file, id);
}
template <template <class, class> class Root, class S, class Profile>
constexpr auto find(const File<S, Profile>& file, maybe<ChunkId> id = {}) {
    return find<Root<S, typename Profile::family>>(file, id);
}
template <template <class, class> class Root, class Profile>
auto* find(File<owned, Profile>& file, maybe<ChunkId> id = {}) {
    return find<Root<owned, typename Profile::family>>(file, id);
}

/// Appends a chunk, and gives its body. A model with a long root gets the chunk version that announces it.
template <class Root, class Profile> auto& add_chunk(File<owned, Profile>& file, ChunkId id, Root root) {
    auto& chunk = file.chunks.emplace_back();
    chunk.id = id;
    auto& body = chunk.body.template emplace<detail::body_index<Root, owned, Profile>>();
    if constexpr (requires { root.long_root; }) body.version = root.long_root ? 3 : 0;
    body.root = std::move(root);
    return body;
}

} // namespace bindery::nn
