#pragma once

#include <bindery/json/builder.hpp>
#include <bindery/json/events.hpp>
#include <bindery/json/printer.hpp>

/// Owned documents to and from JSON, without loss. Link Boost.JSON, or include <boost/json/src.hpp> in one file.
namespace bindery {

inline std::string to_json(const Value& value, const Encoding& encoding = Encoding()) {
    std::string out;
    json::Printer printer([&out](std::size_t, std::size_t size) { return out.resize(size), std::span(out); }, encoding);
    printer.print(value);
    out.resize(printer.size());
    return out;
}

template <class Document> std::string to_json(const Document& document, const Encoding& encoding = Encoding()) {
    return to_json(value_of(document), encoding);
}

/// Gives the path, line and cause of a mistake, or nothing. After a mistake the document is unchanged.
template <class Document>
[[nodiscard]] std::optional<std::string> from_json(std::string_view source, Document& document,
                                                   const Encoding& encoding = Encoding()) {
    Document fresh{};
    json::Builder builder(describe<Document>(), &fresh, encoding);
    json::Complaint complaint = json::listen(source, builder);
    if (!complaint) document = std::move(fresh);
    return complaint;
}

} // namespace bindery
