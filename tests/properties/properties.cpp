// Documents that are made up from the descriptions, for every format and profile. BINDERY_SEEDS sets how many.
#include <core/files.hpp>
#include <core/json_file.hpp>
#include <properties/oracle.hpp>
#include <support/corpus.hpp>

#include <doctest/doctest.h>

namespace bindery::test {
namespace {

using tool::Document;
using tool::Format;

u64 seed_count() {
    const char* const given = std::getenv("BINDERY_SEEDS");
    return given ? std::stoull(given) : 40;
}

std::string fault_in_json(const Document& document) {
    const tool::Settings settings;
    const std::string text(tool::as_text(tool::to_json_file(document, settings.encoding_for(document.format()))));
    try {
        const auto path = first_difference(document.value(), tool::from_json_file(text, settings).value());
        return path ? "JSON changes " + *path : "";
    } catch (const tool::Failure& failure) {
        return std::string("its own JSON is refused: ") + failure.what();
    }
}

/// Changes bytes where the file still reads after it. That gives gaps, shared and moved targets, filled padding and
/// wrong sizes, as other tools do.
Document roughened(const Format& format, buffer bytes, const options& given, Dice& dice) {
    Document document = Document::read(format, bytes, given);
    for (int attempt = 0; attempt < 12 && !bytes.empty(); ++attempt) {
        buffer changed = bytes;
        std::byte& some = changed[dice.below(changed.size())];
        some = static_cast<std::byte>(dice.one_in(2) ? dice.bits() : static_cast<u64>(some) + 4 * dice.below(9) - 16);
        if (std::optional<Document> read = try_to_read(format, changed, given)) {
            CHECK_EQ(fault_in_rewrite(format, read->data(), changed), "");
            document = std::move(*read);
            bytes = std::move(changed);
        }
    }
    return document;
}

/// Returns whether the edited document could be written.
bool check_edit(Document document, Dice& dice) {
    std::string edited;
    for (std::size_t edits = 1 + dice.below(2); edits != 0; --edits) edited.append(edit(document.value(), dice)) += ' ';
    CAPTURE(edited);
    const std::optional<buffer> bytes = try_to_write(document);
    if (bytes) CHECK_EQ(fault_in_reading_back(document, *bytes), "");
    return bytes.has_value();
}

/// `check(document, dice)` returns whether it got as far as a file, which it must for one document in `share`.
template <class Check> void for_generated_documents(u64 share, Check check) {
    for (const Format& format : tool::all_formats()) {
        const std::string label = label_of(format);
        CAPTURE(label);
        u64 written = 0;
        for (u64 seed = 0; seed < seed_count(); ++seed) {
            CAPTURE(seed);
            Dice dice(seed);
            written += check(generate(format, dice), dice);
        }
        CHECK_GE(written, seed_count() / share);
    }
}

TEST_CASE("a generated document is refused, or reads back to its values") {
    for_generated_documents(4, [](const Document& document, Dice&) {
        const std::optional<buffer> bytes = try_to_write(document);
        if (bytes) CHECK_EQ(fault_in_reading_back(document, *bytes), "");
        CHECK_EQ(fault_in_json(document), "");
        return bytes.has_value();
    });
}

TEST_CASE("an edit to a document from an irregular file is refused, or reads back to its values") {
    for_generated_documents(8, [](const Document& document, Dice& dice) {
        const std::optional<buffer> bytes = try_to_write(document);
        const options given = tool::options_of(document);
        if (!bytes || !try_to_read(document.format(), *bytes, given)) return false;
        Document rough = roughened(document.format(), *bytes, given, dice);
        CHECK_EQ(fault_in_json(rough), "");
        return check_edit(std::move(rough), dice);
    });
}

CORPUS_TEST_CASE("an edit to a real file is refused, or reads back to its values") {
    constexpr std::uintmax_t largest = 64 << 10;
    u64 tried = 0;
    u64 written = 0;
    for (const std::filesystem::path& path : corpus_files()) {
        if (std::filesystem::file_size(path) > largest) continue;
        CAPTURE(path);
        const std::vector<std::byte> bytes = read_file(path);
        const Format* const format = tool::Settings().find_format(bytes, path);
        for (u64 seed = 0; format && seed < seed_count() / 10; ++seed, ++tried) {
            CAPTURE(seed);
            Dice dice(seed + bytes.size());
            written += check_edit(Document::read(*format, bytes), dice);
        }
    }
    CHECK_GE(written, tried / 4);
}

} // namespace
} // namespace bindery::test
