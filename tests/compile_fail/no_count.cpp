// says: the list has no count
// says: colours
#include <bindery/bindery.hpp>

using namespace bindery;

template <storage S> struct Palette {
    u32 version;
    list<S, u32> colours;
};

int main() { return !read<Palette>({}); }
