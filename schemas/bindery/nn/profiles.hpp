#pragma once

#include <bindery/nn/geometry/directx.hpp>
#include <bindery/nn/geometry/gamecube.hpp>
#include <bindery/nn/geometry/opengl.hpp>
#include <bindery/nn/geometry/playstation.hpp>
#include <bindery/nn/materials/directx.hpp>
#include <bindery/nn/materials/gamecube.hpp>
#include <bindery/nn/materials/opengl.hpp>
#include <bindery/nn/materials/playstation.hpp>
#include <bindery/nn/naming.hpp>
#include <bindery/nn/object.hpp>

namespace bindery::nn {

/// A family is the set of model records that some platforms share. Models depend on it, not on the whole profile.
namespace family {

struct defaults {
    static constexpr bool has_models = true;
    static constexpr bool has_vertex_block = false;
    static constexpr bool sizes_root_by_room = false;
    using Matrix = Mat4;
    using MeshSetExtra = std::array<u32, 0>;
    // The entries of the model's pools, where materials share any.
    using SharedColour = Mark;
    using SharedLogic = Mark;
    template <storage S> using SharedMaps = Mark;
    template <storage S> using PrimitiveList = CommonPrimitiveList<S>;
};

struct directx : defaults {
    static constexpr bool has_vertex_block = true;
    using MeshSetExtra = i32;
    using SharedColour = dx::Colour;
    using SharedLogic = dx::Logic;
    template <storage S> using SharedMaps = TextureMaps<S, dx::TextureMap>;
    template <storage S> using Material = dx::Material<S>;
    template <storage S> using VertexList = dx::VertexList<S>;
    template <storage S> using PrimitiveList = dx::PrimitiveList<S>;
};

struct directx_g2 : directx {
    using SharedColour = ShaderColour;
    using SharedLogic = dx::ShaderLogic;
    template <storage S> using SharedMaps = TextureMaps<S, dx::ShaderMap>;
    template <storage S> using Material = dx::G2Material<S>;
};

struct gamecube : defaults {
    using Matrix = Mat3x4;
    template <storage S> using Material = gx::Material<S>;
    template <storage S> using VertexList = gx::VertexList<S>;
    template <storage S> using PrimitiveList = gx::PrimitiveList<S>;
};

struct opengl_es : defaults {
    using MeshSetExtra = std::array<u32, 3>;
    using SharedColour = ShaderColour;
    template <storage S> using Material = gl::EsMaterial<S>;
    template <storage S> using VertexList = gl::VertexList<S>;
    template <storage S> using PrimitiveList = gl::PrimitiveList<S>;
};

struct opengl : opengl_es {
    using SharedLogic = gl::Logic;
    template <storage S> using SharedMaps = TextureMaps<S, gl::ShaderMap>;
    template <storage S> using Material = gl::Material<S>;
};

struct playstation3 : opengl {
    template <storage S> using VertexList = ps3::VertexList<S>;
    template <storage S> using PrimitiveList = ps3::PrimitiveList<S>;
};

struct playstation2 : defaults {
    static constexpr bool sizes_root_by_room = true;
    using SharedLogic = ps2::PlusLogic;
    template <storage S> using Material = ps2::Material<S>;
    template <storage S> using VertexList = ps2::VertexList<S>;
};

struct psp : defaults {
    template <storage S> using Material = nn::psp::Material<S>;
    template <storage S> using VertexList = nn::psp::VertexList<S>;
};

/// Its models travel as bytes.
struct undescribed {
    static constexpr bool has_models = false;
};

} // namespace family

/// `Id` is one of those in naming.hpp.
template <literal Id, std::endian Order, class Family, u32 Alignment = 16> struct platform {
    static constexpr auto id = Id;
    static constexpr char letter = letter_of(Id.view());
    static constexpr std::endian order = Order;
    static constexpr u32 alignment = Alignment; ///< for new files
    using family = Family;
    /// Replace it in a profile of your own to read more chunks. It may take the arguments `id` and `alignment`.
    template <storage S> using OtherChunk = UnknownChunk<S>;
};

struct playstation2 : platform<"NSIF", std::endian::little, family::playstation2> {};
struct gamecube : platform<"NGIF", std::endian::big, family::gamecube, 32> {};
struct xbox : platform<"NXIF", std::endian::little, family::directx> {};
struct xbox_big_endian : platform<"NYIF", std::endian::big, family::directx> {};
struct lindbergh : platform<"NLIF", std::endian::little, family::opengl> {};
struct playstation_portable : platform<"NUIF", std::endian::little, family::psp> {};
struct playstation3 : platform<"NCIF", std::endian::big, family::playstation3> {};
struct xbox360 : platform<"NEIF", std::endian::big, family::directx_g2> {};
struct windows : platform<"NZIF", std::endian::little, family::directx_g2> {};
struct mobile : platform<"NIIF", std::endian::little, family::opengl_es> {};
struct nintendo_ds : platform<"DSIF", std::endian::little, family::undescribed> {};
/// Phantasy Star Online 2 uses the container for formats of its own.
struct nifl : platform<"NIFL", std::endian::little, family::undescribed> {};

/// `Use<...>` of the profiles whose models are described.
template <template <class...> class Use>
using model_profiles = Use<playstation2, gamecube, xbox, xbox_big_endian, lindbergh, playstation_portable, playstation3,
                           xbox360, windows, mobile>;

} // namespace bindery::nn
