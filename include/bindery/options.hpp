#pragma once

#include <bindery/basics.hpp>

namespace bindery {

class arena;

/// The caller's value for a parameter that the file does not store.
struct setting {
    const char* name = nullptr;
    i64 value = 0;
};

inline constexpr std::size_t max_file_size = 0x7FFFFFFF;
inline constexpr u32 default_max_depth = 256;
/// Records may be visited more than once through pointers, up to this multiple of the file's size.
inline constexpr i64 max_work_factor = 16;

struct options {
    static constexpr std::size_t max_parameters = 6;

    /// Parameters that are left out are inferred.
    setting parameters[max_parameters]{};
    /// Owned storage comes from here, not from the heap. It must outlive the document.
    bindery::arena* arena = nullptr;
    /// Where a view deciphers: as long as the file, and alive as long as the view.
    std::span<std::byte> scratch{};
    u32 max_depth = default_max_depth;
};

inline constexpr options default_options{};

} // namespace bindery
