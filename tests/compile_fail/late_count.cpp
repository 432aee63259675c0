// says: the member comes after a rule that needs its value
// says: colour_count
#include <bindery/bindery.hpp>

using namespace bindery;

template <storage S> struct Palette {
    list<S, u32> colours;
    derived<u32> colour_count;

    static constexpr auto rules = layout(field("colours", counted_by("colour_count")));
};

int main() { return !read<Palette>({}); }
