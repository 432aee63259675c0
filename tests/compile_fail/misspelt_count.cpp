// says: no member has this name
// says: colour_cuont
#include <bindery/bindery.hpp>

using namespace bindery;

template <storage S> struct Palette {
    derived<u32> colour_count;
    list<S, u32> colours;

    static constexpr auto rules = layout(field("colours", counted_by("colour_cuont")));
};

int main() { return !read<Palette>({}); }
