#pragma once

#include <bindery/describe.hpp>

/// What printing and parsing must agree on.
namespace bindery::json {

/// Whether JSON leaves a member out while it is empty.
inline bool is_optional(const Member& member) {
    const Type& type = *member.type;
    return type.shape == Shape::nothing || type.shape == Shape::maybe || type.stored_as == StoredAs::pool ||
           (type.shape == Shape::list && member.rule(op::when)) || (type.shape == Shape::array && type.length == 0);
}

inline bool is_bytes(const Type& type) {
    return (type.shape == Shape::list || type.shape == Shape::array) && type.element->is_byte;
}

} // namespace bindery::json
