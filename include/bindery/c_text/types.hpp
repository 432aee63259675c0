#pragma once

#include <bindery/basics.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <string>
#include <vector>

/// Data as C source: arrays with initialisers. Its types have the sizes of the stored form, where a pointer takes four
/// bytes and nothing is padded, so that a definition and a run of a file's bytes are the same thing.
namespace bindery::ctext {

enum class Kind : u8 { signed_integer, unsigned_integer, floating, pointer, array, structure, end };

inline constexpr u32 none = 0xFFFFFFFF;

struct CType;

struct Field {
    std::string name;
    const CType* type;
    u32 offset = 0;
};

/// One value of an initialiser, or one of its braces.
struct Step {
    Kind kind;
    u8 size;
    u32 offset;
    const CType* type;

    bool is_value() const { return kind < Kind::array; }
};

struct CType {
    std::string name;
    Kind kind;
    u32 size = 0;
    bool is_hex = false;
    const CType* element = nullptr; ///< of an array
    u32 length = 0;
    std::vector<Field> fields{};
    std::vector<Step> steps{};

    const Field* field(std::string_view wanted) const {
        const auto found = std::find_if(fields.begin(), fields.end(), [&](auto& each) { return each.name == wanted; });
        return found == fields.end() ? nullptr : &*found;
    }
};

/// Owns types, each after those that it is made of. The types of one file extend those of a header.
class Types {
public:
    explicit Types(const Types* base = nullptr) : base_(base) {}
    Types(Types&&) = default;

    const CType& scalar(Kind kind, u32 size) {
        const char* const letter = kind == Kind::floating ? "f" : kind == Kind::signed_integer ? "i" : "u";
        return simple(std::string("bindery_").append(letter).append(std::to_string(8 * size)), kind, size);
    }
    const CType& byte() { return simple("bindery_byte", Kind::unsigned_integer, 1, true); }
    const CType& bits() { return simple("bindery_bits", Kind::unsigned_integer, 4, true); }
    const CType& string() { return simple("bindery_string", Kind::pointer, 4); }
    const CType& pointer(const CType* to = nullptr) {
        return simple(to ? to->name + "*" : "bindery_pointer", Kind::pointer, 4);
    }

    const CType& array(const CType& element, u32 length) {
        const std::string name = element.name + "_x" + std::to_string(length);
        if (const CType* known = find(name + "[]")) return *known;
        CType& type = add(name + "[]", {name, Kind::array, 0, false, &element, length});
        type.steps.reserve(length * element.steps.size() + 2);
        for (u32 i = 0; i < length; ++i) append(type, element);
        return close(type);
    }

    /// The structure of this `origin` with these fields, which gets `name` if it is new.
    const CType& structure(std::string_view origin, std::vector<Field> fields, std::string name) {
        std::string key(origin);
        for (const Field& field : fields) key.append(";").append(field.type->name).append(" ").append(field.name);
        if (const CType* known = find(key)) return *known;
        CType& type = add(std::move(key), {std::move(name), Kind::structure});
        for (Field& field : fields) field.offset = append(type, *field.type);
        type.fields = std::move(fields);
        return close(type);
    }

    const std::deque<CType>& all() const { return all_; }

private:
    const CType* find(const std::string& key) const {
        const auto found = by_key_.find(key);
        return found != by_key_.end() ? found->second : base_ ? base_->find(key) : nullptr;
    }

    CType& add(std::string key, CType made) {
        CType& type = all_.emplace_back(std::move(made));
        by_key_.emplace(std::move(key), &type);
        type.steps.push_back({type.kind, static_cast<u8>(type.size), 0, &type});
        return type;
    }

    const CType& simple(const std::string& name, Kind kind, u32 size, bool is_hex = false) {
        const CType* known = find(name);
        return known ? *known : add(name, {name, kind, size, is_hex});
    }

    static u32 append(CType& whole, const CType& part) {
        const u32 offset = whole.size;
        for (Step step : part.steps) {
            step.offset += offset;
            whole.steps.push_back(step);
        }
        whole.size += part.size;
        return offset;
    }

    static const CType& close(CType& type) {
        type.steps.push_back({Kind::end, 0, type.size, &type});
        return type;
    }

    const Types* base_;
    std::deque<CType> all_;
    std::map<std::string, const CType*> by_key_;
};

/// Whether a run of one type has the same floats, pointers and widths of integer as a run of the other.
inline bool is_laid_out_alike(const CType& one, const CType& other) {
    const CType& longer = one.size >= other.size ? one : other;
    const CType& shorter = &longer == &one ? other : one;
    if (shorter.size == 0 || longer.size % shorter.size != 0) return false;
    const auto sort = [](const Step& step) { return std::max(step.kind, Kind::unsigned_integer); };
    std::size_t next = 0;
    for (const Step& step : longer.steps) {
        if (!step.is_value()) continue;
        while (!shorter.steps[next % shorter.steps.size()].is_value()) ++next;
        const Step& match = shorter.steps[next++ % shorter.steps.size()];
        if (sort(step) != sort(match) || step.size != match.size) return false;
    }
    return true;
}

} // namespace bindery::ctext
