#pragma once

#include <core/console.hpp>
#include <core/settings.hpp>

namespace bindery::tool {

/// One input and its output.
struct Job {
    std::filesystem::path input;
    std::filesystem::path output;
    /// The input's format if it is one of ours ("dxt", "nn"), and otherwise its extension ("png", "json", "xto").
    std::string from;
    std::string to; ///< the output's extension, in lower case
    const Settings& settings;
    Remarks& remarks; ///< for what is worth telling but stops nothing, such as a missing texture
};

struct Option {
    enum class Takes { nothing, one, many };

    const char* name; ///< with its dashes; the key in `Settings::extra`
    Takes takes;
    const char* help;
};

/// A way between our formats and others. `convert` loads the input, and saves the document as the output.
/// Any function may be null, is called on any thread, and throws `Failure`.
struct Converter {
    /// Whether it serves this pair, with `from` and `to` as in a job. A folder's other files are passed over.
    bool (*handles)(std::string_view from, std::string_view to) = nullptr;
    /// In a folder, false passes over a file whose format alone does not tell that it has nothing to convert.
    bool (*wants)(const Settings& settings, const std::filesystem::path& input, std::string_view to) = nullptr;
    /// Gives the document of an input that is not in a format of ours, or nothing if it is not this converter's.
    std::optional<Document> (*load)(const Job& job, byte_span input) = nullptr;
    /// Changes a document on its way, whatever the pair.
    void (*adjust)(const Job& job, Document& document) = nullptr;
    /// Fills `out`, or returns false if this document and output are not this converter's. If all converters do,
    /// the document is written in its own format, which must be the output's.
    bool (*save)(const Job& job, Document& document, buffer& out) = nullptr;
    std::vector<Option> options{};
};

/// A constant of this type, in any file of the tool, adds its converter.
struct Registration {
    explicit Registration(Converter converter);
};

const std::vector<Converter>& all_converters();

} // namespace bindery::tool
