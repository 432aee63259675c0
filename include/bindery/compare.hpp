#pragma once

#include <bindery/describe.hpp>

#include <string>

namespace bindery {

/// Walks two documents, which may have different types, and tells where they differ. Members are matched by name,
/// and numbers compared by their bits, so that a NaN equals itself.
template <class Report> class Comparison {
public:
    /// `report(path, a, b)` gets null for a side that lacks the part, and returns whether to go on.
    explicit Comparison(Report report) : report_(std::move(report)) {}

    bool compare(const Value& a, const Value& b) {
        const Type& type = *a.type;
        if (type.shape != b.type->shape) return report_(path_, &a, &b);
        switch (type.shape) {
        case Shape::nothing: return true;
        case Shape::record: return records(a, b);
        case Shape::array:
        case Shape::list: return sequences(a, b);
        case Shape::maybe: return parts("", a, b, 0);
        case Shape::choice:
            if (std::string_view(a.alternative_name()) != b.alternative_name()) return report_(path_, &a, &b);
            return parts(named(a.alternative_name()), a, b, 0);
        case Shape::table:
            return tables(*static_cast<const owned_table*>(a.data), *static_cast<const owned_table*>(b.data));
        default: return bytes_of(a) == bytes_of(b) || report_(path_, &a, &b);
        }
    }

private:
    static std::string_view bytes_of(const Value& value) {
        if (value.type->shape == Shape::text) return static_cast<const owned_text*>(value.data)->view();
        return {static_cast<const char*>(value.data), value.type->size};
    }

    std::string named(const char* name) const { return (path_.empty() ? "" : ".") + std::string(name); }
    static std::string indexed(std::size_t index) { return "[" + std::to_string(index) + "]"; }

    bool below(const std::string& step, const Value* a, const Value* b) {
        path_ += step;
        const bool goes_on = a && b ? compare(*a, *b) : (!a && !b) || report_(path_, a, b);
        path_.resize(path_.size() - step.size());
        return goes_on;
    }

    bool parts(const std::string& step, const Value& a, const Value& b, std::size_t index) {
        const std::optional<Value> left = index < a.parts() ? std::optional(a.part(index)) : std::nullopt;
        const std::optional<Value> right = index < b.parts() ? std::optional(b.part(index)) : std::nullopt;
        return below(step, left ? &*left : nullptr, right ? &*right : nullptr);
    }

    static std::optional<Value> member_of(const Value& record, std::string_view name) {
        for (std::size_t i = 0; i < record.parts(); ++i)
            if (name == record.type->members[i].name) return record.part(i);
        return std::nullopt;
    }

    bool records(const Value& a, const Value& b) {
        for (std::size_t i = 0; i < a.parts(); ++i) {
            const Value left = a.part(i);
            const std::optional<Value> right = a.type == b.type ? b.part(i) : member_of(b, left.member->name);
            if (left.type->shape != Shape::nothing &&
                !below(named(left.member->name), &left, right ? &*right : nullptr))
                return false;
        }
        for (std::size_t i = 0; a.type != b.type && i < b.parts(); ++i) {
            const Value right = b.part(i);
            if (right.type->shape != Shape::nothing && !member_of(a, right.member->name) &&
                !below(named(right.member->name), nullptr, &right))
                return false;
        }
        return true;
    }

    bool sequences(const Value& a, const Value& b) {
        const Type& element = *a.type->element;
        if (&element == b.type->element && element.stored_size == element.size) {
            const bool same = a.parts() == b.parts() && (a.parts() == 0 || std::memcmp(a.part().data, b.part().data,
                                                                                       a.parts() * element.size) == 0);
            if (same || element.is_byte) return same || report_(path_, &a, &b);
        }
        for (std::size_t i = 0; i < a.parts() || i < b.parts(); ++i)
            if (!parts(indexed(i), a, b, i)) return false;
        return true;
    }

    /// A table's cells, row after row, as described values.
    struct Cells {
        const owned_table& table;
        const std::byte* at = table.row_count() != 0 ? table.row_start(0) : nullptr;
        cell held{};
        text<owned> characters{};

        std::optional<Value> next(std::size_t row, std::size_t column) {
            if (row >= table.row_count() || column >= table.column_count()) return std::nullopt;
            held = detail::load_cell(table.column_type(column), at);
            at = detail::skip_cell(table.column_type(column), at);
            return std::visit(
                [this]<class T>(const T& content) {
                    if constexpr (detail::is_scalar<T>)
                        return value_of(content);
                    else
                        return value_of(characters = content);
                },
                held);
        }
    };

    bool tables(const owned_table& a, const owned_table& b) {
        if (a == b) return true;
        const Value left_columns = value_of(a.column_types());
        const Value right_columns = value_of(b.column_types());
        if (!below(named("columns"), &left_columns, &right_columns)) return false;
        Cells left{a};
        Cells right{b};
        const auto width_at = [](const owned_table& table, std::size_t row) {
            return row < table.row_count() ? table.column_count() : 0;
        };
        for (std::size_t row = 0; row < a.row_count() || row < b.row_count(); ++row)
            for (std::size_t column = 0; column < width_at(a, row) || column < width_at(b, row); ++column) {
                const std::optional<Value> x = left.next(row, column);
                const std::optional<Value> y = right.next(row, column);
                if (!below(named("rows") + indexed(row) + indexed(column), x ? &*x : nullptr, y ? &*y : nullptr))
                    return false;
            }
        return true;
    }

    Report report_;
    std::string path_;
};

/// Whether two owned documents hold the same bits.
template <class Document> bool equal(const Document& a, const Document& b) {
    return Comparison([](const std::string&, const Value*, const Value*) { return false; })
        .compare(value_of(a), value_of(b));
}

} // namespace bindery
