#pragma once

#include <core/formats.hpp>

#include <functional>

namespace bindery::test {

/// One kind of input. A fuzzer's input starts with a byte that picks one of its target's subjects.
struct Subject {
    const tool::Format* format;
    /// Empty unless the input shows a fault.
    std::function<std::string(byte_span input)> examine;
    /// The input that a document of the format makes, if it makes one; null if inputs are the format's own files.
    std::function<std::optional<buffer>(tool::Document& document)> input_for{};
};

struct Target {
    std::string_view name;
    std::vector<Subject> subjects;
};

const std::vector<Target>& all_targets();

/// Runs what interprets a document. Empty unless a result is out of its range.
std::string fault_in_geometry(const tool::Document& document);
std::string fault_in_pixels(const tool::Document& document);

} // namespace bindery::test
