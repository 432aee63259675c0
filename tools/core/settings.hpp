#pragma once

#include <bindery/encoding.hpp>
#include <core/formats.hpp>

#include <filesystem>
#include <map>

namespace bindery::tool {

/// The options that all verbs share, and those that converters add.
struct Settings {
    std::string profile;  ///< empty unless given
    std::string encoding; ///< empty unless given
    std::filesystem::path root;
    std::map<std::string, i64> parameters;
    /// A converter's options by name, such as "--like". Those that were not given are empty; a flag has one value.
    std::map<std::string, std::vector<std::string>> extra;

    /// `--encoding`, or the default of the format's game. For use on the calling thread.
    const Encoding& encoding_for(const Format& format) const;
    /// The parameters that this format has.
    options options_for(const Format& format) const;

    /// The format of a file, with `--profile` where it applies; null for a file of no known kind.
    const Format* find_format(byte_span first_bytes, const std::filesystem::path& path) const;

    /// Reads a file in a format of ours. Throws `Failure`.
    Document open(const std::filesystem::path& path) const;
    Document open(byte_span bytes, const std::filesystem::path& path) const;

    const std::vector<std::string>& values(const std::string& option) const { return extra.at(option); }
};

/// The parameters that a document was read or made with.
options options_of(const Document& document);

/// The profile that a name stands for: its own, or an NN platform's two letters. Throws `Misuse`.
std::string profile_named(const std::string& name);

/// Decimal, or hex after `0x`. Throws `Misuse`, naming `what`.
i64 number_in(const std::string& word, const std::string& what);

/// Adds `NAME=VALUE`, where the value is a number or an enumerator. Throws `Misuse`.
void add_parameter(Settings& settings, const std::string& assignment);

} // namespace bindery::tool
