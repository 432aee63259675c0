#pragma once

/// The declarations of SEGA's NN files. Only the profiles that a program names are instantiated.

#include <bindery/nn/chunks.hpp>
#include <bindery/nn/file.hpp>
