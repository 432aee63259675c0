// says: the maybe has no condition
// says: author
#include <bindery/bindery.hpp>

using namespace bindery;

template <storage S> struct Palette {
    u32 version;
    maybe<text<S>> author;
};

int main() { return !read<Palette>({}); }
