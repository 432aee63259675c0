#include <archives/entries.hpp>
#include <core/console.hpp>
#include <core/files.hpp>
#include <core/json_file.hpp>
#include <core/survey.hpp>
#include <verbs/verbs.hpp>

#include <algorithm>
#include <array>
#include <atomic>

namespace bindery::tool {
namespace {

enum class Status { exact, differs, error, skipped };
constexpr std::array status_names{"exact", "differs", "error", "skipped"};

struct Verdict {
    std::string path;
    const Format* format = nullptr;
    Status status = Status::skipped;
    std::uintmax_t bytes = 0;
    std::size_t opaque_bytes = 0;
    std::size_t members = 0; ///< those of an archive that were verified
    std::string error{};
};

class Verifier {
public:
    Verifier(const Settings& settings, bool as_json) : settings_(settings), as_json_(as_json) {}

    void verify_file(const std::string& path, Remarks& remarks) {
        thread_local buffer bytes;
        thread_local arena memory;
        Verdict verdict{path};
        try {
            verdict.bytes =
                read_file(path, bytes, [&](byte_span first) { return settings_.find_format(first, path) != nullptr; });
            verdict.format = settings_.find_format(bytes, path);
            if (verdict.format) {
                InflationBudget budget(bytes.size());
                memory.reset();
                verify(verdict, *verdict.format, bytes, &memory, budget, 0);
                verdict.status = Status::exact;
            }
        } catch (const std::exception& failure) {
            if (verdict.status != Status::differs) verdict.status = Status::error;
            verdict.error = failure.what();
        }
        report(verdict, remarks);
    }

    std::string summary() const {
        std::string line;
        for (std::size_t i = 0; i < counts_.size(); ++i)
            line += (i == 0 ? "" : ", ") + std::to_string(counts_[i]) + " " + status_names[i];
        return line;
    }

    bool is_all_well() const {
        return counts_[std::size_t(Status::differs)] == 0 && counts_[std::size_t(Status::error)] == 0;
    }

private:
    /// An archive's verdict covers its members: it takes their opaque bytes, and the first one's fault.
    void verify(Verdict& verdict, const Format& format, byte_span bytes, arena* memory, InflationBudget& budget,
                std::size_t depth) const {
        thread_local buffer rebuilt;
        options given = settings_.options_for(format);
        given.arena = memory;
        const Document document = Document::read(format, bytes, given);
        if (as_json_) verdict.opaque_bytes += count_opaque(document.value());
        document.write(rebuilt);
        if (as_text(rebuilt) != as_text(bytes)) {
            const auto first =
                std::mismatch(bytes.begin(), bytes.end(), rebuilt.begin(), rebuilt.end()).first - bytes.begin();
            verdict.status = Status::differs;
            throw Failure("the rewritten file differs from " + hex(static_cast<u64>(first)) + " on");
        }
        if (!is_amb(format)) return;
        limit_nesting(depth);
        for (const Entry& entry : entries_of(document, budget)) {
            const Identity inner = entry.content.empty() ? Identity{} : identify(entry.content, entry.name);
            verdict.members += inner ? 1U : 0U;
            if (inner)
                about(entry.name,
                      [&] { verify(verdict, format_of(inner), entry.content, nullptr, budget, depth + 1); });
            else if (!as_text(entry.content).starts_with("\x89PNG")) // which `convert` decodes
                verdict.opaque_bytes += entry.content.size();
        }
    }

    void report(const Verdict& verdict, Remarks& remarks) {
        ++counts_[std::size_t(verdict.status)];
        if (!verdict.error.empty() && !as_json_) remarks.complain(verdict.path + ": " + verdict.error);
        if (!as_json_) return;
        const auto name = [](std::string_view text) { return text.empty() ? "null" : json_string(text); };
        const Identity identity = verdict.format ? verdict.format->identity : Identity{};
        remarks.out += "{\"path\":" + json_string(verdict.path) + ",\"format\":" + name(identity.format) +
                       ",\"profile\":" + name(identity.profile) + ",\"status\":\"" +
                       status_names[std::size_t(verdict.status)] + "\",\"bytes\":" + std::to_string(verdict.bytes) +
                       ",\"opaque_bytes\":" + std::to_string(verdict.opaque_bytes) +
                       (verdict.members == 0 ? "" : ",\"members\":" + std::to_string(verdict.members)) +
                       (verdict.error.empty() ? "" : ",\"error\":" + json_string(verdict.error)) + "}\n";
    }

    const Settings& settings_;
    bool as_json_;
    std::array<std::atomic<std::size_t>, status_names.size()> counts_{};
};

} // namespace

int verify(const Settings& settings, const Paths& paths, bool as_json) {
    const Listing listing = list_files(paths);
    for (const std::string& problem : listing.problems) complain(problem);
    Verifier verifier(settings, as_json);
    in_parallel(listing.files.size(),
                [&](std::size_t index, Remarks& remarks) { verifier.verify_file(listing.files[index], remarks); });
    if (!as_json) print(verifier.summary() + "\n");
    return verifier.is_all_well() && listing.problems.empty() ? 0 : 1;
}

} // namespace bindery::tool
