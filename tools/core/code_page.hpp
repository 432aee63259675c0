#pragma once

#include <bindery/encoding.hpp>

namespace bindery::tool {

/// The encoding of this name, for use on the calling thread. It is opened when text outside ASCII first turns up,
/// and throws `Failure` then if iconv knows no such name.
const Encoding& code_page(const std::string& name);

bool is_code_page(const std::string& name);

} // namespace bindery::tool
