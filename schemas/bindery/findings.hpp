#pragma once

#include <bindery/members/numbers.hpp>
#include <bindery/message.hpp>

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <vector>

/// What `n3::check` and `nn::check` report about a document that reads well but may not make sense.
namespace bindery {

enum class Severity : u8 {
    note,  ///< real games ship it, or it could not be checked
    error, ///< a game would crash, or use the wrong data
};

/// A field path as JSON has it: `FieldPath{}["parts"][3]["mesh"]` is `parts[3].mesh`.
struct FieldPath {
    std::string text{};

    FieldPath operator[](const std::string& member) const {
        return {text + (text.empty() || member.empty() ? "" : ".") + member};
    }
    FieldPath operator[](std::size_t index) const { return {text + "[" + std::to_string(index) + "]"}; }
};

struct Finding {
    Severity severity;
    std::string path;
    std::string cause;
    std::size_t repeats = 0; ///< further ones that differ only in their indices and numbers
};

/// One line, such as `indices[4]: names no vertex (found 9, of 4)`.
inline std::string message(const Finding& finding) {
    return (finding.path.empty() ? "" : finding.path + ": ") + finding.cause +
           (finding.repeats == 0 ? "" : "; and " + std::to_string(finding.repeats) + " more like it");
}

class Findings {
public:
    auto begin() const { return found_.begin(); }
    auto end() const { return found_.end(); }
    bool empty() const { return found_.empty(); }
    bool has_errors() const { return std::ranges::count(found_, Severity::error, &Finding::severity) != 0; }

    /// The same cause in another element of the same list is only counted, whatever its `numbers`.
    void add(Severity severity, const FieldPath& at, const std::string& cause, const std::string& numbers = {}) {
        const auto [known, is_new] = places_.try_emplace({severity, without_indices(at.text), cause}, found_.size());
        if (is_new)
            found_.push_back({severity, at.text, numbers.empty() ? cause : cause + " (" + numbers + ")"});
        else
            ++found_[known->second].repeats;
    }

    /// The failure of an interpreter that was given the record `at`.
    void add(Severity severity, const FieldPath& at, const error& failure) {
        const bool has_number =
            (failure.cause == cause::invalid || failure.cause == cause::undescribed) && failure.found != 0;
        add(severity,
            at[path_of(failure)],
            has_number ? failure.note : cause_of(failure),
            has_number ? "found " + std::to_string(failure.found) : "");
    }

    /// Whether `index` names one of `count` things. `place()` gives the path, which is made only for a finding.
    template <class Place>
    bool expect_index(i64 index, std::size_t count, const char* thing, Place place,
                      Severity severity = Severity::error) {
        if (index >= 0 && static_cast<u64>(index) < count) return true;
        add(severity,
            place(),
            std::string("names no ") + thing,
            "found " + std::to_string(index) + ", of " + std::to_string(count));
        return false;
    }

    template <class Indices>
    void expect_indices(const Indices& indices, std::size_t count, const char* thing, const FieldPath& at,
                        Severity severity = Severity::error) {
        for (std::size_t i = 0; i < indices.size(); ++i)
            expect_index(
                indices[i], count, thing, [&] { return at[i]; }, severity);
    }

    /// A stored number that is out of step with what it measures.
    template <class T> void expect_usual(const stated<T>& number, const FieldPath& at, Severity severity) {
        if (!number.statement || number.statement->value == number.statement->instead_of) return;
        const auto& [value, usual] = *number.statement;
        if (usual)
            add(severity, at, "is wrong", "found " + std::to_string(value) + ", not " + std::to_string(*usual));
        else
            add(Severity::note, at, "is set by hand; check the written file", "found " + std::to_string(value));
    }

private:
    static std::string without_indices(const std::string& path) {
        std::string kept;
        for (const char c : path)
            if (kept.empty() || kept.back() != '[' || c == ']') kept += c;
        return kept;
    }

    std::vector<Finding> found_;
    std::map<std::tuple<Severity, std::string, std::string>, std::size_t> places_;
};

} // namespace bindery
