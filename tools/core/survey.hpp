#pragma once

#include <bindery/describe/type.hpp>

#include <functional>
#include <string>

/// Questions about a document of any format, answered from its description.
namespace bindery::tool {

/// The bytes that no rule or decoder explains.
std::size_t count_opaque(const Value& document);

/// The text of either kind of text member.
std::string_view text_of(const Value& text);

/// Calls `visit(path, value)` for each part, parents first.
/// It goes below a part if `visit` returns true.
void for_each_part(const Value& document, const std::function<bool(const std::string& path, const Value&)>& visit);

/// Calls `visit(path, stored_text)` for each text that names another file.
void for_each_reference(const Value& document,
                        const std::function<void(const std::string& path, std::string_view)>& visit);

} // namespace bindery::tool
