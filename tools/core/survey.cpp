#include <bindery/storage/text.hpp>
#include <core/survey.hpp>

#include <set>
#include <unordered_map>

namespace bindery::tool {
namespace {

bool reaches(const Type& type, op rule, std::set<const Type*>& seen) {
    if (!seen.insert(&type).second || type.shape == Shape::index) return false;
    bool found = type.element && reaches(*type.element, rule, seen);
    for (const Type* alternative : type.alternatives) found = found || reaches(*alternative, rule, seen);
    for (const Member& member : type.members) found = found || member.rule(rule) || reaches(*member.type, rule, seen);
    return found;
}

/// Whether any member in or below a type has the rule, so that walks can pass by the rest.
template <op Rule> bool can_hold(const Type& type) {
    if (type.shape < Shape::array) return false;
    thread_local std::unordered_map<const Type*, bool> known;
    const auto [answer, is_new] = known.try_emplace(&type);
    if (is_new) {
        std::set<const Type*> seen;
        answer->second = reaches(type, Rule, seen);
    }
    return answer->second;
}

std::size_t stored_bytes(const Value& value) {
    if (value.type->shape == Shape::list) return value.parts() * value.type->element->stored_size;
    return value.type->shape == Shape::maybe && value.parts() != 0 ? stored_bytes(value.part())
                                                                   : value.type->stored_size;
}

void walk(const Value& value, std::string& path, const std::function<bool(const std::string&, const Value&)>& visit) {
    const Shape shape = value.type->shape;
    const std::size_t length = path.size();
    for (std::size_t i = 0, count = value.parts(); i < count; ++i, path.resize(length)) {
        const Value part = value.part(i);
        if (shape == Shape::list || shape == Shape::array)
            path.append("[").append(std::to_string(i)).append("]");
        else if (shape != Shape::maybe)
            path.append(length == 0 ? "" : ".")
                .append(shape == Shape::choice ? value.alternative_name() : part.member->name);
        if (visit(path, part)) walk(part, path, visit);
    }
}

} // namespace

std::size_t count_opaque(const Value& document) {
    const std::size_t count = document.parts();
    if (count == 0 || !can_hold<op::unexplained>(*document.type)) return 0;
    const bool is_record = document.type->shape == Shape::record;
    std::size_t total = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (is_record && document.type->members[i].type->shape < Shape::array) continue;
        const Value part = document.part(i);
        total += is_record && part.member->rule(op::unexplained) ? stored_bytes(part) : count_opaque(part);
    }
    return total;
}

std::string_view text_of(const Value& text) {
    if (text.type->shape == Shape::text) return static_cast<const owned_text*>(text.data)->view();
    const std::string_view all(static_cast<const char*>(text.data), text.type->length);
    return all.substr(0, all.find('\0'));
}

void for_each_part(const Value& document, const std::function<bool(const std::string&, const Value&)>& visit) {
    std::string path;
    walk(document, path, visit);
}

void for_each_reference(const Value& document, const std::function<void(const std::string&, std::string_view)>& visit) {
    for_each_part(document, [&visit](const std::string& path, const Value& part) {
        const bool names_files = part.member->rule(op::names_file) != nullptr;
        const bool is_text = part.type->shape == Shape::text || part.type->shape == Shape::fixed_text;
        if (names_files && is_text && !text_of(part).empty()) visit(path, text_of(part));
        return names_files || can_hold<op::names_file>(*part.type);
    });
}

} // namespace bindery::tool
