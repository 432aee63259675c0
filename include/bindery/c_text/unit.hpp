#pragma once

#include <bindery/c_text/types.hpp>

namespace bindery::ctext {

/// A variable, or a string literal, which has no type.
struct Definition {
    std::string_view name;
    const char* where; ///< its definition in the text, or else its first mention
    const CType* type = nullptr;
    std::string_view type_name{};
    bool is_defined = false;
    u32 offset = 0;
    u32 size = 0;
    u32 first_reference = 0;
    u32 reference_count = 0;
};

/// A pointer that is not null.
struct Reference {
    u32 place; ///< in the unit's data
    u32 definition;
    u32 offset;    ///< into that definition
    bool is_slice; ///< written with `&`, so it need not mean all the rest of the array
    const char* where;
};

/// A parsed text. It points into that text.
struct Unit {
    Types types;
    std::vector<Definition> definitions{};
    std::vector<Reference> references{}; ///< by place
    std::vector<std::byte> data{};       ///< in stored form, with zeros for pointers
    std::string strings{};

    byte_span bytes_of(const Definition& each) const {
        return (each.type ? byte_span(data) : std::as_bytes(std::span(strings))).subspan(each.offset, each.size);
    }
    std::span<const Reference> references_in(const Definition& each) const {
        return std::span(references).subspan(each.first_reference, each.reference_count);
    }
    const Reference* reference_at(const Definition& holder, u32 offset) const {
        const auto all = references_in(holder);
        const auto found = std::partition_point(all.begin(), all.end(),
                                                [&](auto& each) { return each.place < holder.offset + offset; });
        return found != all.end() && found->place == holder.offset + offset ? &*found : nullptr;
    }
};

} // namespace bindery::ctext
