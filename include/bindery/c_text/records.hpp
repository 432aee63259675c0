#pragma once

#include <bindery/c_text/dialect.hpp>
#include <bindery/describe/type.hpp>

#include <set>

namespace bindery::ctext {

/// What a `maybe` holds, or a shared pointer leads to.
inline const Type& unwrapped(const Type& type) {
    return type.stored_as == StoredAs::maybe || type.stored_as == StoredAs::shared ? unwrapped(*type.element) : type;
}

inline bool is_stored(const Member& member) {
    const StoredAs as = member.type->stored_as;
    return as != StoredAs::argument && as != StoredAs::computed && as != StoredAs::pool &&
           (member.type->shape != Shape::array || member.type->length != 0);
}

/// What a pointer's target is an array of. A record that only wraps a list counts as that list.
inline const Type& element_of(const Type& target) {
    if (target.shape == Shape::list || target.shape == Shape::array) return *target.element;
    const Member* only = nullptr;
    for (const Member& member : target.members)
        if (is_stored(member) && std::exchange(only, &member)) return target;
    return only && only->type->shape == Shape::list && !only->rule(op::pointed) ? *only->type->element : target;
}

/// The C types of a schema's records. Members that a file may leave out or repeat make a record's type vary; its
/// usual type has each optional member, and none of a list.
class Records {
public:
    /// Gives the C name of a record that lies under this option or member, or nothing for a name of our own.
    using Namer = std::string_view (*)(std::string_view record, std::string_view place);

    struct Entry {
        const Member* member;
        const CType* unit;
        enum Times : u8 { once, optional, repeated, opaque } times;
    };
    struct Record {
        const CType* usual;
        std::vector<Entry> entries{};
        bool varies = false;
    };

    Records(Types& types, Namer namer) : types_(types), namer_(namer) {}

    /// Gives types to a pointer's target and to all that it can lead to.
    const CType& add_target(const Type& target, std::string_view place) {
        const Type& element = element_of(target);
        const CType& type = *add(element, place).usual;
        by_place_.emplace(place, &type);
        explore(element);
        return type;
    }

    const Record& of(const Type& element) const { return records_.find(&element)->second; }
    /// The type under an option, or null.
    const CType* at(std::string_view place) const {
        const auto found = by_place_.find(place);
        return found == by_place_.end() ? nullptr : found->second;
    }

    /// Adds a named type for every record of this name, without some of its optional members.
    void add_variant(std::string_view record, std::string_view left_out, std::string_view name) {
        for (const auto& [type, known] : records_) {
            if (type->name != record) continue;
            std::vector<Field> fields;
            for (const Field& field : known.usual->fields)
                if (joined(" ", left_out, " ").find(joined(" ", field.name, " ")) == std::string::npos)
                    fields.push_back(field);
            types_.structure(record, std::move(fields), std::string(name));
        }
    }

private:
    void explore(const Type& type) {
        if (type.shape == Shape::array || type.shape == Shape::list) return explore(*type.element);
        if (type.shape != Shape::record || !explored_.insert(&type).second) return;
        for (const Member& member : type.members) {
            if (!is_stored(member)) continue;
            const Type& held = unwrapped(*member.type);
            if (!member.rule(op::pointed)) {
                explore(held);
            } else if (held.shape != Shape::choice) {
                add_target(held, member.name);
            } else {
                for (std::size_t i = 0; i < held.alternatives.size(); ++i)
                    add_target(*held.alternatives[i], member.option(i)->name);
            }
        }
    }

    const Record& add(const Type& type, std::string_view place) {
        if (const auto known = records_.find(&type); known != records_.end()) return known->second;
        return records_.emplace(&type, make(type, place)).first->second;
    }

    Record make(const Type& type, std::string_view place) {
        const auto size = static_cast<u32>(type.size);
        if (type.stored_as == StoredAs::link) return {&types_.pointer()};
        if (type.stored_as == StoredAs::derived || type.stored_as == StoredAs::stated) return {&number(*type.number)};
        if (type.shape == Shape::choice) return {add(*type.alternatives[0], place).usual};
        if (type.shape == Shape::array)
            return {&types_.array(*add(*type.element, place).usual, static_cast<u32>(type.length))};
        if (type.is_byte || type.shape == Shape::text || type.stored_as == StoredAs::relocatable)
            return {&types_.byte()};
        if (type.shape == Shape::record) return make_record(type, place);
        return {size == 4 && type.shape != Shape::floating && !type.is_signed ? &types_.bits() : &number(type)};
    }

    const CType& number(const Type& type) {
        const bool is_float = type.shape == Shape::floating && type.size == sizeof(f32);
        const Kind integer = type.is_signed ? Kind::signed_integer : Kind::unsigned_integer;
        return types_.scalar(is_float ? Kind::floating : integer, static_cast<u32>(type.size));
    }

    Record make_record(const Type& type, std::string_view place) {
        Record made{&types_.byte()};
        std::vector<Field> fields;
        for (const Member& member : type.members) {
            if (!is_stored(member)) continue;
            const Entry& entry = made.entries.emplace_back(entry_for(member));
            made.varies = made.varies || entry.times != Entry::once;
            if (entry.times <= Entry::optional) fields.push_back({member.name, entry.unit});
        }
        if (fields.empty()) return made;
        std::string name(namer_(type.name, place));
        if (name.empty()) name = joined("bindery_", type.name);
        while (names_.contains(name)) name.append("_").append(place);
        made.usual = &types_.structure(type.name, std::move(fields), name);
        names_.insert(made.usual->name);
        return made;
    }

    Entry entry_for(const Member& member) {
        const Type& type = *member.type;
        if (member.rule(op::pointed)) return {&member, &pointer_to(unwrapped(type), member.name), Entry::once};
        if (type.stored_as == StoredAs::relocatable) return {&member, &types_.byte(), Entry::opaque};
        const Entry::Times times = type.stored_as == StoredAs::maybe  ? Entry::optional
                                   : type.stored_as == StoredAs::list ? Entry::repeated
                                                                      : Entry::once;
        return {&member, add(times == Entry::once ? type : *type.element, member.name).usual, times};
    }

    const CType& pointer_to(const Type& target, std::string_view place) {
        if (target.shape == Shape::text) return types_.string();
        if (target.shape == Shape::choice) return types_.pointer();
        const Record& element = add(element_of(target), place);
        return types_.pointer(element.varies || element.usual == &types_.byte() ? nullptr : element.usual);
    }

    Types& types_;
    Namer namer_;
    std::map<const Type*, Record> records_;
    std::map<std::string_view, const CType*> by_place_;
    std::set<const Type*> explored_;
    std::set<std::string> names_;
};

} // namespace bindery::ctext
