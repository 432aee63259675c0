#pragma once

#include <bindery/members/filler.hpp>

/// What a document holds about pointers. For a file in the schema's own order, that is nothing.
namespace bindery {

/// A target that is not where the placement order would put it, given where the one before it is.
struct Move {
    u32 target; ///< its number, in the order that a walk meets targets
    u32 address;
};

/// Zeros at either end of a gap go without saying up to this number, so that a small record cannot ask for a vast file.
inline constexpr u32 most_implied_zeros = 256;

/// Bytes that nothing points to.
struct Gap {
    u32 address;
    vector<std::byte> content;

    static constexpr auto rules = layout(field("content", unexplained));
};

/// How a file departs from the schema's placement order. It is followed while the targets keep their number and
/// sizes; after any other edit they are laid out afresh.
struct Departures {
    u32 start; ///< the addresses here are from a time when the placement lay from `start` to `end`
    u32 end;
    u32 shape; ///< a hash of the targets' sizes
    vector<Move> moves;
    vector<Gap> gaps;
    vector<u32> pointers; ///< listed words that no rule explains
    u8 pinned;            ///< not 0 if such a word can be reached, so that laying out afresh would break it
};

/// The last member of a record: the targets of all pointers in and below that record lie here, up to the end of the
/// file or of the enclosing `sized` member.
template <storage S> struct placement { using builtin = void; };
template <> struct placement<owned> {
    using builtin = void;
    std::optional<Departures> departures;
};

struct StoredEntries {
    vector<u32> entries;
    u32 instead_of; ///< a hash of the ascending entries; an edit that changes those drops this record
    std::optional<u32> first_unlisted{}; ///< for reports: where a pointer lies that the entries leave out
};

/// A u32 for each pointer before it, ascending: where the pointer lies, from the origin. It needs `counted_by`.
template <storage S> struct relocations { using builtin = void; };
template <> struct relocations<owned> {
    using builtin = void;
    std::optional<StoredEntries> unusual;
};

/// Bytes that nobody has described, with the pointers that the `relocations` list among them. Without a count, they
/// must be a pointer's target or its last member, and run up to the next target.
template <storage S> struct relocatable {
    using builtin = void;
    bytes<S> content; ///< in a view, empty unless the field has a count
};
template <> struct relocatable<owned> {
    using builtin = void;
    vector<std::byte> content;
    vector<u32> pointers; ///< offsets into `content`
    u32 address = 0;      ///< where those pointers take `content` to lie

    static constexpr auto rules = layout(field("content", unexplained));
};

/// A pointer into the range that its field's `into` names, as an offset from the start of that range.
struct interior {
    using builtin = void;
    u32 offset;
};

inline constexpr u32 no_entry = 0xFFFFFFFF;

/// A pointer whose target others may point to as well. Owned, it is an index into the nearest `pool` of T above it.
template <storage S, class T> struct shared {
    using builtin = void;
    list<S, T> target; ///< empty if null
    u32 address = 0;

    constexpr explicit operator bool() const { return !target.empty(); }
};
template <class T> struct shared<owned, T> {
    using builtin = void;
    u32 index = no_entry;

    constexpr explicit operator bool() const { return index != no_entry; }
};

/// A pointer back or sideways to the target of a `shared` pointer. A view checks its bounds and never follows it.
template <storage S, class T> struct link {
    using builtin = void;
    u32 address = 0;

    constexpr explicit operator bool() const { return address != 0; }
};
template <class T> struct link<owned, T> {
    using builtin = void;
    u32 index = no_entry;

    constexpr explicit operator bool() const { return index != no_entry; }
};

/// Holds the targets of the `shared` pointers to T that follow it in and below its record. It stores nothing itself,
/// and entries that nothing points to are not written. `pool[pointer]` gives the target in either storage.
template <storage S, class T> struct pool {
    using builtin = void;

    constexpr bool has(const shared<S, T>& pointer) const { return static_cast<bool>(pointer); }
    constexpr T operator[](const shared<S, T>& pointer) const { return pointer.target.front(); }
};
template <class T> struct pool<owned, T> : vector<T> {
    using vector<T>::vector;
    using vector<T>::operator[];

    bool has(shared<owned, T> pointer) const { return pointer.index < this->size(); }
    T& operator[](shared<owned, T> pointer) { return (*this)[pointer.index]; }
    const T& operator[](shared<owned, T> pointer) const { return (*this)[pointer.index]; }

    shared<owned, T> add(T entry) {
        this->push_back(std::move(entry));
        return {static_cast<u32>(this->size() - 1)};
    }
};

} // namespace bindery
