#pragma once

#include <bindery/engine/assumptions.hpp>
#include <bindery/engine/plan.hpp>

namespace bindery::detail {

/// What an expression can ask of the pass that runs it.
struct surroundings {
    const std::byte* ahead = nullptr; ///< null in a writer, which cannot look ahead
    i64 remaining = 0;
    i64 here = 0;
    i64 lowest_target = 0;
    std::endian order = std::endian::little;
    bool writes = false;
    bool knows_remaining = true;
    /// A writer takes comparisons with what it cannot know to come out as the document needs.
    bool assumed = false;
    i64 term = 0;
    assumptions* to_confirm = nullptr;
};

/// Compares `remaining()` with an operand, in a writer that does not know it.
BINDERY_INLINE constexpr bool assume(const surroundings& around, op comparison, i64 operand) {
    if (around.to_confirm) around.to_confirm->add(comparison, around.remaining - operand, around.assumed);
    return around.assumed;
}

BINDERY_INLINE constexpr i64 look_ahead(const surroundings& around, i64 distance, bool in_reading_order) {
    if (around.writes || distance < 0 || distance > around.remaining - 4) return -1;
    const std::byte* const word = around.ahead + distance;
    return in_reading_order || around.order == std::endian::big ? load_as<u32, std::endian::big>(word)
                                                                : load_as<u32, std::endian::little>(word);
}

inline constexpr i64 most_terms = 64;

/// The value of the expression at token `K` of `Record`'s rules.
template <class Record, std::size_t K>
BINDERY_INLINE constexpr i64 evaluate(const i64* slots, const surroundings& around) {
    constexpr const token* node = rules_of<Record>() + K;
    constexpr op code = node->code;
    if constexpr (code == op::constant) {
        return node->value;
    } else if constexpr (is_fact(code)) {
        constexpr int slot = plan_of<Record>.slot_of(*node);
        return slots[slot];
    } else if constexpr (node->span == 1) {
        return code == op::remaining ? around.remaining
               : code == op::here    ? around.here
               : code == op::term    ? around.term
                                     : around.lowest_target;
    } else {
        if constexpr (is_comparison(code)) {
            if constexpr (uses(node, op::peek) || uses(node, op::lowest_target)) {
                if (around.writes) return around.assumed;
            } else if constexpr (bounds_remaining(node)) {
                if (!around.knows_remaining) return assume(around, code, evaluate<Record, K + 2>(slots, around));
            } else if constexpr (uses(node, op::remaining)) {
                if (!around.knows_remaining) return around.assumed;
            }
        }
        constexpr std::size_t second = K + 1 + node[1].span;
        const i64 first = evaluate<Record, K + 1>(slots, around);
        if constexpr (code == op::peek) {
            return look_ahead(around, first, node->value != 0);
        } else if constexpr (second == K + node->span) {
            return operate(code, first, 0);
        } else if constexpr (code == op::both) {
            return first != 0 && evaluate<Record, second>(slots, around) != 0;
        } else if constexpr (code == op::either && uses(node, op::remaining)) {
            return first != 0 || evaluate<Record, second>(slots, around) != 0; // nothing is assumed in vain
        } else if constexpr (code == op::choose) {
            constexpr std::size_t third = second + rules_of<Record>()[second].span;
            return first != 0 ? evaluate<Record, second>(slots, around) : evaluate<Record, third>(slots, around);
        } else if constexpr (code == op::sum) {
            surroundings inner = around;
            i64 total = 0;
            for (inner.term = 0; inner.term < first && inner.term < most_terms; ++inner.term)
                total += evaluate<Record, second>(slots, inner);
            return saturate(total);
        } else {
            return operate(code, first, evaluate<Record, second>(slots, around));
        }
    }
}

} // namespace bindery::detail
