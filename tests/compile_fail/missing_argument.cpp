// says: no with() or pass() gives this argument
// says: file_version
#include <bindery/bindery.hpp>

using namespace bindery;

struct Swatch {
    argument<u32> file_version;
    u32 colour;
};

template <storage S> struct Palette {
    list<S, Swatch> swatches;

    static constexpr auto rules = layout(field("swatches", prefixed<u32>));
};

int main() { return !read<Palette>({}); }
