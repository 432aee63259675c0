#include <core/converter.hpp>
#include <core/files.hpp>
#include <core/json_file.hpp>
#include <verbs/verbs.hpp>

#include <algorithm>
#include <atomic>
#include <set>

namespace bindery::tool {
namespace fs = std::filesystem;
namespace {

/// Whether a file with this extension may hold the format.
bool is_extension_of(const Format& format, const std::string& extension) {
    const Identity named = identify_by_name("." + extension);
    if (named.format.starts_with("amb")) return format.identity.format.starts_with("amb");
    if (!named) return true;
    // PSP files also use the letter of the PlayStation 2.
    if (named == Identity{"nn", "playstation2"} && format.identity.profile == "playstation_portable") return true;
    return *format_of(named).owned_type == *format.owned_type;
}

bool is_handled(std::string_view from, std::string_view to) {
    return std::any_of(all_converters().begin(), all_converters().end(),
                       [&](const Converter& each) { return each.handles && each.handles(from, to); });
}

bool anything_converts_to(std::string_view to) {
    return std::any_of(all_formats().begin(), all_formats().end(),
                       [to](const Format& each) { return is_handled(each.identity.format, to); });
}

std::string kind_of(const Settings& settings, byte_span first_bytes, const fs::path& path) {
    const Format* const format = settings.find_format(first_bytes, path);
    return format ? std::string(format->identity.format) : extension_of(path);
}

Document load(const Job& job, byte_span input) {
    for (const Converter& converter : all_converters())
        if (converter.load)
            if (std::optional<Document> document = converter.load(job, input)) return std::move(*document);
    return job.settings.open(input, job.input);
}

void save(const Job& job, Document& document, buffer& out) {
    for (const Converter& converter : all_converters())
        if (converter.save && converter.save(job, document, out)) return;
    // JSON says what it holds, so any name will do for its output; elsewhere an unknown extension is a slip.
    const bool is_foreign = !identify_by_name("." + job.to) && (job.from != "json" || anything_converts_to(job.to));
    // A file may always keep the name that it came with, as a TGA called .dxt does.
    if (job.to != extension_of(job.input) && (is_foreign || !is_extension_of(document.format(), job.to)))
        throw Failure("a file of the format " + std::string(document.format().identity.format) + " cannot become ." +
                      job.to);
    document.write(out);
    // Readers tell some layouts by their look, which a writer cannot judge, and JSON may state any size.
    if (job.from == "json")
        about("the output would not read back",
              [&] { return Document::read(document.format(), out, options_of(document)); });
}

/// Returns false after a failure, which it puts in the remarks.
bool convert_file(const Settings& settings, const fs::path& input, const fs::path& output, Remarks& remarks) {
    try {
        buffer out;
        {
            const buffer bytes = read_file(input);
            const Job job{input, output, kind_of(settings, bytes, input), extension_of(output), settings, remarks};
            Document document = load(job, bytes);
            for (const Converter& converter : all_converters())
                if (converter.adjust) converter.adjust(job, document);
            save(job, document, out);
        }
        write_file(output, out);
        return true;
    } catch (const std::exception& failure) {
        remarks.complain(input.string() + ": " + failure.what());
        return false;
    }
}

bool is_wanted(const Settings& settings, const std::string& file, const std::string& to) {
    try {
        for (const Converter& converter : all_converters())
            if (converter.wants && !converter.wants(settings, file, to)) return false;
        thread_local buffer bytes;
        const bool is_json = extension_of(file) == "json";
        read_file(file, bytes, [is_json](byte_span) { return is_json; });
        const Format* const format = is_json ? format_in_json_file(as_text(bytes)) : settings.find_format(bytes, file);
        if (!format) return !is_json && is_handled(extension_of(file), to);
        if (is_json && to == "json") return false;
        return is_handled(format->identity.format, to) || (identify_by_name("." + to) && is_extension_of(*format, to));
    } catch (const Failure&) {
        return true; // so that converting it reports the failure
    }
}

struct Pair {
    fs::path input;
    fs::path output;
};

/// The name that two paths share if they may be one file, here or on a disk that ignores letter case.
std::string identity_of(const fs::path& path) {
    std::error_code ignored;
    return lower_case(fs::weakly_canonical(fs::absolute(path), ignored).string());
}

/// An output takes its input's name with the new extension. Where inputs would then share one, they keep their old
/// extension before the new; such a name loses the addition on its way back.
std::vector<Pair> name_outputs(const std::vector<std::string>& inputs, const fs::path& from, const fs::path& into,
                               const std::string& to) {
    std::vector<Pair> pairs;
    std::map<std::string, std::size_t> claims;
    for (const std::string& input : inputs) {
        fs::path output = into / fs::path(input).lexically_relative(from).replace_extension();
        if (extension_of(output) != to) output += "." + to;
        ++claims[lower_case(output.string())];
        pairs.push_back({input, output});
    }
    for (auto& [input, output] : pairs)
        if (claims[lower_case(output.string())] > 1) output.replace_filename(input.filename().string() + "." + to);
    return pairs;
}

int convert_folder(const Settings& settings, const fs::path& from, const fs::path& into, const std::string& to) {
    const Listing listing = list_files({from.string()});
    for (const std::string& problem : listing.problems) complain(problem);
    std::vector<char> wanted(listing.files.size());
    in_parallel(wanted.size(),
                [&](std::size_t index, Remarks&) { wanted[index] = is_wanted(settings, listing.files[index], to); });
    std::vector<std::string> inputs;
    for (std::size_t index = 0; index < wanted.size(); ++index)
        if (wanted[index] != 0) inputs.push_back(listing.files[index]);

    std::vector<Pair> pairs = name_outputs(inputs, from, into, to);
    std::set<std::string> taken;
    for (const std::string& input : inputs) taken.insert(identity_of(input));
    std::atomic<std::size_t> failed = std::erase_if(pairs, [&taken](const Pair& pair) {
        if (taken.insert(identity_of(pair.output)).second) return false;
        complain(pair.input.string() + ": " + pair.output.string() + " is an input, or the output of another file");
        return true;
    });
    in_parallel(pairs.size(), [&](std::size_t index, Remarks& remarks) {
        failed += !convert_file(settings, pairs[index].input, pairs[index].output, remarks);
    });

    print(std::to_string(inputs.size() - failed) + " converted, " + std::to_string(failed) + " failed, " +
          std::to_string(listing.files.size() - inputs.size()) + " skipped\n");
    return failed != 0 || !listing.problems.empty();
}

} // namespace

int convert(const Settings& settings, const std::string& input, const std::string& output, const std::string& to) {
    guard_writes();
    std::error_code ignored;
    const std::string extension = lower_case(to.starts_with('.') ? to.substr(1) : to);
    if (fs::is_directory(input, ignored)) {
        if (extension.empty()) throw Misuse("converting a folder needs --to EXT");
        if (!identify_by_name("." + extension) && !anything_converts_to(extension))
            throw Misuse("nothing converts to ." + extension);
        return convert_folder(settings, input, output, extension);
    }
    if (!to.empty()) throw Misuse("--to is for folders; a file's output is named in full");
    if (fs::equivalent(input, output, ignored)) throw Misuse("the output would replace the input");
    bool converted = false;
    in_parallel(1, [&](std::size_t, Remarks& remarks) { converted = convert_file(settings, input, output, remarks); });
    return converted ? 0 : 1;
}

} // namespace bindery::tool
