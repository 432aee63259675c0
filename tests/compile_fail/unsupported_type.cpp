// says: type cannot be stored
// says: is_opaque
#include <bindery/bindery.hpp>

using namespace bindery;

template <storage S> struct Palette {
    text<S> name;
    bool is_opaque;
};

int main() { return !read<Palette>({}); }
