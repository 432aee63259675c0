#pragma once

/// The declarations of every Knight Online format. Including only the one that you need compiles faster.

#include <bindery/image/bmp.hpp>
#include <bindery/image/tga.hpp>
#include <bindery/n3/animation.hpp>
#include <bindery/n3/character.hpp>
#include <bindery/n3/effect.hpp>
#include <bindery/n3/interface.hpp>
#include <bindery/n3/light_maps.hpp>
#include <bindery/n3/mesh.hpp>
#include <bindery/n3/shape.hpp>
#include <bindery/n3/skin.hpp>
#include <bindery/n3/sky.hpp>
#include <bindery/n3/stage.hpp>
#include <bindery/n3/table.hpp>
#include <bindery/n3/terrain.hpp>
#include <bindery/n3/texture.hpp>
#include <bindery/n3/world.hpp>
