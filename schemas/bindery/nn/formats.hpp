#pragma once

#include <bindery/nn/archive.hpp>
#include <bindery/nn/file.hpp>

/// The NN formats by the names that `identify` gives, as owned documents.
/// `visit.template operator()<Document>(format, profile)` is called for each.
namespace bindery::nn {

template <class Visit> constexpr void for_each_little_endian_format(Visit&& visit) {
    visit.template operator()<File<owned, xbox>>("nn", "xbox");
    visit.template operator()<File<owned, windows>>("nn", "windows");
    visit.template operator()<File<owned, mobile>>("nn", "mobile");
    visit.template operator()<File<owned, lindbergh>>("nn", "lindbergh");
    visit.template operator()<File<owned, playstation2>>("nn", "playstation2");
    visit.template operator()<File<owned, playstation_portable>>("nn", "playstation_portable");
    visit.template operator()<File<owned, nintendo_ds>>("nn", "nintendo_ds");
    visit.template operator()<File<owned, nifl>>("nn", "nifl");
    visit.template operator()<Project<owned, xbox>>("nn_project", "xbox");
    visit.template operator()<Archive<owned, little_endian>>("amb", "little_endian");
    visit.template operator()<PhoneArchive<owned>>("amb_phone");
}

template <class Visit> constexpr void for_each_big_endian_format(Visit&& visit) {
    visit.template operator()<File<owned, gamecube>>("nn", "gamecube");
    visit.template operator()<File<owned, xbox_big_endian>>("nn", "xbox_big_endian");
    visit.template operator()<File<owned, xbox360>>("nn", "xbox360");
    visit.template operator()<File<owned, playstation3>>("nn", "playstation3");
    visit.template operator()<Project<owned, xbox_big_endian>>("nn_project", "xbox_big_endian");
    visit.template operator()<Archive<owned, big_endian>>("amb", "big_endian");
    visit.template operator()<TextureBlock<owned>>("txb");
}

} // namespace bindery::nn
