// says: no member has this name
// says: colors
#include <bindery/bindery.hpp>

using namespace bindery;

template <storage S> struct Palette {
    list<S, u32> colours;

    static constexpr auto rules = layout(field("colors", prefixed<u32>));
};

int main() { return !read<Palette>({}); }
