#pragma once

/// Reading, viewing and writing. The headers for files, messages and JSON are separate, as they need more.

#include <bindery/read.hpp>
#include <bindery/rewrite.hpp>
#include <bindery/write.hpp>
