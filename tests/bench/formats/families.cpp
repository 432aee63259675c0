// Every family through the tool's table of formats: reading, writing, JSON and memory.
#include "file_set.hpp"

#include <bindery/trace.hpp>
#include <core/json_file.hpp>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include <malloc.h>

#include <cstdio>
#include <map>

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
        buffer scratch(FileSet::large);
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

void weigh(const std::string& name, const Format& format, const std::vector<std::vector<std::byte>>& files) {
    constexpr std::size_t least = 1024;
    // Enough copies that the allocator's caches of freed blocks do not count.
    const FileSet set(files, FileSet::large / 4);
    std::vector<Document> documents;
    documents.reserve(set.files.size());
    std::size_t stored = 0;
    const std::size_t before = heap_in_use();
    for (const byte_span file : set.files)
        if (file.size() >= least) stored += file.size(), documents.push_back(Document::read(format, file));
    if (stored != 0)
        report(name + " memory", "file size", static_cast<double>(stored) / static_cast<double>(heap_in_use() - before),
               name.starts_with("n3cskin") ? 1.0 / 3 : 0.5);
}

void time_binary(const std::string& name, const Format& format, const std::vector<std::vector<std::byte>>& files) {
    FileSet set(files);
    const Work reading = set.each([&format](byte_span file) { return Document::read(format, file); });
    FieldByField loader(format, set);
    const double by_field = name == "tbl" ? 12 : name == "n3cskins" ? 5 : 2;
    // Where bulk arrays dominate, memcpy is the measure.
    const bool is_bulk = name == "dxt" || name == "gtt" || name == "tct" || name == "tlt" || name == "gtd" ||
                         name == "bmp" || name == "tga";
    compare(name + " read", reading,
            {is_bulk ? Baseline{"memcpy", 0.6, set.copying()}
                     : Baseline{"fread a field", by_field, [&] { loader.load(); }}});

    if (name == "tbl") return; // enciphering is serial, and has a row of its own
    std::vector<Document> documents;
    for (const byte_span file : set.files) documents.push_back(Document::read(format, file));
    buffer out;
    compare(name + " write",
            each_of(documents, [&out](const Document& document) { return document.write(out), out.size(); }),
            {{"its read", 0.7, reading}});
}

void time_json(const std::string& name, const Format& format, const std::vector<std::vector<std::byte>>& files) {
    constexpr std::size_t enough = 1 << 20;
    const tool::Settings settings;
    const Encoding& encoding = settings.encoding_for(format);
    std::vector<Document> documents;
    std::vector<std::string> texts;
    std::vector<boost::json::value> trees;
    for (std::size_t size = 0, i = 0; size < enough; size += texts.back().size(), ++i) {
        documents.push_back(Document::read(format, files[i % files.size()]));
        texts.push_back(tool::to_json_file(documents.back(), encoding));
    }
    // Only precise parsing gives back a float's bits.
    boost::json::parse_options how;
    how.max_depth = 1024;
    how.numbers = boost::json::number_precision::precise;
    const auto parse = [&how](const std::string& text) { return boost::json::parse(text, {}, how); };
    for (const std::string& text : texts) trees.push_back(parse(text));
    compare(
        name + " to JSON",
        each_of(documents, [&](const Document& document) { return tool::to_json_file(document, encoding); }),
        {{"Boost.JSON tree", 2,
          each_of(trees,
                  [](const boost::json::value& tree) { return boost::json::serialize(boost::json::value(tree)); })}},
        5);
    compare(name + " from JSON",
            each_of(texts, [&](const std::string& text) { return tool::from_json_file(text, settings); }),
            {{"Boost.JSON tree", 0.8, each_of(texts, parse)}}, 5);
}

const Group families{[] {
    std::map<std::string, std::pair<const Format*, std::vector<std::vector<std::byte>>>> by_name;
    for (const auto& path : test::corpus_files()) {
        auto bytes = test::read_file(path);
        const Identity identity = identify(bytes, path.filename().string());
        if (!identity || identity != identify_by_name(path.filename().string()) || identity.format.starts_with("amb"))
            continue;
        auto& [format, files] =
            by_name[identity.profile.empty() ? std::string(identity.format) : "nn " + std::string(identity.profile)];
        if (identity.format == "nn_project") continue;
        format = &tool::format_of(identity);
        files.push_back(std::move(bytes));
    }
    for (const auto& [name, family] : by_name) {
        const auto& [format, files] = family;
        if (files.empty()) continue;
        if (wanted(name + " memory")) weigh(name, *format, files);
        if (wanted(name + " read") || wanted(name + " write")) time_binary(name, *format, files);
        if (wanted(name + " to JSON") || wanted(name + " from JSON")) time_json(name, *format, files);
    }
}};

} // namespace
} // namespace bindery::bench
