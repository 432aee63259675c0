#pragma once

#include <cstddef>

namespace bindery::test {

/// Counted by the `operator new` of allocations.cpp, in a program that links it.
extern std::size_t allocations;

} // namespace bindery::test
