#pragma once

#include <bindery/engine/plain.hpp>

/// The arithmetic of expressions, which saturates where C++ would overflow.
namespace bindery::detail {

constexpr i64 saturate(i64 number) { return number > huge ? huge : number < -huge ? -huge : number; }

BINDERY_COLD constexpr i64 multiply_large(i64 a, i64 b) {
    // No division, which a 32-bit processor would need a library for.
    const auto width = [](i64 number) { return std::bit_width(static_cast<u64>(number < 0 ? -number : number)); };
    if (width(a) + width(b) < 64) return saturate(a * b);
    return (a < 0) == (b < 0) ? huge : -huge;
}

BINDERY_INLINE constexpr i64 multiply(i64 a, i64 b) {
    return a == static_cast<i32>(a) && b == static_cast<i32>(b) ? saturate(a * b) : multiply_large(a, b);
}

/// What each operator of one or two operands means. With a constant `code`, this folds to the one operation.
BINDERY_INLINE constexpr i64 operate(op code, i64 a, i64 b) {
    switch (code) {
    case op::add: return a + b;
    case op::subtract: return a - b;
    case op::multiply: return multiply(a, b);
    case op::divide: return b == 0 ? 0 : a / b;
    case op::modulo: return b == 0 ? 0 : a % b;
    case op::bit_and: return a & b;
    case op::bit_or: return a | b;
    case op::shift_left: return multiply(a, b < 0 ? 0 : b > 54 ? huge : i64{1} << b);
    case op::shift_right: return a >> (b < 0 || b > 63 ? 63 : b);
    case op::equal: return a == b;
    case op::unequal: return a != b;
    case op::less: return a < b;
    case op::less_equal: return a <= b;
    case op::greater: return a > b;
    case op::greater_equal: return a >= b;
    case op::both: return a != 0 && b != 0;
    case op::either: return a != 0 || b != 0;
    case op::negate: return a == 0;
    case op::smaller: return a < b ? a : b;
    case op::larger: return a < b ? b : a;
    case op::bit_count: return std::popcount(static_cast<u64>(a));
    case op::floor_log2: return a <= 0 ? 0 : 63 - std::countl_zero(static_cast<u64>(a));
    default: return 0;
    }
}

} // namespace bindery::detail
