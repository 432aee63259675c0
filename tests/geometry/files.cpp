#include "files.hpp"

namespace bindery::test {

template <class Profile> result<Owned<Profile>> read_nn(byte_span bytes) { return read<nn::File, Profile>(bytes); }
template <class Profile> result<buffer> write_nn(const Owned<Profile>& file) { return write(file); }
result<Viewed<nn::gamecube>> view_gamecube(byte_span bytes) { return view<nn::File, nn::gamecube>(bytes); }
result<Viewed<nn::mobile>> view_mobile(byte_span bytes) { return view<nn::File, nn::mobile>(bytes); }

#define INSTANTIATE(platform)                                                                                          \
    template result<Owned<nn::platform>> read_nn(byte_span);                                                           \
    template result<buffer> write_nn(const Owned<nn::platform>&);
BINDERY_EACH_PLATFORM(INSTANTIATE)

} // namespace bindery::test
