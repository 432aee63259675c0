#include <bench/harness.hpp>
#include <bindery/codec/feedback_cipher.hpp>

#include <random>

namespace bindery::bench {
namespace {

template <bool Enciphers>
[[gnu::noinline]] void byte_by_byte(feedback_key key, std::span<const std::byte> in, std::byte* out) {
    std::uint16_t state = key.start;
    for (const std::byte byte : in) {
        const std::byte other = byte ^ static_cast<std::byte>(state >> 8);
        *out++ = other;
        const auto enciphered = std::to_integer<unsigned>(Enciphers ? other : byte);
        state = static_cast<std::uint16_t>((state + enciphered) * key.multiplier + key.increment);
    }
}

const Group cipher{[] {
    std::mt19937 random(1);
    const auto word = [&] { return static_cast<std::uint16_t>(random()); };
    const feedback_key key{word(), word(), word()};
    std::vector<std::byte> in(1'700'000); // all the tables of a game
    for (std::byte& byte : in) byte = static_cast<std::byte>(word() & 0xff);
    std::vector<std::byte> out = in;
    keep(out);

    const Work loop = [&] { byte_by_byte<false>(key, in, out.data()); };
    const auto against_loop = [&](const std::string& name, double target, auto* function) {
        compare(
            name, [&] { function(key, in, out.data()); }, {{"byte-by-byte loop", target, loop}}, 50);
    };
    against_loop("table decipher, without AVX2", 8, detail::decipher_baseline);
#ifdef __SSE2__
    if (__builtin_cpu_supports("avx2")) against_loop("table decipher, AVX2", 12, decipher);
#endif
    compare("table encipher", [&] { encipher(key, out); },
            {{"byte-by-byte loop", 1, [&] { byte_by_byte<true>(key, out, out.data()); }}});
}};

} // namespace
} // namespace bindery::bench
