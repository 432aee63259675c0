#include <archives/entries.hpp>
#include <bindery/n3/check.hpp>
#include <bindery/n3/formats.hpp>
#include <bindery/nn/check.hpp>
#include <bindery/nn/formats.hpp>
#include <core/console.hpp>
#include <core/files.hpp>
#include <core/survey.hpp>
#include <scenes/references.hpp>
#include <verbs/verbs.hpp>

#include <atomic>

namespace bindery::tool {
namespace {

namespace fs = std::filesystem;

/// What a document shows by itself.
Findings findings_in(const Document& document) {
    Findings findings;
    const auto try_type = [&]<class T>(auto... /*names*/) {
        if (const T* const held = document.as<T>()) {
            if constexpr (requires { n3::check(*held, findings); }) n3::check(*held, findings);
            if constexpr (requires { nn::check(*held, findings); }) nn::check(*held, findings);
        }
    };
    n3::for_each_format<owned>(try_type);
    nn::for_each_little_endian_format(try_type);
    nn::for_each_big_endian_format(try_type);
    return findings;
}

/// What shows only beside the other files of a game.
class Surroundings {
public:
    Surroundings(const Settings& settings, const Document& document, fs::path file)
        : settings_(settings), document_(document), file_(std::move(file)),
          encoding_(settings.encoding_for(document.format())) {
        for_each_reference(document.value(), [&](const std::string& path, std::string_view stored) {
            paths_.push_back({path});
            names_.push_back(utf8(stored));
        });
        if (names_.empty()) return;
        references_ = settings.root.empty() ? References::nearest(file_, different(names_), index_of_this_run())
                                            : References(settings.root, index_of_this_run());
    }

    void check(Findings& findings) {
        for (std::size_t i = 0; i < names_.size(); ++i) check_reference(names_[i], paths_[i], findings);
        if (const auto* character = document_.as<n3::Character<owned>>()) check_joints(*character, findings);
    }

private:
    static std::vector<std::string> different(const std::vector<std::string>& names) {
        const std::set<std::string> each(names.begin(), names.end());
        return {each.begin(), each.end()};
    }

    std::string utf8(std::string_view stored) const {
        stored = stored.substr(0, stored.find('\0'));
        return encoding_.to_utf8(stored).value_or(printable(stored));
    }

    const Resolution& resolve(const std::string& name) {
        const auto [known, is_new] = resolved_.try_emplace(name);
        if (is_new && references_) known->second = references_->resolve(name, file_);
        return known->second;
    }

    /// Real games have hundreds that dangle, and carry on without them.
    void check_reference(const std::string& name, const FieldPath& at, Findings& findings) {
        using Status = Resolution::Status;
        const auto& [status, path] = resolve(name);
        if (status == Status::missing) findings.add(Severity::note, at, name + " is missing");
        if (status == Status::outside) findings.add(Severity::note, at, name + " lies outside the game folder");
        if (status == Status::misplaced) findings.add(Severity::note, at, name + " is missing", "see " + path.string());
    }

    /// Null if the game would not find it, or it cannot be read: checking that file says why.
    template <class T> const T* open(const text<owned>& reference) {
        const auto& [status, path] = resolve(utf8(reference.view()));
        if (status != Resolution::Status::found) return nullptr;
        auto& document = opened_[path];
        try {
            if (!document) document = settings_.open(path);
        } catch (const Failure&) {
            return nullptr;
        }
        return document->as<T>();
    }

    void check_joints(const n3::Character<owned>& character, Findings& findings) {
        const auto* skeleton = open<n3::Skeleton<owned>>(character.skeleton);
        if (!skeleton) return;
        const std::size_t joints = n3::joint_count(skeleton->root);
        const auto expect = [&](i32 joint, const char* list, std::size_t index) {
            if (joint < 0) return;
            findings.expect_index(joint, joints, "joint of the skeleton", [&] { return FieldPath{list}[index]; });
        };
        std::set<const void*> seen;
        for (std::size_t i = 0; i < character.parts.size(); ++i) {
            const auto* part = open<n3::Part<owned>>(character.parts[i]);
            const auto* skins = part ? open<n3::Skins<owned>>(part->skins) : nullptr;
            if (skins && seen.insert(skins).second) expect(last_joint(*skins), "parts", i);
        }
        for (std::size_t i = 0; i < character.plugs.size(); ++i)
            if (const auto* plug = open<n3::Plug<owned>>(character.plugs[i])) expect(plug->joint, "plugs", i);
    }

    const Settings& settings_;
    const Document& document_;
    fs::path file_;
    const Encoding& encoding_;
    std::vector<FieldPath> paths_;
    std::vector<std::string> names_;
    std::optional<References> references_;
    std::map<std::string, Resolution> resolved_;
    std::map<fs::path, std::optional<Document>> opened_;
};

class Checker {
public:
    explicit Checker(const Settings& settings) : settings_(settings) {}

    void check_file(const std::string& path, Remarks& remarks) {
        guarded(path, remarks, [&] {
            thread_local buffer bytes;
            read_file(path, bytes, [&](byte_span first) { return settings_.find_format(first, path) != nullptr; });
            if (!settings_.find_format(bytes, path)) return void(++skipped_);
            const Document document = settings_.open(bytes, path);
            Findings findings = findings_in(document);
            Surroundings(settings_, document, path).check(findings);
            report(path, findings, remarks);
            InflationBudget budget(bytes.size());
            check_members(path, document, budget, 0, remarks);
        });
    }

    std::string summary() const {
        return std::to_string(checked_) + " checked, " + std::to_string(skipped_) +
               " skipped; errors: " + std::to_string(errors_) + ", notes: " + std::to_string(notes_);
    }

    bool is_all_well() const { return errors_ == 0; }

private:
    void guarded(const std::string& name, Remarks& remarks, const std::function<void()>& work) {
        try {
            work();
        } catch (const std::exception& failure) {
            ++errors_;
            remarks.complain(name + ": error: " + failure.what());
        }
    }

    /// Members name textures in other archives, so their references are not followed.
    void check_members(const std::string& name, const Document& archive, InflationBudget& budget, std::size_t depth,
                       Remarks& remarks) {
        if (!is_amb(archive.format())) return;
        limit_nesting(depth);
        for (const Entry& entry : entries_of(archive, budget)) {
            const Identity identity = entry.content.empty() ? Identity{} : identify(entry.content, entry.name);
            if (!identity) continue;
            const std::string inner = name + ": " + entry.name;
            guarded(inner, remarks, [&] {
                const Document member = Document::read(format_of(identity), entry.content);
                report(inner, findings_in(member), remarks);
                check_members(inner, member, budget, depth + 1, remarks);
            });
        }
    }

    void report(const std::string& name, const Findings& findings, Remarks& remarks) {
        ++checked_;
        for (const Finding& finding : findings) {
            const bool is_error = finding.severity == Severity::error;
            ++(is_error ? errors_ : notes_);
            remarks.say(name + (is_error ? ": error: " : ": note: ") + message(finding));
        }
    }

    const Settings& settings_;
    std::atomic<std::size_t> checked_{}, skipped_{}, errors_{}, notes_{};
};

} // namespace

int check(const Settings& settings, const Paths& paths) {
    std::error_code unreadable;
    if (!settings.root.empty() && !fs::is_directory(settings.root, unreadable))
        throw Misuse("--root " + settings.root.string() + " is not a folder");
    const Listing listing = list_files(paths);
    for (const std::string& problem : listing.problems) complain(problem);
    Checker checker(settings);
    in_parallel(listing.files.size(),
                [&](std::size_t index, Remarks& remarks) { checker.check_file(listing.files[index], remarks); });
    print(checker.summary() + "\n");
    return checker.is_all_well() && listing.problems.empty() ? 0 : 1;
}

} // namespace bindery::tool
