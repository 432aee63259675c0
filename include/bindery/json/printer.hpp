#pragma once

#include <bindery/describe.hpp>
#include <bindery/encoding.hpp>
#include <bindery/json/hex.hpp>

#include <boost/json/serialize.hpp>

#include <charconv>
#include <cmath>

namespace bindery::json {

/// Whether JSON leaves a member out while it is empty.
inline bool is_optional(const Member& member) {
    const Type& type = *member.type;
    return type.shape == Shape::nothing || type.shape == Shape::maybe || type.stored_as == StoredAs::pool ||
           (type.shape == Shape::list && member.rule(op::when)) || (type.shape == Shape::array && type.length == 0);
}

inline bool is_bytes(const Type& type) {
    return (type.shape == Shape::list || type.shape == Shape::array) && type.element->is_byte;
}

inline const Type& describe_cell(cell_type type) {
    const auto pick = []<class T>(const T&) {
        return &describe<std::conditional_t<detail::is_scalar<T>, T, text<owned>>>();
    };
    return *std::visit(pick, blank_cell(type));
}

/// Prints described values. Small plain records and runs of numbers share a line, so that diffs stay readable.
class Printer {
public:
    Printer(std::string& out, const Encoding& encoding, std::size_t indent = 0)
        : out_(out), encoding_(encoding), depth_(indent), used_(out.size()) {}
    Printer(const Printer&) = delete;
    Printer& operator=(const Printer&) = delete;
    ~Printer() { out_.resize(used_); }

    void print(const Value& value) {
        const Type& type = *value.type;
        switch (type.shape) {
        case Shape::nothing: return put("true");
        case Shape::integer: return integer(type, value.data);
        case Shape::floating: return type.size == sizeof(f32) ? real<f32>(value.data) : real<f64>(value.data);
        case Shape::enumeration: return enumerator(type, value.data);
        case Shape::bit_fields: return bit_fields(type, type.bits(value.data));
        case Shape::index: return type.bits(value.data) == no_entry ? put("null") : integer(type, value.data);
        case Shape::text: return text(static_cast<const owned_text*>(value.data)->view());
        case Shape::fixed_text: return fixed_text({static_cast<const char*>(value.data), type.length});
        case Shape::array:
        case Shape::list: return sequence(value);
        case Shape::maybe: return value.parts() != 0 ? print(value.part()) : put("null");
        case Shape::choice: return wrapped(value.alternative_name(), [&] { print(value.part()); });
        case Shape::record: return record(value);
        case Shape::table: return table(*static_cast<const owned_table*>(value.data));
        }
    }

    /// A string, or `{"hex": ...}` for bytes that are not text in the encoding.
    void text(std::string_view stored) {
        bool is_literal = true;
        for (const char c : stored) is_literal &= c >= ' ' && c <= '~' && c != '"' && c != '\\';
        if (is_literal)
            quoted(stored);
        else if (const auto decoded = encoding_.to_utf8(stored))
            put(boost::json::serialize(boost::json::string_view(*decoded)));
        else
            wrapped("hex", [&] { hex(stored.data(), stored.size()); });
    }

private:
    static constexpr std::size_t longest_number = 32;
    static constexpr std::size_t numbers_a_line = 24;
    static constexpr std::size_t largest_inline = 64;
    static constexpr std::size_t deepest_indent = 48; ///< or a deep tree would print as little but spaces

    char* room(std::size_t size) {
        if (used_ + size > out_.size()) out_.resize(used_ + size + used_ / 2 + 256);
        return out_.data() + used_;
    }
    void put(std::string_view piece) {
        std::memcpy(room(piece.size()), piece.data(), piece.size());
        used_ += piece.size();
    }
    void quoted(std::string_view literal) { put("\""), put(literal), put("\""); }
    void key(std::string_view name) { put("\""), put(name), put("\": "); }

    void new_line() {
        const std::size_t indent = 2 * (depth_ < deepest_indent ? depth_ : deepest_indent);
        char* const line = room(1 + indent);
        *line = '\n';
        std::memset(line + 1, ' ', indent);
        used_ += 1 + indent;
    }

    /// What comes before an object's member or an array's element.
    void separate(bool is_first, bool breaks) {
        if (!is_first) put(",");
        if (breaks)
            new_line();
        else if (!is_first)
            put(" ");
    }

    void wrapped(const char* name, const auto& content) {
        put("{"), key(name);
        content();
        put("}");
    }

    void number(auto value) {
        char* const first = room(longest_number);
        used_ += static_cast<std::size_t>(std::to_chars(first, first + longest_number, value).ptr - first);
    }

    void integer(const Type& type, const void* data) {
        if (type.is_signed)
            number(static_cast<i64>(type.bits(data)));
        else
            number(type.bits(data));
    }

    template <class Real> void real(const void* data) {
        Real value;
        std::memcpy(&value, data, sizeof value);
        // Most JSON readers take -0 for the integer 0.
        if (value == 0) return put(std::signbit(value) ? "-0.0" : "0");
        if (std::isfinite(value)) return number(value);
        std::byte digits[sizeof(Real)];
        detail::store<std::endian::big>(digits, *static_cast<const Real*>(data));
        wrapped("bits", [&] { hex(digits, sizeof digits); });
    }

    void hex(const void* data, std::size_t size) {
        put("\"");
        encode_hex(static_cast<const u8*>(data), size, room(2 * size));
        used_ += 2 * size;
        put("\"");
    }

    void enumerator(const Type& type, const void* data) {
        for (const Named& each : type.names)
            if (static_cast<u64>(each.value) == type.bits(data)) return quoted(each.name);
        integer(type, data);
    }

    void bit_fields(const Type& type, u64 word) {
        put("{");
        for (const Named& each : type.names) {
            separate(&each == type.names.data(), false);
            key(each.name);
            number(word & ~u64{0} >> (64 - each.value));
            word = word >> (each.value - 1) >> 1;
        }
        put("}");
    }

    void fixed_text(std::string_view all) {
        const std::string_view used = all.substr(0, all.find_last_not_of('\0') + 1);
        const std::size_t end = used.find('\0');
        if (end == std::string_view::npos) return text(used);
        wrapped("text", [&] {
            text(used.substr(0, end));
            put(", "), key("after");
            hex(used.data() + end + 1, used.size() - end - 1);
        });
    }

    void sequence(const Value& value) {
        const Type& element = *value.type->element;
        const std::size_t count = value.parts();
        const auto* const first = count != 0 ? static_cast<const std::byte*>(value.part().data) : nullptr;
        if (element.is_byte) return hex(first, count);
        const bool is_number = element.shape == Shape::integer || element.shape == Shape::floating;
        const bool breaks = count != 0 && !is_small(*value.type) && !(is_number && count <= numbers_a_line);
        put("[");
        ++depth_;
        for (std::size_t i = 0; i < count; ++i) {
            separate(i == 0, breaks && (!is_number || i % numbers_a_line == 0));
            print({&element, first + i * element.size, value.member});
        }
        close("]", breaks);
    }

    static bool is_small(const Type& type) {
        return type.stored_as == StoredAs::plain && type.stored_size <= largest_inline;
    }

    void record(const Value& value) {
        const bool breaks = !is_small(*value.type);
        bool is_first = true;
        put("{");
        ++depth_;
        for (std::size_t i = 0; i < value.type->members.size(); ++i) {
            const Value part = value.part(i);
            if (is_optional(*part.member) && part.parts() == 0) continue;
            separate(std::exchange(is_first, false), breaks);
            key(part.member->name);
            print(part);
        }
        close("}", breaks && !is_first);
    }

    void table(const owned_table& cells) {
        put("{");
        ++depth_;
        new_line(), key("columns"), put("[");
        for (std::size_t column = 0; column < cells.column_count(); ++column) {
            separate(column == 0, false);
            const cell_type type = cells.column_type(column);
            enumerator(describe<cell_type>(), &type);
        }
        put("],"), new_line(), key("rows"), put("[");
        ++depth_;
        cells.for_each_cell([&](std::size_t row, std::size_t column, const cell& held) {
            if (column == 0) separate(row == 0, true), put("[");
            separate(column == 0, false);
            std::visit(
                [this]<class T>(const T& content) {
                    if constexpr (detail::is_scalar<T>)
                        print(value_of(content));
                    else
                        text(content);
                },
                held);
            if (column + 1 == cells.column_count()) put("]");
        });
        close("]", cells.row_count() != 0);
        close("}", true);
    }

    void close(std::string_view bracket, bool breaks) {
        --depth_;
        if (breaks) new_line();
        put(bracket);
    }

    std::string& out_;
    const Encoding& encoding_;
    std::size_t depth_;
    std::size_t used_;
};

} // namespace bindery::json
