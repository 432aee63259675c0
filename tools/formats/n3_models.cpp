#include <bindery/n3/formats.hpp>
#include <formats/adder.hpp>

void bindery::tool::add_n3_models(const FormatAdder& add) { n3::for_each_model_format<owned>(add); }
