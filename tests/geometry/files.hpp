// Reading and writing NN files takes long to compile, so one unit does it for all of these tests.
#pragma once

#include <bindery/nn.hpp>

#define BINDERY_EACH_PLATFORM(apply)                                                                                   \
    apply(playstation2) apply(gamecube) apply(xbox) apply(xbox_big_endian) apply(lindbergh)                            \
        apply(playstation_portable) apply(playstation3) apply(xbox360) apply(windows) apply(mobile)

namespace bindery::test {

template <class Profile> using Owned = nn::File<owned, Profile>;
template <class Profile> using Viewed = View<nn::File<viewed<Profile::order>, Profile>>;

template <class Profile> result<Owned<Profile>> read_nn(byte_span bytes);
template <class Profile> result<buffer> write_nn(const Owned<Profile>& file);
result<Viewed<nn::gamecube>> view_gamecube(byte_span bytes);
result<Viewed<nn::mobile>> view_mobile(byte_span bytes);

} // namespace bindery::test
