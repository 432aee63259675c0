#include <bindery/nn/formats.hpp>
#include <formats/adder.hpp>

void bindery::tool::add_nn_big_endian(const FormatAdder& add) { nn::for_each_big_endian_format(add); }
