#include "allocations.hpp"

#include <cstdlib>
#include <new>

std::size_t bindery::test::allocations = 0;

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    ++bindery::test::allocations;
    return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
    void* const memory = operator new(size, std::nothrow);
    if (!memory) std::abort();
    return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
