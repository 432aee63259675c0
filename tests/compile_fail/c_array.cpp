// says: a member is a C array, so use std::array
// matches: report_c_array.*Palette.*colours
#include <bindery/bindery.hpp>

using namespace bindery;

template <storage S> struct Palette {
    derived<u32> version;
    text<S> name;
    maybe<u32> flags;
    u32 colours[16];
    list<S, u8> weights;
    u8 spare[3];

    static constexpr auto rules =
        layout(field("version", equals(1)), field("flags", when(at("name"))), field("weights", prefixed<u32>));
};

int main() { return !read<Palette>({}); }
