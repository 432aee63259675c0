#include <bindery/nn/formats.hpp>
#include <formats/adder.hpp>

void bindery::tool::add_nn_little_endian(const FormatAdder& add) { nn::for_each_little_endian_format(add); }
