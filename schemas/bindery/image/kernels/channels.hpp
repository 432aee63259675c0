#pragma once
// Arithmetic on the channels of pixels. A pixel is a word with red in its lowest byte and alpha in its highest.

#include <bindery/image/kernels/scalar_lanes.hpp>

namespace bindery::image::kernel {

template <class L> using Word = typename L::Word;
template <class L> using Float = typename L::Float;

inline constexpr std::uint32_t opaque = 0xff000000;

/// The field of `Bits` bits at `Shift`, widened to 8 bits by repeating it.
template <int Shift, int Bits, class W> BINDERY_INLINE constexpr W widen(W word) {
    const W field = word >> Shift & ((1U << Bits) - 1);
    if constexpr (Bits == 8)
        return field;
    else if constexpr (Bits == 1)
        return (field << 8) - field;
    else
        return field << (8 - Bits) | field >> (2 * Bits - 8);
}

/// The nearest value of `Bits` bits to byte `Channel` of a pixel.
template <int Channel, int Bits, class W> BINDERY_INLINE W narrow(W pixel) {
    const W value = widen<8 * Channel, 8>(pixel);
    if constexpr (Bits == 8) return value;
    const W scaled = (value << Bits) - value + 128U;
    return (scaled + (scaled >> 8)) >> 8;
}

template <class L> BINDERY_INLINE Word<L> round_within(Float<L> value, Float<L> most) {
    return L::truncate(L::min(L::max(value, Float<L>(0.0F)), most) + 0.5F);
}

template <class L> struct Colour {
    Float<L> r{0.0F}, g{0.0F}, b{0.0F};

    BINDERY_INLINE static Colour of(Word<L> pixel) {
        return {L::to_float(widen<0, 8>(pixel)), L::to_float(widen<8, 8>(pixel)), L::to_float(widen<16, 8>(pixel))};
    }
    [[nodiscard]] BINDERY_INLINE Word<L> with_alpha(Word<L> alpha) const {
        // The nudge rounds a half up even where division is approximate, as xsimd's is on ARM.
        const auto byte = [](Float<L> value) { return round_within<L>(value + 1.0F / 1024, Float<L>(255.0F)); };
        return byte(r) | byte(g) << 8 | byte(b) << 16 | alpha << 24;
    }

    BINDERY_INLINE Colour operator+(const Colour& other) const { return {r + other.r, g + other.g, b + other.b}; }
    BINDERY_INLINE Colour operator-(const Colour& other) const { return {r - other.r, g - other.g, b - other.b}; }
    BINDERY_INLINE Colour operator*(Float<L> factor) const { return {r * factor, g * factor, b * factor}; }
    [[nodiscard]] BINDERY_INLINE Float<L> dot(const Colour& other) const {
        return r * other.r + g * other.g + b * other.b;
    }
};

template <class L> BINDERY_INLINE Word<L> premultiply(Word<L> pixel) {
    return (Colour<L>::of(pixel) * (L::to_float(pixel >> 24) / 255.0F)).with_alpha(pixel >> 24);
}

template <class L> BINDERY_INLINE Word<L> unpremultiply(Word<L> pixel) {
    const Float<L> alpha = L::max(L::to_float(pixel >> 24), Float<L>(1.0F));
    return (Colour<L>::of(pixel) * (255.0F / alpha)).with_alpha(pixel >> 24);
}

/// Colours count by their alpha, so that what cannot be seen does not darken the edge of a cut-out.
template <class L> BINDERY_INLINE Word<L> average(const std::array<Word<L>, 4>& pixels) {
    Colour<L> sum;
    Float<L> total(0.0F);
    Word<L> alpha(2U);
    BINDERY_UNROLL(4)
    for (const Word<L>& pixel : pixels) {
        const Float<L> weight = L::to_float(pixel >> 24) + 1.0F / 1024;
        sum = sum + Colour<L>::of(pixel) * weight;
        total += weight;
        alpha += pixel >> 24;
    }
    return (sum * (1.0F / total)).with_alpha(alpha >> 2);
}

/// An uncompressed format: blue in the lowest bits, then green, red and alpha. Bits left over are written as ones.
template <std::size_t Bytes, int AlphaBits, int RedBits, int GreenBits, int BlueBits> struct Packed {
    static constexpr std::size_t bytes = Bytes;
    static constexpr int red_shift = BlueBits + GreenBits;
    static constexpr int alpha_shift = red_shift + RedBits;

    template <class L> BINDERY_INLINE static Word<L> unpack(Word<L> word) {
        if constexpr (RedBits == 8) return L::swap_red_blue(word) | (AlphaBits == 0 ? opaque : 0);
        const Word<L> colour =
            widen<red_shift, RedBits>(word) | widen<BlueBits, GreenBits>(word) << 8 | widen<0, BlueBits>(word) << 16;
        if constexpr (AlphaBits == 0)
            return colour | opaque;
        else
            return colour | widen<alpha_shift, AlphaBits>(word) << 24;
    }

    template <class L> BINDERY_INLINE static Word<L> pack(Word<L> pixel) {
        if constexpr (RedBits == 8) return unpack<L>(pixel);
        const Word<L> colour = narrow<0, RedBits>(pixel) << red_shift | narrow<1, GreenBits>(pixel) << BlueBits |
                               narrow<2, BlueBits>(pixel);
        if constexpr (AlphaBits == 0)
            return colour | ~0U << alpha_shift;
        else
            return colour | narrow<3, AlphaBits>(pixel) << alpha_shift;
    }
};

using Rgb565 = Packed<2, 0, 5, 6, 5>;

} // namespace bindery::image::kernel
