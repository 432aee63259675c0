#include <bindery/n3/formats.hpp>
#include <fuzz/view_adder.hpp>

void bindery::test::add_n3_views(std::vector<ViewedFormat>& views) { n3::for_each_format<owned>(ViewAdder{views}); }
