#pragma once
// Encodes a DXT block in each lane. Colours start from the ends of their principal axis, which least squares then
// refits.

#include <bindery/image/kernels/dxt_decode.hpp>

namespace bindery::image::kernel {

template <class L> using Tile = std::array<Word<L>, 16>;

template <class W> BINDERY_INLINE W to_565(W red, W green, W blue) { return red << 11 | green << 5 | blue; }

/// For each 8-bit value, the two ends of `Bits` bits (the second from bit 16) whose first step of three is nearest.
/// Close ends are preferred, because graphics cards differ in how they interpolate.
template <int Bits>
inline constexpr auto ends_around = [] {
    constexpr std::uint32_t none = ~0U;
    std::array<std::uint32_t, 256> exact{};
    exact.fill(none);
    for (std::uint32_t gap = 0; gap <= 1U << (Bits - 3); ++gap) {
        for (std::uint32_t low = 0; low + gap < 1U << Bits; ++low) {
            for (const std::uint32_t ends : {low | (low + gap) << 16, (low + gap) | low << 16}) {
                std::uint32_t& entry = exact[(2 * widen<0, Bits>(ends) + widen<16, Bits>(ends)) / 3];
                if (entry == none) entry = ends;
            }
        }
    }
    auto nearest = exact;
    for (std::size_t value = 1; value < 255; ++value) {
        if (exact[value] == none) nearest[value] = exact[value - 1] == none ? exact[value + 1] : exact[value - 1];
    }
    return nearest;
}();

template <class L> BINDERY_INLINE Word<L> flat_ends(Word<L> pixel) {
    return to_565(L::gather(ends_around<5>.data(), widen<0, 8>(pixel)),
                  L::gather(ends_around<6>.data(), widen<8, 8>(pixel)),
                  L::gather(ends_around<5>.data(), widen<16, 8>(pixel)));
}

/// Turns steps from the first end into selectors. The order of the ends tells a decoder whether the block has holes.
template <class L> BINDERY_INLINE HalfBlock<L> arrange(Word<L> ends, Word<L> positions, Word<L> holes) {
    using W = Word<L>;
    constexpr std::uint32_t low_bits = 0x55555555;
    const auto solid = holes == W(0U);
    const W first = ends & 0xffffU;
    const W second = ends >> 16;
    const W nearer_second = positions >> 1 & low_bits;
    const W between = (positions ^ L::select(solid, nearer_second, W(0U))) & low_bits;
    const auto swap = (solid && L::greater(second, first)) || (!solid && L::greater(first, second));
    const W flip = L::select(swap, L::select(solid, W(low_bits), between ^ low_bits), W(0U));
    return {L::select(swap, second | first << 16, ends), between << 1 | (nearer_second ^ flip) | holes};
}

template <class L> class ColourEncoder {
public:
    /// `alone` is for DXT1, where a pixel of less than half alpha becomes a hole.
    BINDERY_INLINE ColourEncoder(const Tile<L>& pixels, bool alone) {
        Colour<L> sum;
        for (std::size_t i = 0; i < 16; ++i) {
            const W seen = alone ? pixels[i] >> 31 : W(1U);
            holes_ = holes_ >> 2 | (seen - 1U) << 30;
            seen_[i] = L::to_float(seen);
            offsets_[i] = Colour<L>::of(pixels[i]);
            sum = sum + offsets_[i] * seen_[i];
            count_ += seen_[i];
        }
        count_ = L::max(count_, F(1.0F));
        mean_ = sum * (1.0F / count_);
        steps_ = L::select(holes_ == W(0U), F(3.0F), F(2.0F));
        for (std::size_t i = 0; i < 16; ++i) {
            offsets_[i] = alone ? (offsets_[i] - mean_) * seen_[i] : offsets_[i] - mean_;
        }
    }

    [[nodiscard]] BINDERY_INLINE HalfBlock<L> encode() const {
        const W guessed_ends = principal_ends();
        const Fit guessed = assign(guessed_ends);
        const W refitted_ends = refit(guessed);
        const Fit refitted = assign(refitted_ends);
        const auto better = refitted.error < guessed.error;
        return arrange<L>(L::select(better, refitted_ends, guessed_ends),
                          L::select(better, refitted.positions, guessed.positions),
                          holes_);
    }

private:
    using W = Word<L>;
    using F = Float<L>;
    static constexpr float tiny = 1e-3F;

    /// Where the pixels fall between two ends, in steps from the first, and the sums that least squares needs.
    struct Fit {
        W positions{0U};
        F sum{0.0F};
        F sum_of_squares{0.0F};
        Colour<L> moment;
        F error{0.0F}; // less a constant
    };

    [[nodiscard]] BINDERY_INLINE W quantise(const Colour<L>& offset) const {
        const Colour<L> unit = (offset + mean_) * F(1.0F / 255);
        return to_565(round_within<L>(unit.r * 31.0F, F(31.0F)),
                      round_within<L>(unit.g * 63.0F, F(63.0F)),
                      round_within<L>(unit.b * 31.0F, F(31.0F)));
    }

    [[nodiscard]] BINDERY_INLINE Colour<L> offset_of(W end) const {
        return Colour<L>::of(Rgb565::unpack<L>(end)) - mean_;
    }

    [[nodiscard]] BINDERY_INLINE Colour<L> principal_axis() const {
        Colour<L> red; // the rows of the covariance
        Colour<L> green;
        Colour<L> blue;
        for (const Colour<L>& offset : offsets_) {
            red = red + offset * offset.r;
            green = green + offset * offset.g;
            blue.b += offset.b * offset.b;
        }
        blue = {red.b, green.b, blue.b};
        // Power iteration from the channel that varies most. Dividing by the trace keeps it within range.
        const F most = L::max(red.r, L::max(green.g, blue.b));
        const F scale = 1.0F / (red.r + green.g + blue.b + tiny);
        Colour<L> axis{L::select(red.r == most, F(1.0F), F(0.0F)),
                       L::select(green.g == most && red.r != most, F(1.0F), F(0.0F)),
                       F(0.0F)};
        axis.b = 1.0F - axis.r - axis.g;
        for (int i = 0; i < 4; ++i) axis = Colour<L>{red.dot(axis), green.dot(axis), blue.dot(axis)} * scale;
        return axis;
    }

    [[nodiscard]] BINDERY_INLINE W principal_ends() const {
        const Colour<L> axis = principal_axis();
        F lowest(0.0F);
        F highest(0.0F);
        for (const Colour<L>& offset : offsets_) {
            const F along = offset.dot(axis);
            lowest = L::min(lowest, along);
            highest = L::max(highest, along);
        }
        constexpr float inset = 0.8F; // the best ends lie within the extremes; this saves a second refit
        const Colour<L> unit = axis * (inset / (axis.dot(axis) + 1e-12F));
        return quantise(unit * highest) | quantise(unit * lowest) << 16;
    }

    [[nodiscard]] BINDERY_INLINE Fit assign(W ends) const {
        const Colour<L> first = offset_of(ends);
        const Colour<L> step = (offset_of(ends >> 16) - first) * (1.0F / steps_);
        const F step_squared = step.dot(step);
        const Colour<L> ruler = step * (1.0F / (step_squared + tiny));
        const F origin = first.dot(ruler);
        Fit fit;
        for (std::size_t i = 0; i < 16; ++i) {
            const W position = round_within<L>(offsets_[i].dot(ruler) - origin, steps_ * seen_[i]);
            const F steps = L::to_float(position);
            fit.positions = fit.positions >> 2 | position << 30;
            fit.sum += steps;
            fit.sum_of_squares += steps * steps;
            fit.moment = fit.moment + offsets_[i] * steps;
        }
        fit.error = count_ * first.dot(first) + fit.sum_of_squares * step_squared +
                    2.0F * (fit.sum * first.dot(step) - fit.moment.dot(step));
        return fit;
    }

    [[nodiscard]] BINDERY_INLINE W refit(const Fit& fit) const {
        const W flat = flat_ends<L>(mean_.with_alpha(W(0U)));
        const F centre = fit.sum / count_;
        const F spread = fit.sum_of_squares - fit.sum * centre;
        const Colour<L> step = fit.moment * (1.0F / L::max(spread, F(tiny)));
        return L::select(spread < F(0.1F), flat, quantise(step * -centre) | quantise(step * (steps_ - centre)) << 16);
    }

    std::array<Colour<L>, 16> offsets_; // from the mean; 0 for a hole
    std::array<F, 16> seen_;            // 0 for a hole, else 1
    Colour<L> mean_;
    F count_{0.0F};
    F steps_;
    W holes_{0U}; // as selectors
};

/// The bits in which any pixel differs from the first.
template <class L> BINDERY_INLINE Word<L> varying_bits(const Tile<L>& pixels) {
    Word<L> bits(0U);
    BINDERY_UNROLL(16)
    for (const Word<L>& pixel : pixels) bits |= pixel ^ pixels[0];
    return bits;
}

template <class L> BINDERY_INLINE HalfBlock<L> encode_colour(const Tile<L>& pixels, bool alone) {
    using W = Word<L>;
    const auto is_flat = (varying_bits<L>(pixels) & (alone ? 0x80ffffffU : 0xffffffU)) == W(0U);
    const HalfBlock<L> flat =
        arrange<L>(flat_ends<L>(pixels[0]), W(0x55555555U), alone ? (pixels[0] >> 31) - 1U : W(0U));
    if (L::all(is_flat)) return flat;
    const HalfBlock<L> fitted = ColourEncoder<L>(pixels, alone).encode();
    return {L::select(is_flat, flat[0], fitted[0]), L::select(is_flat, flat[1], fitted[1])};
}

template <class L> BINDERY_INLINE HalfBlock<L> encode_explicit_alpha(const Tile<L>& pixels) {
    HalfBlock<L> half{Word<L>(0U), Word<L>(0U)};
    for (std::size_t i = 0; i < 16; ++i) half[i / 8] = half[i / 8] >> 4 | narrow<3, 4>(pixels[i]) << 28;
    return half;
}

/// Eight values from the highest alpha to the lowest, so both stay exact.
template <class L> BINDERY_INLINE HalfBlock<L> encode_interpolated_alpha(const Tile<L>& pixels) {
    using W = Word<L>;
    using F = Float<L>;
    if (L::all(varying_bits<L>(pixels) >> 24 == W(0U))) return {pixels[0] >> 24 | pixels[0] >> 24 << 8, W(0U)};
    F lowest(255.0F);
    F highest(0.0F);
    for (const W& pixel : pixels) {
        lowest = L::min(lowest, L::to_float(pixel >> 24));
        highest = L::max(highest, L::to_float(pixel >> 24));
    }
    const F scale = 7.0F / L::max(highest - lowest, F(1.0F));
    const F origin = highest - 0.42F; // decoders that round down lose this much on average
    HalfBlock<L> selectors{W(0U), W(0U)};
    for (std::size_t i = 0; i < 16; ++i) {
        const W position = round_within<L>((origin - L::to_float(pixels[i] >> 24)) * scale, F(7.0F));
        const W selector = L::select(position == W(7U), W(1U), L::select(position == W(0U), position, position + 1U));
        selectors[i / 8] = selectors[i / 8] >> 3 | selector << 21;
    }
    return {L::truncate(highest) | L::truncate(lowest) << 8 | selectors[0] << 16,
            selectors[0] >> 16 | selectors[1] << 8};
}

} // namespace bindery::image::kernel
