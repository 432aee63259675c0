#pragma once

#include <bindery/encoding.hpp>
#include <bindery/json/form.hpp>
#include <bindery/json/hex.hpp>

#include <boost/json/serializer.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>

namespace bindery::json {

/// Prints described values. Small plain records and runs of numbers share a line, so that diffs stay readable.
class Printer {
public:
    /// `room(kept, size)` gives at least `size` characters, the first `kept` of them as they were.
    using Room = std::function<std::span<char>(std::size_t kept, std::size_t size)>;

    Printer(Room room, const Encoding& encoding, std::size_t indent = 0)
        : room_(std::move(room)), encoding_(encoding), depth_(indent) {}

    std::size_t size() const { return static_cast<std::size_t>(at_ - first_); }

    BINDERY_INLINE void put(std::string_view piece) {
        char* const first = room(piece.size());
        at_ = first + piece.size();
        std::memcpy(first, piece.data(), piece.size());
    }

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
    BINDERY_APART void text(std::string_view stored) {
        if (Encoding::is_ascii(stored))
            string(stored);
        else if (const auto decoded = encoding_.to_utf8(stored))
            string(*decoded);
        else
            wrapped("hex", [&] { hex(stored.data(), stored.size()); });
    }

private:
    static constexpr std::size_t longest_number = 32;
    static constexpr std::size_t numbers_a_line = 24;
    static constexpr std::size_t largest_inline = 64;
    static constexpr std::size_t deepest_indent = 48; ///< or a deep tree would print as little but spaces

    BINDERY_APART void grow(std::size_t more) {
        constexpr std::size_t least = 900;
        const std::size_t kept = size();
        const std::span<char> all = room_(kept, kept + std::max(kept, more + more / 2 + least));
        first_ = all.data();
        at_ = first_ + kept;
        end_ = first_ + all.size();
    }
    BINDERY_INLINE char* room(std::size_t size) {
        if (size > static_cast<std::size_t>(end_ - at_)) [[unlikely]]
            grow(size);
        return at_;
    }

    void string(std::string_view utf8) {
        escaper_.reset(boost::json::string_view(utf8));
        while (!escaper_.done()) {
            char* const first = room(2 * utf8.size() + 2);
            at_ = first + escaper_.read(first, static_cast<std::size_t>(end_ - first)).size();
        }
    }
    void quoted(std::string_view literal) { put("\""), put(literal), put("\""); }

    BINDERY_INLINE void key(std::string_view name) {
        char* const first = room(name.size() + 4);
        at_ = first + name.size() + 4;
        *first = '"';
        std::memcpy(first + 1, name.data(), name.size());
        std::memcpy(first + 1 + name.size(), "\": ", 3);
    }

    BINDERY_INLINE void new_line() {
        // A fill of fixed length is a move or two, where one of any length is a call.
        constexpr std::size_t usual = 32;
        const std::size_t indent = 2 * std::min(depth_, deepest_indent);
        char* const line = room(1 + 2 * deepest_indent);
        at_ = line + 1 + indent;
        *line = '\n';
        std::memset(line + 1, ' ', usual);
        if (indent > usual) std::memset(line + 1, ' ', indent);
    }

    /// What comes before an object's member or an array's element.
    BINDERY_INLINE void separate(bool is_first, bool breaks) {
        if (!is_first) breaks ? put(",") : put(", ");
        if (breaks) new_line();
    }

    void wrapped(const char* name, const auto& content) {
        put("{"), key(name);
        content();
        put("}");
    }

    BINDERY_INLINE void number(auto value) {
        char* const first = room(longest_number);
        // Most cells of a table are a single digit.
        if constexpr (std::is_integral_v<decltype(value)>)
            if (static_cast<u64>(value) < 10) return *first = static_cast<char>('0' + value), void(at_ = first + 1);
        at_ = std::to_chars(first, first + longest_number, value).ptr;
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
        // Up to here a whole number's digits are the shortest text, and much quicker to find.
        constexpr Real few_digits = 100000;
        if (std::fabs(value) < few_digits && static_cast<Real>(static_cast<i32>(value)) == value)
            return number(static_cast<i32>(value));
        if (std::isfinite(value)) return number(value);
        std::byte digits[sizeof(Real)];
        detail::store<std::endian::big>(digits, *static_cast<const Real*>(data));
        wrapped("bits", [&] { hex(digits, sizeof digits); });
    }

    void hex(const void* data, std::size_t size) {
        put("\"");
        encode_hex(static_cast<const u8*>(data), size, room(2 * size));
        at_ += 2 * size;
        put("\"");
    }

    BINDERY_APART void enumerator(const Type& type, const void* data) {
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
            print_part({&element, first + i * element.size, value.member});
        }
        close("]", breaks);
    }

    static bool is_small(const Type& type) {
        return type.stored_as == StoredAs::plain && type.stored_size <= largest_inline;
    }

    /// Most parts are floats, which then need no turn through `print`.
    BINDERY_INLINE void print_part(const Value& part) {
        part.type == &describe<f32>() ? real<f32>(part.data) : print(part);
    }

    void record(const Value& value) {
        const bool breaks = !is_small(*value.type);
        bool is_first = true;
        put("{");
        ++depth_;
        for (std::size_t i = 0; i < value.type->members.size(); ++i) {
            const Member& member = value.type->members[i];
            if (member.type->shape == Shape::nothing) continue;
            const Value part{member.type, value.type->locate(const_cast<void*>(value.data), i), &member};
            if (member.type->shape >= Shape::array && part.parts() == 0 && is_optional(member)) continue;
            separate(std::exchange(is_first, false), breaks);
            key(member.key());
            print_part(part);
        }
        close("}", breaks && !is_first);
    }

    BINDERY_APART void start_row(std::size_t row) {
        if (row != 0) put("],");
        new_line(), put("[");
    }

    BINDERY_FLATTEN void table(const owned_table& cells) {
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
        cells.for_each_cell([this]<class T>(std::size_t row, std::size_t column, const T& held) {
            column == 0 ? start_row(row) : put(", ");
            if constexpr (std::is_integral_v<T>)
                number(held);
            else if constexpr (std::is_floating_point_v<T>)
                real<T>(&held);
            else
                text(held);
        });
        if (cells.row_count() != 0 && cells.column_count() != 0) put("]");
        close("]", cells.row_count() != 0);
        close("}", true);
    }

    BINDERY_INLINE void close(std::string_view bracket, bool breaks) {
        --depth_;
        if (breaks) new_line();
        put(bracket);
    }

    Room room_;
    const Encoding& encoding_;
    std::size_t depth_;
    char* first_ = nullptr;
    char* at_ = nullptr;
    char* end_ = nullptr;
    boost::json::serializer escaper_;
};

} // namespace bindery::json
