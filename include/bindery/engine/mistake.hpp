#pragma once

#include <bindery/basics.hpp>

/// Stops the compile of a bad schema, in ways that make compilers print the mistake and the member.
namespace bindery::detail {

template <class Record, literal What, literal Member> constexpr void report_mistake() {
    static_assert(sizeof(Record) == 0, "bindery: bad schema; the struct, the mistake and the member are named nearby");
}

// Clang 14 prints text in a template argument as numbers, but spells out the arguments of a failed call if they point
// to a string literal or to a member.
void see_the_arguments_of_the_next_call();
constexpr bool schema_mistake(const char* what, const void* member) {
    if (what || member) see_the_arguments_of_the_next_call();
    return true;
}
template <class Call> constexpr void spell_out(Call) { static_assert(Call{}()); }

template <class T> inline T the_struct{};

} // namespace bindery::detail
