#pragma once

#include <bindery/c_text/parser.hpp>
#include <bindery/c_text/shapes.hpp>
#include <bindery/message.hpp>

namespace bindery::ctext {

/// Lays a text's definitions out as relocatable bytes, so that the schema's ordinary reader can take them from there,
/// and traces that reader's view of them back to the text.
class Linker {
public:
    Linker(std::string_view text, const Dialect& dialect, std::endian order)
        : parser(text, dialect, order), text_(text), dialect_(dialect), order_(order), room_(max_data_size(text)) {}

    Parser parser;

    struct Root {
        u32 definition;
        u32 size; ///< the bytes to keep of it
        bool comes_first;
    };

    /// Appends the root and all that it leads to, breadth first from the root or toward it, and gives the root's
    /// offset in the block. The block is to lie at `file_offset`. Gives `none` after a failure.
    u32 lay_out(const Root& root, relocatable<owned>& block, u32 file_offset) {
        const Unit& unit = parser.unit;
        offsets_.resize(unit.definitions.size(), none);
        std::vector<u32> reached{root.definition};
        offsets_[root.definition] = 0;
        for (std::size_t i = 0; i < reached.size(); ++i) {
            const auto known = static_cast<std::ptrdiff_t>(reached.size());
            for (const Reference& each : unit.references_in(unit.definitions[reached[i]]))
                if (std::exchange(offsets_[each.definition], 0) == none) reached.push_back(each.definition);
            // Siblings end up in their own order, which leaves the reader the fewest departures to record.
            if (!root.comes_first) std::reverse(reached.begin() + known, reached.end());
        }
        if (!root.comes_first) std::reverse(reached.begin(), reached.end());

        const auto size_of = [&](u32 each) {
            return each == root.definition ? root.size : unit.definitions[each].size;
        };
        std::size_t end = block.content.size();
        for (const u32 each : reached) {
            const std::size_t size = padded(size_of(each));
            if (size > room_)
                return parser.fail(unit.definitions[each].where, "the data passes the limit of ", max_data_size(text_),
                                   " bytes for this text"),
                       none;
            room_ -= size;
            offsets_[each] = static_cast<u32>(std::exchange(end, end + size));
            placed_.push_back({file_offset + offsets_[each], each});
        }
        const vector<std::byte> start = std::move(block.content);
        std::byte* const content = block.content.room_for(end);
        block.content.adopt(end);
        std::copy(start.begin(), start.end(), content);
        for (const u32 each : reached) copy(unit.definitions[each], size_of(each), offsets_[each], block);

        const u32 root_offset = offsets_[root.definition];
        for (const u32 each : reached) offsets_[each] = none;
        return root_offset;
    }

    /// The variables that lie in no block.
    std::vector<const Definition*> unused() const {
        std::vector<const Definition*> found;
        for (const Definition& each : parser.unit.definitions) found.push_back(each.type ? &each : nullptr);
        for (const Placed& each : placed_) found[each.definition] = nullptr;
        std::erase(found, nullptr);
        return found;
    }

    /// Whether each pointer leads to an array of the type and length that the reader took it for. `failure` is the
    /// reader's own.
    bool check(const Source& file, const std::optional<error>& failure) {
        const Target* broken = nullptr;
        if (failure && (failure->cause == cause::truncated || failure->cause == cause::negative_count))
            for (const Target& each : file.targets.all)
                if (!each.is_finished) broken = &each;
        for (const Target& each : file.targets.all)
            if (each.parent != none && !check(file, each, &each == broken)) return false;
        return !failure || fail(*failure);
    }

    bool fail(const error& failure) {
        std::string_view member;
        for (std::size_t i = failure.depth; i-- > 0;)
            if (failure.steps[i].name) member = failure.steps[i].name;
        return parser.fail(place_of(static_cast<u32>(failure.offset)), member, member.empty() ? "" : ": ",
                           cause_of(failure));
    }

private:
    struct Placed {
        u32 offset;
        u32 definition;
    };

    /// An empty array gets a word, so that each definition has an address of its own.
    static u32 padded(u32 size) { return std::max<u32>((size + 3) / 4 * 4, 4); }

    void copy(const Definition& each, u32 size, u32 offset, relocatable<owned>& block) const {
        const byte_span bytes = parser.unit.bytes_of(each).first(size);
        std::fill_n(std::copy(bytes.begin(), bytes.end(), block.content.data() + offset), padded(size) - size,
                    std::byte{});
        for (const Reference& pointer : parser.unit.references_in(each)) {
            const u32 place = offset + pointer.place - each.offset;
            store_word(&block.content[place], 4, order_, block.address + offsets_[pointer.definition] + pointer.offset);
            block.pointers.push_back(place);
        }
    }

    const Placed& placed_at(u32 offset) const {
        return *std::prev(std::partition_point(placed_.begin() + 1, placed_.end(),
                                               [offset](const Placed& each) { return each.offset <= offset; }));
    }

    /// Parses the text again, which spares every good text the cost of remembering where its values are.
    const char* place_of(u32 offset) const {
        const Placed& placed = placed_at(offset);
        const Definition& holder = parser.unit.definitions[placed.definition];
        if (!holder.type || offset - placed.offset >= holder.size) return holder.where;
        Parser again(text_, dialect_, order_);
        again.watched = holder.offset + offset - placed.offset;
        again.parse();
        return again.watched_at ? again.watched_at : holder.where;
    }

    bool check(const Source& file, const Target& target, bool is_broken) {
        const Unit& unit = parser.unit;
        if (target.parent != parent_) holder_ = placed_at(target.site);
        parent_ = target.parent;
        const Placed holder = holder_;
        const Reference* const pointer =
            unit.reference_at(unit.definitions[holder.definition], target.site - holder.offset);
        if (!pointer) return parser.fail(place_of(target.site), "expected a pointer for ", target.member->name);
        const Definition& array = unit.definitions[pointer->definition];
        // The reader failed before it could choose.
        if (target.type->shape == Shape::choice) return true;
        if ((target.type->shape == Shape::text) != !array.type)
            return parser.fail(pointer->where, "expected ", array.type ? "a string" : "an array", ", found ",
                               array.name);

        const Type& element = element_of(*target.type);
        const Records::Record& record = file.records.of(element);
        const bool is_bytes = record.usual->size == 1;
        if (!is_bytes && !record.varies && !is_alike(*record.usual, *array.type))
            return parser.fail(pointer->where, array.name, " is an array of ", array.type_name,
                               ", but the values beside this pointer call for the layout of ", record.usual->name);

        const u32 size = array.size - pointer->offset;
        const bool may_be_longer =
            pointer->is_slice || target.is_open || !target.is_finished || (is_bytes && &element == target.type);
        const bool has_padding = target.is_open && target.size == padded(size);
        if (!is_broken && (target.size == size || has_padding || (target.size < size && may_be_longer))) return true;
        const Member* const count = is_bytes ? nullptr : count_of(target);
        if (!count)
            return parser.fail(pointer->where, array.name, " has ", size,
                               " bytes, but the values beside this pointer call for ",
                               is_broken ? "more" : joined(target.size));
        const u32 place = file.beside(target, count->name);
        const auto width = static_cast<u32>(count->type->number->size);
        const u64 stated = file.word(place, width);
        return parser.fail(place_of(place), "the count is ",
                           width == 4 ? sign_extended(stated, 4) : static_cast<i64>(stated), ", but ", array.name,
                           " has ", size / record.usual->size, " element(s)");
    }

    /// A pair that differs ends the check, so each needs comparing once.
    bool is_alike(const CType& wanted, const CType& given) {
        return &wanted == &given || !compared_.emplace(&wanted, &given).second || is_laid_out_alike(wanted, given);
    }

    static const Member* count_of(const Target& target) {
        const token* const rule = target.member->rule(op::counted);
        for (const token* each = rule; rule && each != rule->next(); ++each)
            for (const Member& member : target.owner->members)
                if (each->code == op::value && member.type->number && member.type->shape != Shape::text &&
                    member.type->stored_as != StoredAs::argument && std::strcmp(member.name, each->name) == 0)
                    return &member;
        return nullptr;
    }

    std::string_view text_;
    const Dialect& dialect_;
    std::endian order_;
    std::size_t room_;
    std::vector<u32> offsets_; ///< of each definition in the block at hand
    std::vector<Placed> placed_;
    u32 parent_ = none; ///< of the last target that was checked, and where that lies
    Placed holder_{};
    std::set<std::pair<const CType*, const CType*>> compared_;
};

} // namespace bindery::ctext
