#include <bindery/n3/formats.hpp>
#include <formats/adder.hpp>

void bindery::tool::add_n3_others(const FormatAdder& add) { n3::for_each_other_format<owned>(add); }
