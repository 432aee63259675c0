#pragma once

#include <bindery/storage/arena.hpp>

#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <utility>

namespace bindery {
namespace detail {

template <class T, std::size_t Inline> union vector_room {
    vector_room() : outside(nullptr) {}
    T* outside;
    T inside[Inline];
};

// Says nothing about T, which may still be incomplete in a recursive record.
template <class T> union vector_room<T, 0> { T* outside = nullptr; };

} // namespace detail

/// The owned list. It is like std::vector, but can be filled without being cleared first, can borrow from an arena,
/// and keeps its first `Inline` elements, which must be plain, inside itself.
template <class T, std::size_t Inline = 0> class vector {
public:
    using value_type = T;
    using size_type = std::size_t;
    using iterator = T*;
    using const_iterator = const T*;

    vector() noexcept {}
    explicit vector(std::size_t count) { resize(count); }
    vector(std::size_t count, const T& value) { resize(count, value); }
    vector(std::initializer_list<T> values) { insert(end(), values.begin(), values.end()); }
    template <class Iterator>
    requires(!std::is_integral_v<Iterator>) vector(Iterator first, Iterator last) { insert(end(), first, last); }
    vector(const vector& other) { insert(end(), other.begin(), other.end()); }
    vector(vector&& other) noexcept { take(other); }
    ~vector() { release(); }

    vector& operator=(const vector& other) {
        if (this != &other) *this = vector(other);
        return *this;
    }
    vector& operator=(vector&& other) noexcept {
        vector held(std::move(other)); // it may be one of our own descendants
        release();
        take(held);
        return *this;
    }

    T* data() { return const_cast<T*>(std::as_const(*this).data()); }
    const T* data() const {
        if constexpr (Inline != 0)
            if (is_inline()) return room_.inside;
        return room_.outside;
    }
    std::size_t size() const { return size_; }
    std::size_t capacity() const { return capacity_ == borrowed ? size_ : capacity_; }
    bool empty() const { return size_ == 0; }
    bool is_inline() const { return Inline != 0 && capacity_ == Inline; }

    /// With inline room, this many bytes can be read from `padded_data()`, whatever the size and wherever it lies.
    static constexpr std::size_t padded_size() { return padded(Inline * sizeof(T) + 1); }
    const void* padded_data() const {
        // As a mask, because a branch on this is often mispredicted.
        std::uintptr_t outside = 0;
        std::memcpy(&outside, &room_, sizeof outside);
        const auto inside = reinterpret_cast<std::uintptr_t>(this);
        return reinterpret_cast<const void*>(outside ^ ((outside ^ inside) & (0 - std::uintptr_t{is_inline()})));
    }

    T* begin() { return data(); }
    T* end() { return data() + size_; }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size_; }
    T& operator[](std::size_t index) { return data()[index]; }
    const T& operator[](std::size_t index) const { return data()[index]; }
    T& front() { return *begin(); }
    const T& front() const { return *begin(); }
    T& back() { return end()[-1]; }
    const T& back() const { return end()[-1]; }

    void reserve(std::size_t count) {
        if (count > capacity()) move_to(count);
    }
    void clear() { shorten(0); }
    void pop_back() { shorten(size_ - 1); }

    void resize(std::size_t count) { resize_with(count); }
    void resize(std::size_t count, T value) { resize_with(count, value); }

    void push_back(T value) {
        if (size_ >= capacity_) [[unlikely]]
            make_room(std::size_t{size_} + 1);
        new (end()) T(std::move(value));
        ++size_;
    }
    template <class... Arguments> T& emplace_back(Arguments&&... arguments) {
        push_back(T{std::forward<Arguments>(arguments)...});
        return back();
    }

    template <class Iterator> void assign(Iterator first, Iterator last) { *this = vector(first, last); }

    T* insert(const T* place, T value) {
        const auto index = static_cast<std::size_t>(place - begin());
        push_back(std::move(value));
        return rotate_tail_to(index, size_ - 1);
    }
    /// The range must not lie in this list.
    template <class Iterator> T* insert(const T* place, Iterator first, Iterator last) {
        const auto index = static_cast<std::size_t>(place - begin());
        const std::size_t tail = size_;
        if constexpr (requires { last - first; }) {
            const auto count = static_cast<std::size_t>(last - first);
            make_room(tail + count);
            if constexpr ((std::is_same_v<Iterator, T*> ||
                           std::is_same_v<Iterator, const T*>)&&std::is_trivially_copyable_v<T>) {
                if (count != 0) std::memcpy(end(), first, count * sizeof(T));
            } else {
                for (T* added = end(); first != last; ++first) new (added++) T(*first);
            }
            size_ = static_cast<u32>(tail + count);
        } else {
            for (; first != last; ++first) push_back(*first);
        }
        return rotate_tail_to(index, tail);
    }

    T* erase(const T* place) { return erase(place, place + 1); }
    T* erase(const T* first, const T* last) {
        T* const gap = begin() + (first - begin());
        if (first == last) return gap;
        T* to = gap;
        for (T* from = gap + (last - first); from != end(); ++from) *to++ = std::move(*from);
        shorten(static_cast<std::size_t>(to - begin()));
        return gap;
    }

    /// Empties the list and returns raw room for `count` elements. Construct them, then call `adopt`.
    BINDERY_INLINE T* room_for(std::size_t count, arena* source = nullptr) {
        if (size_ != 0 || capacity_ > Inline) [[unlikely]]
            reuse(count);
        if (count <= capacity_) return data();
        room_.outside = source ? static_cast<T*>(source->allocate(count * sizeof(T))) : allocate(count);
        capacity_ = source ? borrowed : static_cast<u32>(count);
        return room_.outside;
    }
    void adopt(std::size_t count) { size_ = static_cast<u32>(count); }

    /// Appends plain elements that have no value yet, and returns the first.
    T* extend(std::size_t count) requires std::is_trivially_copyable_v<T> {
        make_room(size_ + count);
        return begin() + std::exchange(size_, static_cast<u32>(size_ + count));
    }

    friend bool operator==(const vector& a, const vector& b) {
        bool same = a.size_ == b.size_;
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
            same = same && (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0);
        else
            for (std::size_t i = 0; same && i < a.size_; ++i) same = a[i] == b[i];
        return same;
    }

private:
    static constexpr u32 borrowed = 0;
    static constexpr std::size_t most = 0xFFFFFFFF;

    static constexpr std::size_t padded(std::size_t bytes) { return (bytes + 7) / 8 * 8; } // as an arena does

    static T* allocate(std::size_t count) {
        if (count > most || count > static_cast<std::size_t>(-1) / 2 / sizeof(T)) std::abort();
        return static_cast<T*>(::operator new(padded(count * sizeof(T))));
    }

    void resize_with(std::size_t count, const auto&... value) {
        if (count <= size_) return shorten(count);
        make_room(count);
        for (T *added = end(), *last = begin() + count; added != last; ++added) new (added) T(value...);
        size_ = static_cast<u32>(count);
    }

    void shorten(std::size_t count) {
        if constexpr (!std::is_trivially_destructible_v<T>)
            for (T *element = begin() + count, *last = end(); element != last; ++element) element->~T();
        size_ = static_cast<u32>(count);
    }

    BINDERY_INLINE void release() {
        if constexpr (!std::is_trivially_destructible_v<T>) shorten(0);
        if (capacity_ > Inline) ::operator delete(room_.outside);
        capacity_ = borrowed;
    }

    BINDERY_APART void reuse(std::size_t count) {
        clear();
        if (count > capacity_) release();
    }

    void take(vector& other) {
        room_ = other.room_;
        size_ = std::exchange(other.size_, 0);
        capacity_ = std::exchange(other.capacity_, static_cast<u32>(Inline));
    }

    void make_room(std::size_t count) {
        if (count > capacity_ && count > size_) {
            const std::size_t doubled = size_ < most / 2 ? std::size_t{size_} * 2 : most;
            move_to(count > doubled ? count : doubled);
        }
    }

    BINDERY_APART void move_to(std::size_t capacity) {
        if (capacity <= Inline) capacity = Inline + 1;
        T* const fresh = allocate(capacity);
        const u32 count = size_;
        if constexpr (std::is_trivially_copyable_v<T>) {
            if (count != 0) std::memcpy(fresh, data(), count * sizeof(T));
        } else {
            for (std::size_t i = 0; i < count; ++i) new (fresh + i) T(std::move(data()[i]));
        }
        release();
        room_.outside = fresh;
        size_ = count;
        capacity_ = static_cast<u32>(capacity);
    }

    T* rotate_tail_to(std::size_t index, std::size_t tail) {
        const auto reverse = [](T* first, T* last) {
            for (; last - first > 1; ++first) std::swap(*first, *--last);
        };
        if (index != tail) {
            reverse(begin() + index, begin() + tail);
            reverse(begin() + tail, end());
            reverse(begin() + index, end());
        }
        return begin() + index;
    }

    detail::vector_room<T, Inline> room_;
    u32 size_ = 0;
    u32 capacity_ = Inline;
};

/// What `write` fills.
using buffer = vector<std::byte>;

} // namespace bindery
