#pragma once

#include <bindery/read.hpp>

/// Writing a view: each field is decoded and stored again at its source offset. It uses no heap.
namespace bindery {
namespace detail {

struct leave_as_is {};

template <class Edit> class rewriter {
public:
    rewriter(std::byte* out, Edit& edit) : out_(out), edit_(edit) {}

    void enter(const char* name) { name_ = name; }
    void enter(std::size_t) {}
    void leave() {}
    void follow(std::size_t) {}
    void come_back() {}

    /// What lies between the targets of pointers is no field, so it is copied before they are written.
    void placement(std::size_t offset, const std::byte* from, std::size_t size) {
        if (size != 0) std::memcpy(out_ + offset, from, size);
    }

    template <class T, std::endian Order>
    void values(role what, std::size_t offset, const std::byte* from, std::size_t count) {
        const bool is_editable = what == role::value || what == role::elements;
        for (std::size_t i = 0; i < count; ++i) {
            T value;
            load<Order>(from + i * stored_size<T>, value);
            if (is_editable) offer(name_, value);
            store<Order>(out_ + offset + i * stored_size<T>, value);
        }
    }

    template <class Transform> void layer(const u32* key, std::size_t offset, std::size_t size) {
        Transform::encode(key, {out_ + offset, size});
    }

private:
    template <class T> void offer([[maybe_unused]] const char* name, [[maybe_unused]] T& value) {
        if constexpr (!std::is_same_v<Edit, leave_as_is>) {
            if constexpr (std::is_invocable_v<Edit&, std::string_view, T&>) edit_(std::string_view(name), value);
            if constexpr (is_array<T>) {
                for (auto& element : value) offer(name, element);
            } else if constexpr (!is_scalar<T>) {
                [&]<std::size_t... I>(std::index_sequence<I...>) { (offer(member_names<T>[I], member<I>(value)), ...); }
                (member_indices<T>{});
            }
        }
    }

    std::byte* out_;
    Edit& edit_;
    const char* name_ = "";
};

/// The options that make a file read as this document did.
template <class T> constexpr options options_of(const T& document) {
    options same;
    std::size_t count = 0;
    [&]<std::size_t... I>(std::index_sequence<I...>) {
        const auto keep = [&]<class Member>(const char* name, const Member& value) {
            if constexpr (codec<Member>::info.kind == kind::parameter)
                same.parameters[count++] = {name, codec<Member>::extent(value)};
        };
        (keep(member_names<T>[I], member<I>(document)), ...);
    }
    (member_indices<T>{});
    return same;
}

template <class T> struct order_of_view;
template <template <class...> class Format, std::endian Order, class... Rest>
struct order_of_view<Format<viewed<Order>, Rest...>> {
    static constexpr std::endian value = Order;
};

} // namespace detail

/// Writes a view into the caller's bytes, which must not overlap its source. On the way, `edit(name, value)` is called
/// for each fixed-size field whose type it accepts, and may change it. Fields that the layout depends on are not
/// offered.
template <detail::viewed_document Viewed, class Edit = detail::leave_as_is>
result<std::size_t> write(const Viewed& document, std::span<std::byte> out, Edit edit = {}) {
    using T = typename Viewed::document_type;
    const byte_span source = document.source_bytes;
    if (out.size() < source.size())
        return make_error(cause::buffer_too_small, 0, static_cast<i64>(source.size()), static_cast<i64>(out.size()));
    options same = detail::options_of<T>(document);
    same.scratch = document.scratch_bytes;
    same.max_depth = document.max_depth;
    detail::rewriter<Edit> copier(out.data(), edit);
    detail::input state(source, same);
    state.visitor = &copier;
    using Pass = detail::reader<detail::order_of_view<T>::value, detail::reading::check, false, detail::rewriter<Edit>>;
    if (!detail::read_whole<T, Pass>(state, nullptr)) return state.failure;
    return source.size();
}

template <detail::viewed_document Viewed, class Edit = detail::leave_as_is>
result<buffer> write(const Viewed& document,
                     Edit edit = {}) requires(!std::is_convertible_v<Edit&, std::span<std::byte>>) {
    result<buffer> out;
    const std::size_t size = document.source_bytes.size();
    if (const auto written = write(document, std::span(out->room_for(size), size), edit))
        out->adopt(size);
    else
        out = written.error();
    return out;
}

} // namespace bindery
