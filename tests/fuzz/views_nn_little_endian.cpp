#include <bindery/nn/archive.hpp>
#include <bindery/nn/formats.hpp>
#include <fuzz/view_adder.hpp>

void bindery::test::add_nn_little_endian_views(std::vector<ViewedFormat>& views) {
    const ViewAdder add{views};
    nn::for_each_little_endian_format(add);
    add.operator()<nn::Archive<owned, little_endian>>("amb", "little_endian");
    add.operator()<nn::PhoneArchive<owned>>("amb_phone");
}
