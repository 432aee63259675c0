#pragma once

#include <bindery/json/rows.hpp>
#include <bindery/json/scalars.hpp>

#include <boost/json/serialize.hpp>

#include <bitset>
#include <vector>

namespace bindery::json {

/// The lossless forms of what JSON cannot hold.
struct RawText {
    vector<std::byte> hex;
};
struct RawFloat {
    vector<std::byte> bits;
};
struct FixedText {
    maybe<bindery::text<owned>> text;
    maybe<vector<std::byte>> after;
    maybe<vector<std::byte>> hex;
};

/// Fills a described value from JSON's events, with no tree in between. Members may come in any order.
class Builder {
public:
    Builder(const Type& type, void* value, const Encoding& encoding)
        : encoding_(encoding), next_{&type, value, nullptr} {
        frames_.reserve(usual_depth);
    }

    /// Where the last event was, such as `parts[3].mesh`.
    std::string path() const {
        std::string steps;
        for (const Frame& frame : frames_) {
            if (frame.key)
                steps.append(steps.empty() ? "" : ".").append(frame.key);
            else if (frame.count != 0 && frame.is_array)
                steps += "[" + std::to_string(frame.count - 1) + "]";
        }
        return steps;
    }

    BINDERY_INLINE Complaint number(std::string_view digits) {
        if (!frames_.empty() && frames_.back().place.type->shape == Shape::bit_fields)
            return set_bit_field(frames_.back(), digits);
        return arrive([&](const Place& place) { return assign_number(*place.type, place.value, digits); });
    }
    Complaint string(std::string_view text) {
        return arrive([&](const Place& place) { return assign_string(*place.type, place.value, text, encoding_); });
    }
    Complaint boolean(bool truth) {
        return arrive([&](const Place& place) {
            return truth && place.type->shape == Shape::nothing ? Complaint{} : expectation(*place.type);
        });
    }
    Complaint null() {
        if (!advance()) return surplus();
        if (next_.type->shape == Shape::maybe)
            next_.type->resize(next_.value, 0);
        else if (next_.type->shape == Shape::index)
            next_.type->set_bits(next_.value, no_entry);
        else
            return expectation(*next_.type);
        return std::nullopt;
    }

    Complaint begin_array() {
        return arrive([&](const Place& place) -> Complaint {
            const Shape shape = place.type->shape;
            if (place.type != &row_list && place.type != &row &&
                ((shape != Shape::list && shape != Shape::array) || is_bytes(*place.type)))
                return expectation(*place.type);
            if (place.type->resize) place.type->resize(place.value, 0);
            frames_.push_back({.place = place, .is_array = true});
            return std::nullopt;
        });
    }

    Complaint end_array() {
        const Frame frame = leave();
        if (frame.place.type == &row) return add_row(frame.count);
        if (frame.place.value == &rows_.columns) rows_.start();
        if (frame.place.type->shape == Shape::array && frame.count != frame.place.type->length)
            return "expected " + std::to_string(frame.place.type->length) + " elements, not " +
                   std::to_string(frame.count);
        return std::nullopt;
    }

    Complaint begin_object() {
        return arrive([&](const Place& place) -> Complaint {
            Frame& frame = frames_.emplace_back(Frame{.place = place});
            switch (place.type->shape) {
            case Shape::floating: stand_in(frame, raw_float_); break;
            case Shape::text: stand_in(frame, raw_text_); break;
            case Shape::fixed_text: stand_in(frame, fixed_text_); break;
            case Shape::table: rows_.table = static_cast<owned_table*>(place.value); break;
            case Shape::bit_fields: place.type->set_bits(place.value, 0); break;
            case Shape::record:
            case Shape::choice: break;
            default: return frames_.pop_back(), expectation(*place.type);
            }
            return std::nullopt;
        });
    }

    Complaint key(std::string_view name) {
        Frame& frame = frames_.back();
        frame.key = nullptr;
        const std::size_t count = key_count(frame.place);
        // Keys mostly come in order, so the search starts after the last one.
        for (std::size_t tried = 0, index = frame.count; tried < count; ++tried, ++index) {
            if (index >= count) index = 0;
            if (const std::string_view known = key_name(frame.place, index); known == name)
                return frame.key = known.data(), open(frame, index);
        }
        return unknown_member(frame.place, name);
    }

    Complaint end_object() {
        const Frame frame = leave();
        const Type& type = *frame.place.type;
        if (type.shape == Shape::choice)
            return frame.seen.any() ? Complaint{}
                                    : "expected one alternative, such as " + std::string(key_name(frame.place, 0));
        for (std::size_t index = 0, count = key_count(frame.place); index < count; ++index) {
            if (frame.seen[index]) continue;
            const Member* const member = type.shape == Shape::record ? &type.members[index] : nullptr;
            if (!member || (!is_optional(*member) && member->type->stored_as != StoredAs::parameter))
                return "the member " + std::string(key_name(frame.place, index)) + " is missing";
            if (member->type->resize) member->type->resize(type.part(frame.place.value, index), 0);
        }
        return frame.owner.type ? hand_over(frame.owner) : std::nullopt;
    }

private:
    struct Place {
        const Type* type = nullptr;
        void* value = nullptr;
        const Member* member = nullptr;
    };

    struct Frame {
        Place place;
        Place owner{}; ///< what a lossless form stands for
        const char* key = nullptr;
        std::size_t count = 0; ///< elements so far, or one past the last key's index
        std::bitset<256> seen{};
        bool is_array = false;
    };

    static constexpr std::size_t usual_depth = 8;
    static constexpr Type any_cell{};
    static constexpr Type row{.shape = Shape::list, .element = &any_cell};
    static constexpr Type row_list{.shape = Shape::list, .element = &row};

    static std::size_t key_count(const Place& place) {
        const Type& type = *place.type;
        return type.shape == Shape::table ? 2 : type.members.size() + type.alternatives.size() + type.names.size();
    }
    /// Ends with a NUL.
    BINDERY_INLINE static std::string_view key_name(const Place& place, std::size_t index) {
        switch (place.type->shape) {
        case Shape::record: return place.type->members[index].key();
        case Shape::choice: return place.member->option(index)->name;
        case Shape::bit_fields: return place.type->names[index].name;
        default: return index == 0 ? "columns" : "rows";
        }
    }

    BINDERY_COLD static Complaint unknown_member(const Place& place, std::string_view name) {
        std::string complaint =
            "unknown member " + boost::json::serialize(boost::json::string_view(name)) + "; expected one of:";
        for (std::size_t index = 0; index < key_count(place); ++index)
            if (place.type->shape != Shape::record || place.type->members[index].type->shape != Shape::nothing)
                complaint.append(" ").append(key_name(place, index));
        return complaint;
    }

    template <class Form> static void stand_in(Frame& frame, Form& form) {
        frame.owner = std::exchange(frame.place, {&describe<Form>(), &form});
    }

    Frame leave() {
        const Frame frame = frames_.back();
        frames_.pop_back();
        return frame;
    }

    BINDERY_INLINE Complaint open(Frame& frame, std::size_t index) {
        const auto& [type, value, member] = frame.place;
        if (frame.seen[index]) return "the member is given twice";
        if (type->shape == Shape::choice && frame.seen.any()) return "a choice holds one alternative";
        frame.seen[index] = true;
        frame.count = index + 1;
        if (type->shape == Shape::record) {
            next_ = {type->members[index].type, type->part(value, index), &type->members[index]};
            if (next_.type->shape == Shape::nothing) return "the member follows from others; leave it out";
        } else if (type->shape == Shape::choice) {
            type->resize(value, index);
            next_ = {type->alternatives[index], type->part(value), member};
        } else if (type->shape == Shape::table) {
            if (!frame.seen[0]) return "the columns must come before the rows";
            next_ = index == 0 ? Place{&describe<vector<cell_type>>(), &rows_.columns} : Place{&row_list};
        } else {
            next_ = {&describe<u64>(), &spare_};
        }
        return std::nullopt;
    }

    /// In an array, makes `next_` its next element, if it can have one more.
    BINDERY_INLINE bool advance() {
        if (frames_.empty() || !frames_.back().is_array) return true;
        Frame& frame = frames_.back();
        const auto& [type, value, member] = frame.place;
        const std::size_t index = frame.count++;
        if (type == &row) {
            if (index == rows_.cells.size()) return false;
            next_ = {rows_.cells[index].type, rows_.cells[index].value()};
        } else if (type == &row_list) {
            next_ = {&row};
        } else {
            if (type->shape == Shape::list)
                type->resize(value, index + 1);
            else if (index == type->length)
                return false;
            next_ = {type->element, type->part(value, index), member};
        }
        return true;
    }

    BINDERY_COLD Complaint surplus() const {
        const std::string most = std::to_string(frames_.back().count - 1);
        return frames_.back().place.type == &row ? "the table has " + most + " columns"
                                                 : "expected " + most + " elements";
    }

    template <class Assign> BINDERY_INLINE Complaint arrive(Assign assign) {
        if (!advance()) return surplus();
        if (next_.type->shape == Shape::maybe) {
            next_.type->resize(next_.value, 1);
            next_ = {next_.type->element, next_.type->part(next_.value), next_.member};
        }
        return assign(Place(next_));
    }

    static Complaint set_bit_field(const Frame& frame, std::string_view digits) {
        const auto& [type, value, member] = frame.place;
        i64 shift = 0;
        for (const Named& below : type->names.first(frame.count - 1)) shift += below.value;
        u64 bits = 0;
        Complaint complaint =
            parse_integer(digits, false, static_cast<unsigned>(type->names[frame.count - 1].value), bits);
        type->set_bits(value, type->bits(value) | bits << shift);
        return complaint;
    }

    static std::string characters_of(const vector<std::byte>& raw) {
        return {reinterpret_cast<const char*>(raw.begin()), reinterpret_cast<const char*>(raw.end())};
    }

    Complaint hand_over(const Place& owner) const {
        const Type& type = *owner.type;
        if (type.shape == Shape::text) return assign_stored_text(type, owner.value, characters_of(raw_text_.hex));
        if (type.shape == Shape::floating) {
            if (raw_float_.bits.size() != type.size) return "expected " + std::to_string(2 * type.size) + " hex digits";
            u64 bits = 0;
            for (const std::byte digit : raw_float_.bits) bits = bits << 8 | static_cast<u8>(digit);
            type.set_bits(owner.value, bits);
            return std::nullopt;
        }
        if (fixed_text_.text.has_value() == fixed_text_.hex.has_value()) return "expected either text or hex";
        std::string stored = fixed_text_.hex ? characters_of(*fixed_text_.hex) : std::string(fixed_text_.text->view());
        // Leftover memory gives way to a longer text.
        if (fixed_text_.after && stored.size() < type.length)
            stored = (stored + '\0' + characters_of(*fixed_text_.after)).substr(0, type.length);
        return assign_stored_text(type, owner.value, stored);
    }

    Complaint add_row(std::size_t count) {
        if (count != rows_.cells.size())
            return "expected " + std::to_string(rows_.cells.size()) + " cells, not " + std::to_string(count);
        return rows_.append() ? Complaint{} : "the table has an unknown column type, or passes the limit of 2 GiB";
    }

    const Encoding& encoding_;
    Place next_;
    std::vector<Frame> frames_;

    RawText raw_text_;
    RawFloat raw_float_;
    FixedText fixed_text_;
    u64 spare_ = 0;
    Rows rows_;
};

} // namespace bindery::json
