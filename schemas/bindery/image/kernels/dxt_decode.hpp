#pragma once
// Decodes a DXT block in each lane. Interpolation rounds down.

#include <bindery/image/kernels/channels.hpp>

namespace bindery::image::kernel {

/// Multiplying by it divides, and moves the result up 16 bits. Exact up to 255 times the divisor, which is 7 at most.
template <std::uint32_t Divisor> inline constexpr std::uint32_t reciprocal = 65536 / Divisor + 1;

/// The colour or the alpha part of a block.
template <class L> using HalfBlock = std::array<Word<L>, 2>;

/// One row of each block, in stored order.
template <class L> using Row = std::array<Word<L>, 4>;

template <class L> struct ColourDecoder {
    std::array<Word<L>, 4> palette;
    Word<L> selectors;

    /// `alone` is for DXT1, whose colours carry alpha and may be three and a hole. Otherwise alpha is left as 0.
    BINDERY_INLINE ColourDecoder(const HalfBlock<L>& half, bool alone) : selectors(half[1]) {
        // Shifts are what a processor has least of here, so both ends of a channel share a word, 16 bits apart.
        using W = Word<L>;
        const auto widened = [](W top_aligned, int bits) {
            const W kept = top_aligned & (0xff00U >> bits & 0xff) * 0x10001;
            return kept | (kept >> bits & 0xff00ffU);
        };
        const W ends = half[0];
        const W red = widened(ends >> 8, 5);
        const W green = widened(ends >> 3, 6);
        const W blue = widened(ends << 3, 5);
        const W red_green = red | green << 8;
        const W alpha(alone ? opaque : 0U);
        palette[0] = (red_green & 0xffffU) | blue << 16 | alpha;
        palette[1] = red_green >> 16 | (blue & 0xff0000U) | alpha;

        const auto thirds = [](W both) { // each lands in the third byte
            const W sum = (both & 0xffU) + (both >> 16);
            return std::array{(sum + (both & 0xffU)) * reciprocal<3>, (sum + (both >> 16)) * reciprocal<3>};
        };
        const auto reds = thirds(red);
        const auto greens = thirds(green);
        const auto blues = thirds(blue);
        const auto between = [&](std::size_t i) {
            return reds[i] >> 16 | (greens[i] >> 8 & 0xff00U) | (blues[i] & 0xff0000U) | alpha;
        };
        palette[2] = between(0);
        palette[3] = between(1);
        if (alone) {
            const auto has_four = L::greater(ends & 0xffffU, ends >> 16);
            const W middle = (palette[0] & palette[1]) + ((palette[0] ^ palette[1]) >> 1 & 0x7f7f7f7fU);
            palette[2] = L::select(has_four, palette[2], middle);
            palette[3] = L::select(has_four, palette[3], W(0U));
        }
    }

    [[nodiscard]] BINDERY_INLINE Row<L> row(int y) const { return L::look_up(palette, selectors, 8 * y); }
};

template <class L> struct ExplicitAlphaDecoder {
    HalfBlock<L> half;

    BINDERY_INLINE explicit ExplicitAlphaDecoder(const HalfBlock<L>& stored) : half{stored[0], stored[1]} {}

    [[nodiscard]] BINDERY_INLINE Row<L> row(int y) const {
        const Word<L> four = half[y < 2 ? 0 : 1] >> y % 2 * 16;
        const Word<L> even = (four & 0x0f0fU) | (four & 0x0f0fU) << 4;
        const Word<L> odd = (four & 0xf0f0U) | (four & 0xf0f0U) >> 4;
        return L::in_stored_order({even << 24, odd << 24, even >> 8 << 24, odd >> 8 << 24});
    }
};

template <class L> struct InterpolatedAlphaDecoder {
    std::array<Word<L>, 8> palette;
    std::array<Word<L>, 2> selectors; // eight in each

    BINDERY_INLINE explicit InterpolatedAlphaDecoder(const HalfBlock<L>& half)
        : selectors{half[0] >> 16 | half[1] << 16, half[1] >> 8} {
        const Word<L> first = widen<0, 8>(half[0]);
        const Word<L> second = widen<8, 8>(half[0]);
        palette[0] = first << 24;
        palette[1] = second << 24;
        Word<L> sevenths = (first << 3) - first;
        Word<L> fifths = (first << 2) + first;
        BINDERY_UNROLL(6)
        for (std::size_t entry = 2; entry < 8; ++entry) {
            sevenths += second - first;
            fifths += second - first;
            const Word<L> of_six = entry < 6 ? fifths * reciprocal<5> : Word<L>(entry == 6 ? 0U : ~0U);
            palette[entry] = L::select(L::greater(first, second), sevenths * reciprocal<7>, of_six) << 8 & opaque;
        }
    }

    [[nodiscard]] BINDERY_INLINE Row<L> row(int y) const {
        return L::look_up(palette, selectors[y < 2 ? 0 : 1], y % 2 * 12);
    }
};

} // namespace bindery::image::kernel
