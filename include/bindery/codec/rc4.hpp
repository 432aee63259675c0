#pragma once
// The RC4 stream cipher, for reading old formats. It protects nothing.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace bindery {

/// The state after key scheduling. Every call with it starts the stream again.
struct rc4_key {
    std::array<std::uint8_t, 256> state{};

    template <std::size_t Size>
    requires(Size >= 1 && Size <= 256) constexpr explicit rc4_key(const std::array<std::uint8_t, Size>& secret) {
        for (std::size_t i = 0; i < state.size(); ++i) {
            state[i] = static_cast<std::uint8_t>(i);
        }
        for (std::size_t i = 0, j = 0; i < state.size(); ++i) {
            j = (j + state[i] + secret[i % Size]) % state.size();
            std::swap(state[i], state[j]);
        }
    }
};

/// Writes `in.size()` plain bytes to `out`, which may be `in.data()`.
constexpr void decipher(const rc4_key& key, std::span<const std::byte> in, std::byte* out) {
    auto state = key.state;
    std::size_t i = 0;
    std::size_t j = 0;
    for (const std::byte byte : in) {
        i = (i + 1) % state.size();
        j = (j + state[i]) % state.size();
        std::swap(state[i], state[j]);
        *out++ = byte ^ std::byte{state[(std::size_t{state[i]} + state[j]) % state.size()]};
    }
}

constexpr void encipher(const rc4_key& key, std::span<std::byte> in_place) { decipher(key, in_place, in_place.data()); }

} // namespace bindery
