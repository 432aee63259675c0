#pragma once
// Decodes a DXT block in each lane. Interpolation rounds down.

#include <bindery/image/kernels/channels.hpp>

namespace bindery::image::kernel {

/// The colour or the alpha part of a block.
template <class L> using HalfBlock = std::array<Word<L>, 2>;

template <class L> struct ColourDecoder {
    std::array<Word<L>, 4> palette;
    Word<L> selectors;

    /// `alone` is for DXT1, whose colours carry alpha and may be three and a hole. Otherwise alpha is left as 0.
    BINDERY_KERNEL ColourDecoder(const HalfBlock<L>& half, bool alone) : selectors(half[1]) {
        const Word<L> ends = half[0];
        palette.fill(Word<L>(alone ? opaque : 0U));
        Word<L> middle = palette[0];
        const auto add_channel = [&](Word<L> first, Word<L> second, int shift) {
            const Word<L> sum = first + second;
            palette[0] |= first << shift;
            palette[1] |= second << shift;
            palette[2] |= divide<3>(sum + first) << shift;
            palette[3] |= divide<3>(sum + second) << shift;
            middle |= sum >> 1 << shift;
        };
        add_channel(widen<11, 5>(ends), widen<27, 5>(ends), 0);
        add_channel(widen<5, 6>(ends), widen<21, 6>(ends), 8);
        add_channel(widen<0, 5>(ends), widen<16, 5>(ends), 16);
        if (alone) {
            const auto has_four = (ends & 0xffffU) > ends >> 16;
            palette[2] = L::select(has_four, palette[2], middle);
            palette[3] = L::select(has_four, palette[3], Word<L>(0U));
        }
    }

    BINDERY_KERNEL Word<L> operator()(int pixel) const { return L::look_up(palette, selectors, 2 * pixel); }
};

template <class L> struct ExplicitAlphaDecoder {
    HalfBlock<L> half;

    BINDERY_KERNEL Word<L> operator()(int pixel) const {
        const Word<L> top = half[pixel < 8 ? 0 : 1] << (28 - pixel % 8 * 4) & 0xf0000000U;
        return top | top >> 4;
    }
};

template <class L> struct InterpolatedAlphaDecoder {
    std::array<Word<L>, 8> palette;
    std::array<Word<L>, 2> selectors; // eight in each

    BINDERY_KERNEL explicit InterpolatedAlphaDecoder(const HalfBlock<L>& half)
        : selectors{half[0] >> 16 | half[1] << 16, half[1] >> 8} {
        const Word<L> first = widen<0, 8>(half[0]);
        const Word<L> second = widen<8, 8>(half[0]);
        palette[0] = first << 24;
        palette[1] = second << 24;
        Word<L> sevenths = (first << 3) - first;
        Word<L> fifths = (first << 2) + first;
#pragma GCC unroll 6
        for (std::size_t entry = 2; entry < 8; ++entry) {
            sevenths += second - first;
            fifths += second - first;
            const Word<L> of_six = entry < 6 ? divide<5>(fifths) : Word<L>(entry == 6 ? 0U : 255U);
            palette[entry] = L::select(first > second, divide<7>(sevenths), of_six) << 24;
        }
    }

    BINDERY_KERNEL Word<L> operator()(int pixel) const {
        return L::look_up(palette, selectors[pixel < 8 ? 0 : 1], pixel % 8 * 3);
    }
};

} // namespace bindery::image::kernel
