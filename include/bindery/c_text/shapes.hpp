#pragma once

#include <bindery/c_text/targets.hpp>

namespace bindery::ctext {

/// A file's bytes, with what its trace found.
struct Source {
    byte_span bytes;
    std::endian order;
    u32 origin; ///< where pointers count from
    const Targets& targets;
    const Records& records;

    u64 word(u32 offset, u32 size = 4) const { return load_word(bytes.data() + offset, size, order); }

    /// Where a member lies in the record that points to the target, or `none`.
    u32 beside(const Target& target, std::string_view member) const {
        const CType& owner = *records.of(*target.owner).usual;
        const Field* const field = owner.field(member);
        return field ? target.site - owner.field(target.member->name)->offset + field->offset : none;
    }
    u32 word_beside(const Target& target, std::string_view member) const {
        return static_cast<u32>(word(beside(target, member)));
    }
};

/// Undescribed bytes, between the pointers that the relocations list among them.
inline void add_opaque_fields(std::vector<Field>& fields, Types& types, const Source& file, u32 start, u32 end) {
    const auto add = [&](const CType& type) { fields.push_back({joined("unknown_part_", fields.size()), &type}); };
    const auto& listed = file.targets.listed;
    for (auto next = std::lower_bound(listed.begin(), listed.end(), start - file.origin);
         next != listed.end() && u64{*next} + file.origin + 4 <= end; ++next) {
        const u32 place = *next + file.origin;
        if (place < start) continue;
        if (place > start) add(types.array(types.byte(), place - start));
        add(types.pointer());
        start = place + 4;
    }
    if (end > start) add(types.array(types.byte(), end - start));
}

/// The type of a target's elements as this file has them. If no header has it, it is added to `types` as `name`.
inline const CType& type_in(const Source& file, const Target& target, Types& types, auto name) {
    const Type& element = element_of(*target.type);
    const Records::Record& record = file.records.of(element);
    std::vector<Field> fields;
    if (target.type->stored_as == StoredAs::relocatable) {
        add_opaque_fields(fields, types, file, target.offset, target.offset + target.size);
        if (fields.empty() || (fields.size() == 1 && fields[0].type->kind == Kind::array)) return types.byte();
    } else if (!record.varies) {
        return *record.usual;
    }
    u32 offset = target.offset;
    for (const Records::Entry& entry : record.entries) {
        const auto index = static_cast<std::size_t>(entry.member - element.members.data());
        const u32 size = file.targets.member_sizes[target.first_size + index];
        if (entry.times == Records::Entry::opaque)
            add_opaque_fields(fields, types, file, offset, offset + size);
        else if (size != 0)
            fields.push_back({entry.member->name, entry.times == Records::Entry::repeated
                                                      ? &types.array(*entry.unit, size / entry.unit->size)
                                                      : entry.unit});
        offset += size;
    }
    return types.structure(element.name, std::move(fields), name());
}

} // namespace bindery::ctext
