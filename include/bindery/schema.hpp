#pragma once

/// What a declaration needs. Pointers, layers and tables have headers of their own:
/// <bindery/pointers.hpp>, <bindery/members/layer.hpp> and <bindery/members/table.hpp>.

#include <bindery/members/bit_fields.hpp>
#include <bindery/members/choice.hpp>
#include <bindery/members/filler.hpp>
#include <bindery/members/numbers.hpp>
#include <bindery/members/text.hpp>

namespace bindery {

/// Names the enumerators of an enum that has some outside 0 to 31, for JSON and the tools. Declare, beside the enum:
/// `enumerators<Kind::a, Kind::b> names_of(Kind);`
template <auto... Values> struct enumerators {};

} // namespace bindery
