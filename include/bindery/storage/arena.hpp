#pragma once

#include <bindery/basics.hpp>

#include <new>

namespace bindery {

/// Memory for owned documents that is given back all at once. Destroy the documents first.
/// A list that grows after reading moves to the heap, and so does a copy.
class arena {
public:
    arena() = default;
    /// Uses the caller's buffer first, and the heap only when that is full.
    explicit arena(std::span<std::byte> buffer) : first_(buffer) { reset(); }
    arena(const arena&) = delete;
    arena& operator=(const arena&) = delete;
    ~arena() { release(chunks_); }

    void* allocate(std::size_t bytes) {
        bytes = (bytes + alignment - 1) & ~(alignment - 1);
        if (bytes > left_) grow(bytes);
        std::byte* const memory = next_;
        next_ += bytes;
        left_ -= bytes;
        return memory;
    }

    /// Starts again, keeping the largest chunk for the next document.
    void reset() {
        if (!chunks_) return use(first_);
        release(chunks_->older);
        chunks_->older = nullptr;
        use({reinterpret_cast<std::byte*>(chunks_ + 1), chunks_->size});
    }

private:
    static constexpr std::size_t alignment = 8;
    static constexpr std::size_t least_chunk = 16384;

    struct chunk {
        chunk* older;
        std::size_t size;
    };

    void use(std::span<std::byte> memory) {
        const std::size_t skipped = (0 - reinterpret_cast<std::uintptr_t>(memory.data())) % alignment;
        left_ = memory.size() > skipped ? memory.size() - skipped : 0;
        next_ = left_ ? memory.data() + skipped : nullptr;
    }

    BINDERY_COLD void grow(std::size_t bytes) {
        const std::size_t size = bytes + (chunks_ ? chunks_->size : least_chunk);
        chunks_ = new (::operator new(sizeof(chunk) + size)) chunk{chunks_, size};
        use({reinterpret_cast<std::byte*>(chunks_ + 1), size});
    }

    static void release(chunk* newest) {
        while (newest) {
            chunk* const older = newest->older;
            ::operator delete(newest);
            newest = older;
        }
    }

    std::span<std::byte> first_;
    chunk* chunks_ = nullptr;
    std::byte* next_ = nullptr;
    std::size_t left_ = 0;
};

} // namespace bindery
