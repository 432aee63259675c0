#include <bindery/nn/archive.hpp>
#include <bindery/nn/formats.hpp>
#include <fuzz/view_adder.hpp>

void bindery::test::add_nn_big_endian_views(std::vector<ViewedFormat>& views) {
    const ViewAdder add{views};
    nn::for_each_big_endian_format(add);
    add.operator()<nn::Archive<owned, big_endian>>("amb", "big_endian");
    add.operator()<nn::TextureBlock<owned>>("txb");
}
