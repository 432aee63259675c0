#pragma once

#include <core/settings.hpp>

/// A document's JSON as a file: a header that says what it is, and the document.
namespace bindery::tool {

/// Throws `Failure`.
buffer to_json_file(const Document& document, const Encoding& encoding);

/// Throws `Failure`.
Document from_json_file(std::string_view source, const Settings& settings);

/// The format that a JSON file names; null if it is no JSON file of ours.
const Format* format_in_json_file(std::string_view source);

/// One value on one line, cut short if it is long.
std::string brief_json(const Value& value, const Encoding& encoding);

/// A JSON string. Bytes that are not UTF-8 become `\xNN` in it.
std::string json_string(std::string_view text);

} // namespace bindery::tool
