#pragma once

#include <bindery/bindery.hpp>

/// What the hand-written baselines are made of. They check bounds, as bindery does, but name no field when they fail.
namespace bindery::bench {

template <std::endian Order> struct In {
    const std::byte* at;
    const std::byte* end;

    BINDERY_INLINE bool has(std::size_t bytes) const { return bytes <= static_cast<std::size_t>(end - at); }

    template <class T> BINDERY_INLINE void take(T& value) {
        detail::load<Order>(std::exchange(at, at + sizeof(T)), value);
    }
    template <class T> BINDERY_INLINE T take() { return detail::load_as<T, Order>(std::exchange(at, at + sizeof(T))); }

    BINDERY_INLINE bool skip(std::size_t bytes) { return has(bytes) && (at += bytes, true); }
    BINDERY_INLINE bool skip_text() { return has(4) && skip(take<u32>()); }

    template <class T, std::size_t Inline> BINDERY_INLINE bool fill(vector<T, Inline>& values, std::size_t count) {
        if (!has(count * sizeof(T))) return false;
        T* const room = values.room_for(count);
        if (Inline != 0 && Order == std::endian::native && count <= Inline && has(Inline * sizeof(T)))
            std::memcpy(room, at, Inline * sizeof(T));
        else
            detail::load_many<Order>(at, room, count);
        values.adopt(count);
        at += count * sizeof(T);
        return true;
    }
    template <class T> BINDERY_INLINE bool point(view_list<T, Order>& values, u32 count) {
        values = view_list<T, Order>({at, nullptr, nullptr, count});
        return skip(count * sizeof(T));
    }
    BINDERY_INLINE bool fill_counted(auto& values) { return has(4) && fill(values, take<u32>()); }
};

template <std::endian Order> struct Out {
    std::byte* at;
    std::byte* end;

    BINDERY_INLINE bool has(std::size_t bytes) const { return bytes <= static_cast<std::size_t>(end - at); }

    template <class T> BINDERY_INLINE void put(const T& value) {
        detail::store<Order>(std::exchange(at, at + sizeof(T)), value);
    }
    BINDERY_INLINE void put_size(std::size_t size) { put(static_cast<u32>(size)); }

    template <class T, std::size_t Inline> BINDERY_INLINE bool put_all(const vector<T, Inline>& values) {
        if (!has(values.size() * sizeof(T))) return false;
        if (Order == std::endian::native && values.is_inline() && has(Inline * sizeof(T)))
            std::memcpy(at, values.data(), Inline * sizeof(T));
        else
            detail::store_many<Order>(at, values.data(), values.size());
        at += values.size() * sizeof(T);
        return true;
    }
    BINDERY_INLINE bool put_counted(const auto& values) { return has(4) && (put_size(values.size()), put_all(values)); }
};

} // namespace bindery::bench
