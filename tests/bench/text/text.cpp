// The NN text form against the C library's conversions of the same numbers.
#include <bench/harness.hpp>
#include <core/formats.hpp>
#include <support/corpus.hpp>
#include <text/text.hpp>

#include <cctype>
#include <cstdio>
#include <cstdlib>

namespace {

using namespace bindery;

/// The number literals of some texts, apart from all else.
struct Numbers {
    struct Value {
        bool is_float;
        double real;
        long long whole;
    };
    std::vector<Value> values;
    std::string spelt; ///< without suffixes, each before a space

    void add(const std::string& text) {
        const auto is_word = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '"'; };
        for (const char* at = text.c_str() + text.find("*/"); *at != '\0';) {
            if (*at != '-' && !std::isdigit(static_cast<unsigned char>(*at))) {
                for (const bool in_word = is_word(*at++); in_word && is_word(*at);) ++at;
                continue;
            }
            char* end = nullptr;
            const double value = std::strtod(at, &end);
            if (end == at) {
                ++at;
                continue;
            }
            values.push_back({*end == 'F', value, *end == 'F' ? 0 : static_cast<long long>(value)});
            spelt.append(at, static_cast<std::size_t>(end - at)).push_back(' ');
            at = end;
        }
    }

    void print() const {
        char room[32];
        for (const Value& each : values)
            bench::keep(each.is_float ? std::snprintf(room, sizeof room, "%.9g", each.real)
                                      : std::snprintf(room, sizeof room, "%lld", each.whole));
    }

    void parse() const {
        char* at = const_cast<char*>(spelt.c_str());
        for (std::size_t i = 0; i < values.size(); ++i) bench::keep(std::strtof(at, &at));
    }
};

void compare(const std::string& kind, std::initializer_list<std::string_view> extensions) {
    const std::string writing = "NN text write, " + kind, parsing = "NN text parse, " + kind;
    if (!bench::wanted(writing) && !bench::wanted(parsing)) return;
    std::vector<tool::Document> documents;
    std::vector<std::string> texts;
    Numbers numbers;
    for (const auto& path : test::corpus_files(extensions)) {
        const auto bytes = test::read_file(path);
        documents.push_back(tool::Document::read(tool::format_of(identify(bytes, "")), bytes));
        numbers.add(texts.emplace_back(tool::to_nn_text(documents.back())));
    }
    if (documents.empty()) return;

    const auto write = [&] {
        for (const tool::Document& each : documents) bench::keep(tool::to_nn_text(each));
    };
    const auto parse = [&] {
        for (std::size_t i = 0; i < texts.size(); ++i) bench::keep(tool::from_nn_text(documents[i].format(), texts[i]));
    };
    bench::compare(writing, write, {{"snprintf", 2, [&] { numbers.print(); }}});
    bench::compare(parsing, parse, {{"strtof", 2, [&] { numbers.parse(); }}});
}

const bench::Group text{[] {
    compare("all", {".xno", ".gno", ".ino", ".xnm", ".gnm", ".inm", ".xnv", ".gnv", ".inv", ".gnd"});
    compare("models", {".xno", ".gno", ".ino"});
    compare("motions", {".xnm", ".gnm", ".inm", ".xnv", ".gnv", ".inv", ".gnd"});
}};

} // namespace
