#include <bindery/nn/formats.hpp>
#include <fuzz/view_adder.hpp>

void bindery::test::add_nn_little_endian_views(std::vector<ViewedFormat>& views) {
    nn::for_each_little_endian_format(ViewAdder{views});
}
