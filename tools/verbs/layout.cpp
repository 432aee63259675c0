#include <bindery/describe/rules.hpp>
#include <core/console.hpp>
#include <core/files.hpp>
#include <verbs/verbs.hpp>

#include <algorithm>

namespace bindery::tool {
namespace {

/// Prints records and enums as tables in Markdown, which reads well in a terminal too. Each is printed once.
class Layouts {
public:
    void add(const Format& format) {
        const auto& [name, profile] = format.identity;
        print("## " + std::string(name) + (profile.empty() ? "" : " (" + std::string(profile) + ")") +
              "\n\nThe file is one " + spelling(*format.type) + ".\n\n");
        for (; printed_ < named_.size(); ++printed_) print_type(*named_[printed_]);
    }

private:
    /// Instances of one template get a number after their name.
    const std::string& title(const Type& type) {
        const auto [known, is_new] = titles_.try_emplace(&type, type.name);
        if (is_new) {
            if (const std::size_t earlier = uses_[known->second]++) known->second += "#" + std::to_string(earlier + 1);
            named_.push_back(&type);
        }
        return known->second;
    }

    static std::string number(const Type& type) {
        return (type.shape == Shape::floating ? "f" : type.is_signed ? "i" : "u") + std::to_string(8 * type.size);
    }

    std::string spelling(const Type& type) {
        switch (type.stored_as) {
        case StoredAs::magic: return "bytes " + hex_dump(as_bytes(type.name));
        case StoredAs::derived: return "derived " + spelling(*type.number);
        case StoredAs::stated: return "stated " + spelling(*type.number);
        case StoredAs::argument: return "argument, not stored";
        case StoredAs::computed: return "computed, not stored";
        case StoredAs::parameter: return "parameter " + held(type) + ", not stored";
        case StoredAs::padding: return "padding";
        case StoredAs::placement: return "the targets of pointers";
        case StoredAs::relocations: return "list of u32, one for each pointer";
        case StoredAs::relocatable: return "opaque bytes with pointers";
        case StoredAs::pool: return "pool, not stored";
        case StoredAs::shared: return "shared " + spelling(*type.element);
        case StoredAs::link: return type.element ? "link to " + spelling(*type.element) : "interior pointer";
        case StoredAs::layer: return "enciphered " + spelling(*type.members[0].type);
        default: return held(type);
        }
    }

    std::string held(const Type& type) {
        std::string parts;
        switch (type.shape) {
        case Shape::enumeration:
        case Shape::record: return title(type);
        case Shape::bit_fields:
            for (const Named& each : type.names)
                parts += (parts.empty() ? "" : ", ") + std::string(each.name) + ":" + std::to_string(each.value);
            return number(type) + " (" + parts + ")";
        case Shape::text:
            return !type.number                           ? "text and NUL"
                   : type.number->shape == Shape::integer ? number(*type.number) + " and text"
                                                          : "varint and text";
        case Shape::fixed_text: return "text in " + std::to_string(type.length) + " bytes";
        case Shape::array: return std::to_string(type.length) + " x " + spelling(*type.element);
        case Shape::list: return "list of " + spelling(*type.element);
        case Shape::maybe: return "maybe " + spelling(*type.element);
        case Shape::choice:
            for (const Type* each : type.alternatives) parts += (parts.empty() ? "" : "; ") + spelling(*each);
            return "one of: " + parts;
        case Shape::table: return "i32 columns, i32 type codes, i32 rows, cells";
        default: return type.is_byte ? "byte" : number(type);
        }
    }

    static std::string rules_of(const Member& member) {
        std::string rules;
        for (const token* rule = member.field ? member.field->first() : nullptr; rule && rule != member.field->next();
             rule = rule->next()) {
            rules += rules.empty() ? "`" : " `";
            for (const char c : to_text(rule)) rules += c == '|' ? "\\|" : std::string(1, c);
            rules += '`';
        }
        return rules;
    }

    void print_type(const Type& type) {
        std::string text = "### " + title(type) + "\n\n";
        if (type.shape == Shape::enumeration) {
            text += number(type) + ":";
            for (const Named& each : type.names) {
                const token value{op::constant, 1, each.value, nullptr};
                text += (&each == type.names.data() ? " " : ", ") + std::string(each.name) + " " + to_text(&value);
            }
            text += "\n";
        } else if (type.members.empty()) {
            text += "No bytes.\n";
        } else {
            text += "| Member | Type | Rules |\n|---|---|---|\n";
            for (const Member& member : type.members)
                text += "| " + std::string(member.name) + " | " + spelling(*member.type) + " | " + rules_of(member) +
                        " |\n";
        }
        print(text + "\n");
    }

    std::map<const Type*, std::string> titles_;
    std::map<std::string, std::size_t> uses_;
    std::vector<const Type*> named_;
    std::size_t printed_ = 0;
};

void list_formats() {
    std::map<std::string_view, std::string> profiles;
    for (const Format& format : all_formats()) {
        std::string& list = profiles[format.identity.format];
        if (!format.identity.profile.empty())
            list += (list.empty() ? ": " : ", ") + std::string(format.identity.profile);
    }
    for (const auto& [format, list] : profiles) print(std::string(format) + list + "\n");
}

} // namespace

int layout(const Settings& settings, const std::string& name) {
    if (name.empty()) return list_formats(), 0;
    const std::string wanted = lower_case(name.starts_with('.') ? name.substr(1) : name);
    const auto is_called = [&wanted](const Format& format) {
        return wanted == "all" || format.identity.format == wanted;
    };
    const bool by_extension = std::none_of(all_formats().begin(), all_formats().end(), is_called);
    const Identity extension = identify_by_name("." + wanted);

    if (wanted == "all")
        print("# Format reference\n\nPrinted by `bindery layout all`. Members are in file order; [rules.md](rules.md) "
              "explains the rules.\n\n");
    Layouts layouts;
    bool found = false;
    for (const Format& format : all_formats()) {
        const std::string_view profile =
            settings.profile.empty() && by_extension ? extension.profile : std::string_view(settings.profile);
        if (by_extension ? format.identity.format != extension.format : !is_called(format)) continue;
        if (!profile.empty() && !format.identity.profile.empty() && format.identity.profile != profile) continue;
        layouts.add(format);
        found = true;
    }
    if (!found) throw Misuse("no format is called " + name + "; `bindery layout` lists them");
    return 0;
}

} // namespace bindery::tool
