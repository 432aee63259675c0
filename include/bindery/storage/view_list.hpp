#pragma once

#include <bindery/engine/walk.hpp>

namespace bindery {

template <std::endian Order> struct viewed;

namespace detail {

inline constexpr std::size_t most_list_arguments = 4;

/// Where a viewed list lies, and what its elements need to be decoded.
struct list_source {
    const std::byte* first = nullptr;
    const std::byte* origin = nullptr;
    const std::byte* end = nullptr;
    u32 count = 0;
    u32 given[most_list_arguments]{};

    template <class T> BINDERY_INLINE constexpr arguments_of<T> arguments_for() const {
        arguments_of<T> handed{};
        if constexpr (count_arguments<T>() != 0)
            for (std::size_t i = 0; i < count_arguments<T>(); ++i) handed.values[i] = given[i];
        return handed;
    }

    template <class T, std::endian Order>
    BINDERY_INLINE constexpr const std::byte* decode(const std::byte* at, std::size_t index, T& value) const {
        if constexpr (plain<T>) {
            load<Order>(at, value);
            return at + stored_size<T>;
        } else {
            window bytes{origin, end};
            reader<Order, reading::decode, true> pass{&bytes, at};
            walk_element<T>(pass, &value, arguments_for<T>(), index);
            return pass.at;
        }
    }
};

/// All that a list of plain elements needs.
struct plain_source {
    const std::byte* first = nullptr;
    u32 count = 0;

    constexpr plain_source() = default;
    constexpr plain_source(const list_source& whole) : first(whole.first), count(whole.count) {}

    template <class T, std::endian Order>
    BINDERY_INLINE constexpr void decode(const std::byte* at, std::size_t, T& value) const {
        load<Order>(at, value);
    }
};

template <class T> inline constexpr bool names_storage = false;
template <std::endian Order> inline constexpr bool names_storage<viewed<Order>> = true;
template <template <class...> class Record, class... Ts>
inline constexpr bool names_storage<Record<Ts...>> = (names_storage<Ts> || ...);

/// A record that names a storage may be recursive, and then cannot be looked into yet.
template <class T> constexpr bool is_surely_plain() {
    if constexpr (names_storage<T>)
        return false;
    else if constexpr (requires { sizeof(T); })
        return plain<T>;
    else
        return false;
}

template <class T, std::endian Order, class Source> class fixed_iterator {
public:
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using reference = T;
    using pointer = void;
    using iterator_category = std::random_access_iterator_tag;

    constexpr fixed_iterator() = default;
    constexpr fixed_iterator(const Source& source, difference_type index) : source_(source), index_(index) {}

    BINDERY_INLINE constexpr T operator*() const { return (*this)[0]; }
    BINDERY_INLINE constexpr T operator[](difference_type ahead) const {
        const auto index = static_cast<std::size_t>(index_ + ahead);
        T value{};
        source_.template decode<T, Order>(source_.first + index * codec<T>::info.least, index, value);
        return value;
    }

    constexpr fixed_iterator& operator+=(difference_type steps) { return index_ += steps, *this; }
    constexpr fixed_iterator& operator-=(difference_type steps) { return *this += -steps; }
    constexpr fixed_iterator& operator++() { return *this += 1; }
    constexpr fixed_iterator& operator--() { return *this -= 1; }
    constexpr fixed_iterator operator++(int) { return {source_, index_++}; }
    constexpr fixed_iterator operator--(int) { return {source_, index_--}; }
    friend constexpr fixed_iterator operator+(fixed_iterator a, difference_type steps) { return a += steps; }
    friend constexpr fixed_iterator operator+(difference_type steps, fixed_iterator a) { return a += steps; }
    friend constexpr fixed_iterator operator-(fixed_iterator a, difference_type steps) { return a -= steps; }
    friend constexpr difference_type operator-(const fixed_iterator& a, const fixed_iterator& b) {
        return a.index_ - b.index_;
    }
    friend constexpr bool operator==(const fixed_iterator& a, const fixed_iterator& b) { return a.index_ == b.index_; }
    friend constexpr auto operator<=>(const fixed_iterator& a, const fixed_iterator& b) {
        return a.index_ <=> b.index_;
    }

private:
    Source source_;
    difference_type index_ = 0;
};

/// Decodes an element on arrival, because only that tells where the next one starts.
template <class T, std::endian Order> class lazy_iterator {
public:
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using reference = T;
    using pointer = void;
    using iterator_category = std::forward_iterator_tag;

    constexpr lazy_iterator() = default;
    BINDERY_INLINE constexpr lazy_iterator(const list_source& source, difference_type index)
        : source_(source), index_(static_cast<std::size_t>(index)) {
        arrive();
    }

    BINDERY_INLINE constexpr T operator*() const { return value_; }
    BINDERY_INLINE constexpr lazy_iterator& operator++() { return ++index_, arrive(), *this; }
    constexpr lazy_iterator operator++(int) {
        lazy_iterator before = *this;
        ++*this;
        return before;
    }
    friend constexpr bool operator==(const lazy_iterator& a, const lazy_iterator& b) { return a.index_ == b.index_; }

private:
    BINDERY_INLINE constexpr void arrive() {
        if (index_ == source_.count) return;
        value_ = T{};
        source_.first = source_.decode<T, Order>(source_.first, index_, value_);
    }

    list_source source_;
    std::size_t index_ = 0;
    T value_{};
};

} // namespace detail

/// A list in the caller's checked bytes. Elements are decoded when asked for, and given by value.
/// It is a random-access range if they have a fixed size, and a forward range otherwise.
template <class T, std::endian Order> class view_list {
    using Source = std::conditional_t<detail::is_surely_plain<T>(), detail::plain_source, detail::list_source>;

public:
    using value_type = T;
    static constexpr std::endian order = Order;

    constexpr view_list() = default;
    constexpr explicit view_list(const detail::list_source& source) : source_(source) {}

    constexpr std::size_t size() const { return source_.count; }
    constexpr bool empty() const { return source_.count == 0; }
    BINDERY_INLINE constexpr auto begin() const { return iterator_at(0); }
    BINDERY_INLINE constexpr auto end() const { return iterator_at(static_cast<std::ptrdiff_t>(size())); }
    constexpr T front() const { return *begin(); }
    constexpr const Source& source() const { return source_; }

    /// Takes time in proportion to `index` when elements vary in size.
    BINDERY_INLINE constexpr T operator[](std::size_t index) const {
        auto element = begin();
        if constexpr (detail::codec<T>::info.fixed)
            element += static_cast<std::ptrdiff_t>(index);
        else
            for (; index != 0; --index) ++element;
        return *element;
    }

    /// The stored bytes of plain elements, at any alignment and in the file's byte order.
    constexpr byte_span bytes() const {
        static_assert(detail::plain<T>, "bindery: only a list of plain elements is one run of bytes");
        return {source_.first, size() * detail::stored_size<T>};
    }
    constexpr const std::byte* data() const requires std::is_same_v<T, std::byte> { return source_.first; }
    constexpr operator byte_span() const requires std::is_same_v<T, std::byte> { return bytes(); }

    /// Decodes all plain elements into room for `size()` of them.
    void copy_to(T* values) const { detail::load_many<Order>(bytes().data(), values, size()); }

private:
    BINDERY_INLINE constexpr auto iterator_at(std::ptrdiff_t index) const {
        if constexpr (detail::codec<T>::info.fixed)
            return detail::fixed_iterator<T, Order, Source>(source_, index);
        else
            return detail::lazy_iterator<T, Order>(source_, index);
    }

    Source source_;
};

} // namespace bindery
