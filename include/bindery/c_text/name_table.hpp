#pragma once

#include <bindery/c_text/number.hpp>
#include <bindery/c_text/types.hpp>

namespace bindery::ctext {

/// Numbers by name. A motion has a variable for every few numbers, so a node for each would cost more than they do.
class NameTable {
public:
    u32 find(std::string_view name) const { return slots_[place_of(name, hash(name))].number; }

    /// The name's number, which is `number` if it is new. The name must outlive the table.
    u32 add(std::string_view name, u32 number) {
        if (2 * used_ >= slots_.size()) grow();
        const u32 code = hash(name);
        Slot& slot = slots_[place_of(name, code)];
        if (slot.number != none) return slot.number;
        slot = {name, code, number};
        ++used_;
        return number;
    }

private:
    struct Slot {
        std::string_view name{};
        u32 code = 0;
        u32 number = none;
    };

    static u32 hash(std::string_view name) {
        u64 state = name.size();
        const auto mix = [&state](u64 word) { state = (state ^ state >> 32 ^ word) * 0x9E3779B97F4A7C15; };
        for (std::size_t i = 0; i + 8 < name.size(); i += 8) mix(eight_characters(name.data() + i));
        if (name.size() >= 8) mix(eight_characters(name.data() + name.size() - 8));
        for (std::size_t i = 0; name.size() < 8 && i < name.size(); ++i) mix(static_cast<u8>(name[i]));
        mix(0);
        return static_cast<u32>(state >> 32);
    }

    std::size_t place_of(std::string_view name, u32 code) const {
        for (std::size_t place = code;; ++place) {
            const Slot& slot = slots_[place &= slots_.size() - 1];
            if (slot.number == none || (slot.code == code && slot.name.size() == name.size() &&
                                        is_same_text(slot.name.data(), name.data(), name.size())))
                return place;
        }
    }

    void grow() {
        const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(4 * slots_.size()));
        for (const Slot& slot : old)
            if (slot.number != none) slots_[place_of(slot.name, slot.code)] = slot;
    }

    std::vector<Slot> slots_ = std::vector<Slot>(256);
    std::size_t used_ = 0;
};

} // namespace bindery::ctext
