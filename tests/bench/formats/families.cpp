// Every family through the tool's table of formats: reading, writing, JSON and memory.
#include "samples.hpp"

#include <bindery/n3/table.hpp>
#include <bindery/trace.hpp>
#include <core/files.hpp>
#include <core/json_file.hpp>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include <malloc.h>

#include <cstdio>

namespace bindery::bench {
namespace {

using tool::Document;
using tool::Format;

/// A loader that calls `fread` for each field, and allocates each array and string, as the games do. It replays the
/// fields that a trace found, so it even saves the work of deciding what comes next, and of deciphering.
class FieldByField final : public Tracer {
public:
    FieldByField(const Format& format, FileSet& set)
        : file_(fmemopen(set.bytes.data(), set.bytes.size(), "rb"), std::fclose) {
        static buffer scratch(FileSet::large);
        for (const byte_span bytes : set.files) {
            require(!format.trace(bytes, *this, {.scratch = scratch}), "a trace");
            fields_.push_back(0);
        }
    }

    void run(const Run& values) override {
        const auto size = static_cast<i32>(values.count * values.type.stored_size);
        const bool is_allocated = values.role == Role::elements || values.role == Role::text ||
                                  values.role == Role::opaque || size > largest_field;
        if (size != 0) fields_.push_back(is_allocated ? -size : size);
    }

    std::size_t calls() const { return fields_.size(); }

    void load() {
        std::rewind(file_.get());
        std::byte field[largest_field];
        for (const i32 size : fields_) {
            if (size == 0)
                arrays_.clear();
            else if (size > 0)
                keep(std::fread(field, static_cast<std::size_t>(size), 1, file_.get()));
            else
                keep(std::fread(arrays_.emplace_back(new std::byte[static_cast<std::size_t>(-size)]).get(),
                                static_cast<std::size_t>(-size), 1, file_.get()));
        }
    }

private:
    static constexpr i32 largest_field = 512;

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
    std::vector<i32> fields_; ///< sizes; negative if allocated, and 0 at the end of a file
    std::vector<std::unique_ptr<std::byte[]>> arrays_;
};

std::size_t heap_in_use() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

void weigh(const Sample& sample) {
    constexpr std::size_t least = 1024;
    // Enough copies that the allocator's caches of freed blocks do not count.
    const FileSet set(sample.files, FileSet::large / 4);
    std::vector<Document> documents;
    documents.reserve(set.files.size());
    std::size_t stored = 0;
    const std::size_t before = heap_in_use();
    for (const byte_span file : set.files)
        if (file.size() >= least) stored += file.size(), documents.push_back(Document::read(*sample.format, file));
    if (stored != 0)
        report(sample.row("memory"), "file size",
               static_cast<double>(stored) / static_cast<double>(heap_in_use() - before),
               sample.family.starts_with("n3cskin") ? 1.0 / 3 : 0.5);
}

/// Enciphering is serial, and has a row of its own.
void time_deciphered_writes(const Sample& sample, const FileSet& set, const Work& reading) {
    std::vector<n3::TableContent<owned>> tables;
    for (const byte_span file : set.files) {
        tables.push_back(read<n3::Table>(file)->content.plain);
        tables.back().prefix.reset();
    }
    buffer out;
    compare(sample.row("write"), each_of(tables, [&out](const auto& table) { return write(table, out); }),
            {{"its read", 0.7, reading}}, set.rounds());
}

void time_binary(const Sample& sample) {
    const Format& format = *sample.format;
    FileSet set = sample.repeated();
    const Work reading = set.each([&format](byte_span file) { return Document::read(format, file); });
    FieldByField loader(format, set);
    const bool is_whole = sample.size.empty();
    const double by_field = !is_whole ? 2 : sample.family == "tbl" ? 12 : sample.family == "n3cskins" ? 5 : 2;
    const std::vector<double> seconds = race({reading, [&] { loader.load(); }, set.copying()}, set.rounds());
    const double against_fields = seconds[1] / seconds[0], against_copy = seconds[2] / seconds[0];
    // Where bulk arrays dominate, either target will do. Meshes and skeletons as a whole answer to both; see n3.cpp.
    constexpr std::size_t bulk_field = 256;
    constexpr double by_copy = 0.6;
    const bool is_bulk = set.bytes.size() >= bulk_field * loader.calls() &&
                         !(is_whole && (sample.family == "n3pmesh" || sample.family == "n3joint"));
    if (is_bulk && against_copy / by_copy > against_fields / by_field)
        report(sample.row("read"), "memcpy", against_copy, by_copy);
    else
        report(sample.row("read"), "fread a field", against_fields, by_field);

    if (sample.family == "tbl") return time_deciphered_writes(sample, set, reading);
    std::vector<Document> documents;
    for (const byte_span file : set.files) documents.push_back(Document::read(format, file));
    buffer out;
    compare(sample.row("write"),
            each_of(documents, [&out](const Document& document) { return document.write(out), out.size(); }),
            {{"its read", 0.7, reading}}, set.rounds());
}

void time_json(const Sample& sample) {
    const std::size_t enough = sample.size.empty() ? 1 << 20 : FileSet::small;
    const tool::Settings settings;
    const Encoding& encoding = settings.encoding_for(*sample.format);
    std::vector<Document> documents;
    std::vector<std::string> texts;
    std::vector<boost::json::value> trees;
    for (std::size_t size = 0, i = 0; size < enough; size += texts.back().size(), ++i) {
        documents.push_back(Document::read(*sample.format, sample.files[i % sample.files.size()]));
        texts.emplace_back(tool::as_text(tool::to_json_file(documents.back(), encoding)));
    }
    // Only precise parsing gives back a float's bits.
    boost::json::parse_options how;
    how.max_depth = 1024;
    how.numbers = boost::json::number_precision::precise;
    const auto parse = [&how](const std::string& text) { return boost::json::parse(text, {}, how); };
    for (const std::string& text : texts) trees.push_back(parse(text));
    compare(
        sample.row("to JSON"),
        each_of(documents, [&](const Document& document) { return tool::to_json_file(document, encoding); }),
        {{"Boost.JSON tree", 2,
          each_of(trees,
                  [](const boost::json::value& tree) { return boost::json::serialize(boost::json::value(tree)); })}},
        5);
    compare(sample.row("from JSON"),
            each_of(texts, [&](const std::string& text) { return tool::from_json_file(text, settings); }),
            {{"Boost.JSON tree", 0.8, each_of(texts, parse)}}, 5);
}

const Group families{[] {
    for (const Sample& sample : all_samples()) {
        if (sample.size.empty() && wanted(sample.row("memory"))) weigh(sample);
        if (wanted(sample.row("read")) || wanted(sample.row("write"))) time_binary(sample);
        if (wanted(sample.row("to JSON")) || wanted(sample.row("from JSON"))) time_json(sample);
    }
}};

} // namespace
} // namespace bindery::bench
