#pragma once

#include <bindery/compare.hpp>
#include <core/settings.hpp>
#include <properties/edit.hpp>

namespace bindery::test {

/// The path of the first place where the two differ by a bit.
inline std::optional<std::string> first_difference(const Value& a, const Value& b) {
    std::optional<std::string> found;
    Comparison([&found](const std::string& path, const Value*, const Value*) {
        return found = path, false;
    }).compare(a, b);
    return found;
}

/// Compares what was written with what is read back, but for what only tells where things lie: layout records, the
/// order of pools, and pointers and padding among undescribed bytes.
class ValueComparison {
public:
    std::string path; ///< of the first difference

    bool same(const Value& written, const Value& read) {
        const Type& type = *written.type;
        if (is_layout_record(type)) return true;
        if (type.stored_as == StoredAs::pool) return pools_.emplace_back(written, read), true;
        if (type.stored_as == StoredAs::layer) return same(written.part(0), read.part(0));
        if (type.stored_as == StoredAs::relocatable)
            return same_opaque(*static_cast<const relocatable<owned>*>(written.data),
                               *static_cast<const relocatable<owned>*>(read.data));
        if (type.shape == Shape::index) return same_entry(written, read);
        if (type.count && type.count(written.data) != type.count(read.data)) return is_unsaid(written, read);
        if (relocates_its_values(written)) return true;
        if (written.parts() == 0 || (type.element ? type.element : &type)->stored_as == StoredAs::plain)
            return !first_difference(written, read);

        const std::size_t outer_pools = pools_.size();
        for (std::size_t i = 0; i < written.parts(); ++i)
            if (!same(written.part(i), read.part(i))) return path.insert(0, step(written, i)), false;
        pools_.resize(outer_pools);
        return true;
    }

private:
    static std::string step(const Value& holder, std::size_t index) {
        switch (holder.type->shape) {
        case Shape::record: return std::string(".") + holder.type->members[index].name;
        case Shape::choice: return std::string(".") + holder.alternative_name();
        case Shape::maybe: return "";
        default: return "[" + std::to_string(index) + "]";
        }
    }

    /// Whether the two differ in something that a file has no way to say.
    static bool is_unsaid(const Value& written, const Value& read) {
        if (written.type->shape == Shape::choice) {
            const auto is_empty_list = [](const Value& held) {
                return held.type->shape == Shape::list && held.parts() == 0;
            };
            return detail::uses(written.member->field, op::peek) ||
                   (is_empty_list(written.part()) && is_empty_list(read.part()));
        }
        // A last member that is there if there is room for it may be read from padding.
        const token* const condition = written.member->rule(op::when);
        return written.type->shape == Shape::maybe && written.parts() == 0 && condition &&
               detail::uses(condition, op::remaining) && is_zeros(read.part());
    }

    static bool is_zeros(const Value& value) {
        return value.type->stored_as == StoredAs::plain &&
               detail::is_all_zero(static_cast<const std::byte*>(value.data), value.type->size);
    }

    /// A relocation table may list any word as a pointer, which then changes as its record moves.
    static bool relocates_its_values(const Value& record) {
        if (record.type->members.empty() || record.type->members.back().type->stored_as != StoredAs::placement)
            return false;
        const auto& kept = static_cast<const placement<owned>*>(record.part(record.parts() - 1).data)->departures;
        return kept && kept->pinned != 0 && !kept->pointers.empty();
    }

    static bool same_opaque(const relocatable<owned>& written, const relocatable<owned>& read) {
        if (written.content.empty()) return true; // it then lies where the next record does, and runs over that
        if (read.content.size() < written.content.size()) return false;
        buffer expected = written.content;
        expected.resize(read.content.size());
        for (const u32 offset : written.pointers) std::memcpy(&expected[offset], &read.content[offset], sizeof offset);
        return expected == read.content;
    }

    bool same_entry(const Value& written, const Value& read) {
        const u64 before = written.type->bits(written.data);
        const u64 after = read.type->bits(read.data);
        if (before == no_entry || after == no_entry) return before == after;
        const auto is_its_pool = [&](const auto& pools) { return pools.first.type->element == written.type->element; };
        const auto [first, second] = *std::find_if(pools_.rbegin(), pools_.rend(), is_its_pool);
        const Value left = first.part(static_cast<std::size_t>(before));
        const Value right = second.part(static_cast<std::size_t>(after));
        return !compared_.emplace(left.data, right.data).second || same(left, right);
    }

    std::vector<std::pair<Value, Value>> pools_;
    std::set<std::pair<const void*, const void*>> compared_;
};

/// Empty if the document is written as these bytes.
inline std::string fault_in_rewrite(const tool::Format& format, const void* document, byte_span bytes) {
    buffer again;
    if (const auto size = format.write(document, again); !size)
        return "what was read does not write: " + message(size.error());
    const auto [ours, theirs] = std::mismatch(again.begin(), again.end(), bytes.begin(), bytes.end());
    if (ours == again.end() && theirs == bytes.end()) return "";
    return "what was read is written otherwise from " + hex(static_cast<u64>(ours - again.begin()));
}

/// Empty if the bytes that a document was written as read back to its values.
inline std::string fault_in_reading_back(const tool::Document& written, byte_span bytes) {
    try {
        const tool::Document read = tool::Document::read(written.format(), bytes, tool::options_of(written));
        if (ValueComparison comparison; !comparison.same(written.value(), read.value()))
            return "what was written reads back otherwise at " + comparison.path;
        return fault_in_rewrite(read.format(), read.value().data, bytes);
    } catch (const tool::Failure& failure) {
        // Only the zeros after their pointers mark such files, and a few small ones have those by chance.
        const std::string why = failure.what();
        return why.ends_with("64-bit rebuilds of NN files are not supported")
                   ? ""
                   : "what was written does not read: " + why;
    }
}

inline std::optional<tool::Document> try_to_read(const tool::Format& format, byte_span bytes,
                                                 const options& given = default_options) {
    try {
        return tool::Document::read(format, bytes, given);
    } catch (const tool::Failure&) {
        return std::nullopt;
    }
}

inline std::optional<buffer> try_to_write(const tool::Document& document) {
    buffer bytes;
    return document.format().write(document.value().data, bytes) ? std::optional(std::move(bytes)) : std::nullopt;
}

inline std::string label_of(const tool::Format& format) {
    return std::string(format.identity.format) + (format.identity.profile.empty() ? "" : " ") +
           std::string(format.identity.profile);
}

} // namespace bindery::test
