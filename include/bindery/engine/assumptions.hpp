#pragma once

#include <bindery/engine/operators.hpp>

namespace bindery::detail {

/// How a writer took comparisons with `remaining()` to come out, before it knew where the file would end.
class assumptions {
public:
    /// `margin` is by how much the rest of the buffer passes the other operand.
    void add(op comparison, i64 margin, bool outcome) {
        if (count_ < capacity) made_[count_] = {margin, comparison, outcome};
        ++count_;
    }

    /// Whether all were right, for a file that ends `unused` bytes before its buffer does.
    bool hold(std::size_t unused) const {
        if (count_ > capacity) return false;
        for (const assumption& each : std::span(made_, count_))
            if (operate(each.comparison, each.margin, static_cast<i64>(unused)) != i64{each.outcome}) return false;
        return true;
    }

private:
    static constexpr std::size_t capacity = 16; ///< a document that needs more is measured

    struct assumption {
        i64 margin;
        op comparison;
        bool outcome;
    };

    assumption made_[capacity];
    std::size_t count_ = 0;
};

} // namespace bindery::detail
