// One unit, because each would compile the interpreters for ten platforms again.
#include "building.hpp"
#include "corpus.hpp"
#include "damage.hpp"
#include "editing.hpp"
#include "motions.hpp"
#include "spelt_chunks.hpp"
#include "spelt_platforms.hpp"
