#pragma once

#include <bindery/basics.hpp>

#include <random>

namespace bindery::test {

/// Gives the same numbers for a seed with every standard library, which the distributions do not.
class Dice {
public:
    explicit Dice(u64 seed) : engine_(seed) {}

    u64 bits() { return engine_(); }
    std::size_t below(std::size_t limit) { return static_cast<std::size_t>(bits() % limit); }
    bool one_in(std::size_t chances) { return below(chances) == 0; }
    const auto& among(const auto& items) { return items[below(items.size())]; }

private:
    std::mt19937_64 engine_;
};

} // namespace bindery::test
