#pragma once

#include <core/formats.hpp>

/// The text form of a document whose format is one of the NN platforms. Both throw `Failure`.
namespace bindery::tool {

std::string to_nn_text(const Document& document);
Document from_nn_text(const Format& format, std::string_view text);

} // namespace bindery::tool
