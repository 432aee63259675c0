#include <bindery/nn/archive.hpp>
#include <bindery/nn/formats.hpp>
#include <formats/adder.hpp>

void bindery::tool::add_nn_big_endian(const FormatAdder& add) {
    nn::for_each_big_endian_format(add);
    add.operator()<nn::Archive<owned, big_endian>>("amb", "big_endian");
    add.operator()<nn::TextureBlock<owned>>("txb");
}
