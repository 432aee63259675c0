#pragma once

#include <bindery/image/dds.hpp>
#include <bindery/n3.hpp>

/// The N3 formats by the names that `identify` gives. `visit.template operator()<Document>(name)` is called for each.
namespace bindery::n3 {

template <storage S, class Visit> constexpr void for_each_model_format(Visit&& visit) {
    visit.template operator()<ProgressiveMesh<S>>("n3pmesh");
    visit.template operator()<Mesh<S>>("n3mesh");
    visit.template operator()<CollisionMesh<S>>("n3vmesh");
    visit.template operator()<Skin<S>>("n3cskin");
    visit.template operator()<Skins<S>>("n3cskins");
    visit.template operator()<Part<S>>("n3cpart");
    visit.template operator()<Plug<S>>("n3cplug");
    visit.template operator()<Shape<S>>("n3shape");
    visit.template operator()<Character<S>>("n3chr");
    visit.template operator()<Skeleton<S>>("n3joint");
    visit.template operator()<Clips<S>>("n3anim");
    visit.template operator()<Sky<S>>("n3sky");
    visit.template operator()<Camera<S>>("n3camera");
    visit.template operator()<Light<S>>("n3light");
    visit.template operator()<Stage<S>>("n3scene");
}

template <storage S, class Visit> constexpr void for_each_other_format(Visit&& visit) {
    visit.template operator()<Texture<S>>("dxt");
    visit.template operator()<Textures<S>>("gtt");
    visit.template operator()<Textures<S>>("tct");
    visit.template operator()<LightMaps<S>>("tlt");
    visit.template operator()<Table<S>>("tbl");
    visit.template operator()<Effect<S>>("fxb");
    visit.template operator()<EffectPlug<S>>("n3fxplug");
    visit.template operator()<Terrain<S>>("gtd");
    visit.template operator()<ZoneObjects<S>>("opd");
    visit.template operator()<ServerMap<S>>("smd");
    visit.template operator()<Interface<S>>("uif");
    visit.template operator()<image::Bmp<S>>("bmp");
    visit.template operator()<image::Tga<S>>("tga");
    visit.template operator()<image::Dds<S>>("dds");
}

template <storage S, class Visit> constexpr void for_each_format(Visit&& visit) {
    for_each_model_format<S>(visit);
    for_each_other_format<S>(visit);
}

} // namespace bindery::n3
