#include <bindery/storage/table.hpp>
#include <core/console.hpp>
#include <core/files.hpp>
#include <core/json_file.hpp>
#include <core/survey.hpp>
#include <verbs/verbs.hpp>

#include <algorithm>
#include <set>

namespace bindery::tool {
namespace {

constexpr std::size_t most_lines = 36;
constexpr std::size_t most_values = 6;

/// What all the members of one name add up to, such as the `vertices` of every level.
struct Tally {
    std::string name;
    std::size_t places = 0;
    std::size_t elements = 0;
    bool is_bytes = false;
    std::vector<std::string> values{};

    std::string line() const {
        std::string text = name + ": ";
        if (values.empty())
            return text + std::to_string(elements) + (is_bytes ? " bytes" : "") +
                   (places > 1 ? " in " + std::to_string(places) + " lists" : "");
        for (std::size_t i = 0; i < values.size(); ++i) text += (i == 0 ? "" : ", ") + values[i];
        return places > values.size() ? text + " and " + std::to_string(places - values.size()) + " more" : text;
    }
};

/// Gathers a screenful from any document: its own numbers, and its lists, names and kinds at any depth.
class Summary {
public:
    explicit Summary(const Encoding& encoding) : encoding_(encoding) {}

    std::vector<Tally> tallies;

    void add(const Value& record, const std::string& owner, std::size_t depth) {
        for (std::size_t i = 0; i < record.parts(); ++i) add_member(record.part(i), owner, depth);
    }

private:
    Tally& tally(const std::string& name) {
        const auto known =
            std::find_if(tallies.begin(), tallies.end(), [&name](const Tally& each) { return each.name == name; });
        Tally& found = known != tallies.end() ? *known : tallies.emplace_back(Tally{name});
        ++found.places;
        return found;
    }

    void add_value(const std::string& name, const Value& value) {
        Tally& found = tally(name);
        if (found.values.size() < most_values) found.values.push_back(brief_json(value, encoding_));
    }

    /// `depth` counts the lists above the value; `owner` is the nearest one's name.
    void add_member(const Value& value, const std::string& owner, std::size_t depth) {
        const Type& type = *value.type;
        const std::string own = value.member->name;
        const std::string name = owner.empty() || owner == own ? own : owner + "." + own;
        const bool is_bookkeeping = type.stored_as == StoredAs::stated || type.stored_as == StoredAs::padding ||
                                    type.stored_as == StoredAs::placement || type.stored_as == StoredAs::relocations;
        if (is_bookkeeping || value.member->rule(op::names_file)) return;
        switch (type.shape) {
        case Shape::text:
            if (!text_of(value).empty()) add_value(name, value);
            break;
        case Shape::integer:
        case Shape::floating:
        case Shape::enumeration:
            if (depth == 0 || (depth == 1 && own == "id"))
                add_value(type.stored_as == StoredAs::parameter ? "parameter " + name : name, value);
            break;
        case Shape::table: {
            const auto& cells = *static_cast<const owned_table*>(value.data);
            tally("columns").elements = cells.column_count();
            tally("rows").elements = cells.row_count();
            break;
        }
        case Shape::list:
        case Shape::array: add_sequence(value, name, depth); break;
        case Shape::maybe:
        case Shape::choice:
            if (value.parts() != 0) add_member(value.part(), owner, depth);
            break;
        case Shape::record:
            if (type.stored_as != StoredAs::plain)
                add(value, own.ends_with("_keys") ? own : owner, depth + own.ends_with("_keys"));
            break;
        default: break;
        }
    }

    void add_sequence(const Value& value, const std::string& name, std::size_t depth) {
        const Type& element = *value.type->element;
        if (value.type->shape == Shape::list && value.parts() != 0) {
            Tally& found = tally(name);
            found.elements += value.parts();
            found.is_bytes = element.is_byte;
        }
        if (element.stored_as == StoredAs::record)
            for (std::size_t i = 0; i < value.parts(); ++i) add(value.part(i), value.member->name, depth + 1);
    }

    const Encoding& encoding_;
};

} // namespace

int info(const Settings& settings, const std::string& path) {
    const buffer bytes = about(path, [&] { return read_file(path); });
    const Document document = about(path, [&] { return settings.open(bytes, path); });
    const auto& [format, profile] = document.format().identity;
    const Encoding& encoding = settings.encoding_for(document.format());

    Remarks lines;
    lines.say("format: " + std::string(format));
    if (!profile.empty()) lines.say("profile: " + std::string(profile));
    lines.say("bytes: " + std::to_string(bytes.size()) + " (" + std::to_string(count_opaque(document.value())) +
              " opaque)");

    Summary summary(encoding);
    summary.add(document.value(), "", 0);
    for (std::size_t i = 0; i < std::min(summary.tallies.size(), most_lines); ++i) lines.say(summary.tallies[i].line());

    constexpr std::size_t most_references = 16;
    std::set<std::string_view> references;
    for_each_reference(document.value(), [&](const std::string&, std::string_view stored) {
        if (references.insert(stored).second && references.size() <= most_references)
            lines.say("reference: " + encoding.to_utf8(stored).value_or(std::string(stored)));
    });
    if (references.size() > most_references)
        lines.say("and " + std::to_string(references.size() - most_references) + " more references");
    print(lines.out);
    return 0;
}

} // namespace bindery::tool
