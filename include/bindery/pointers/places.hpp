#pragma once

#include <bindery/engine/plan.hpp>
#include <bindery/storage/vector.hpp>

#include <algorithm>

/// Lists of the places where pointers lie.
namespace bindery::detail {

struct hasher {
    u32 value = 0x811C9DC5;
    void add(u32 word) { value = (std::rotl(value, 5) ^ word) * 0x01000193; }
};

inline u32 hash_of(std::span<const u32> words) {
    hasher hash;
    for (const u32 word : words) hash.add(word);
    return hash.value;
}

/// Sorts by marking each word of the file in a bitmap. It refuses places that are unaligned, or so sparse that the
/// bitmap would take longer than comparing them.
inline bool sort_densely(vector<u32>& places) {
    constexpr u32 bytes_a_group = 64 * pointer_size, most_groups_a_place = 4;
    u32 greatest = 0, all_bits = 0;
    for (const u32 place : places) greatest = std::max(greatest, place), all_bits |= place;
    if (all_bits % pointer_size != 0 || greatest / (bytes_a_group * most_groups_a_place) >= places.size()) return false;

    vector<u64, 256> groups(greatest / bytes_a_group + 1);
    u64* const marks = groups.data();
    for (const u32 place : places) marks[place / bytes_a_group] |= u64{1} << place / pointer_size % 64;
    u32* next = places.data();
    for (u32 group = 0; group <= greatest / bytes_a_group; ++group)
        for (u64 left = marks[group]; left != 0; left &= left - 1)
            *next++ = group * bytes_a_group + static_cast<u32>(std::countr_zero(left)) * u32{pointer_size};
    places.adopt(static_cast<std::size_t>(next - places.data()));
    return true;
}

inline void sort_unique(vector<u32>& words) {
    const auto descends = [](u32 a, u32 b) { return a >= b; };
    if (std::adjacent_find(words.begin(), words.end(), descends) == words.end() || sort_densely(words)) return;
    std::sort(words.begin(), words.end());
    words.erase(std::unique(words.begin(), words.end()), words.end());
}

/// Those of the ascending `words` that the ascending `others` lack.
inline vector<u32> difference(const vector<u32>& words, const vector<u32>& others) {
    vector<u32> left;
    u32* const first = left.room_for(words.size());
    left.adopt(static_cast<std::size_t>(
        std::set_difference(words.begin(), words.end(), others.begin(), others.end(), first) - first));
    return left;
}

} // namespace bindery::detail
