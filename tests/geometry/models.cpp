// One unit, because each would compile the interpreters for ten platforms again.
#include "building.hpp"
#include "corpus.hpp"
#include "damage.hpp"
#include "editing.hpp"
#include "motions.hpp"
#include "spelt_chunks.hpp"
#include "spelt_platforms.hpp"

#include <cstdlib>
#include <new>

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    ++bindery::test::allocations;
    return std::malloc(size);
}
void* operator new(std::size_t size) {
    if (void* const memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
