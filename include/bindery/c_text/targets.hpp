#pragma once

#include <bindery/c_text/records.hpp>
#include <bindery/c_text/words.hpp>
#include <bindery/trace.hpp>

namespace bindery::ctext {

/// What one pointer of a file leads to.
struct Target {
    u32 offset; ///< in the file, like `site`
    u32 site;   ///< where the pointer lies
    u32 parent; ///< the target that it lies in, or `none`
    const Type* owner;
    const Member* member;
    const Type* type;
    const char* option = nullptr;
    u32 size = 0;
    u32 first_size = none; ///< of a record: where the sizes of its members start
    u32 same_as = none;    ///< of a shared target: the first pointer's entry
    bool is_open = false;  ///< it ends with undescribed bytes, which run up to the next target
    bool is_finished = false;

    bool is_list() const { return type->shape == Shape::list; }
};

/// Gathers a file's targets from its trace.
class Targets : public Tracer {
public:
    explicit Targets(const Type& document) { frames_.push_back({&document, nullptr, 0, 0}); }

    std::vector<Target> all;       ///< each before those that it points to
    std::vector<u32> leaves_first; ///< the same, each after them
    std::vector<u32> member_sizes;
    std::vector<u32> alternatives; ///< where a choice inside a target does not hold its first alternative, ascending
    std::vector<u32> listed;       ///< the relocations, ascending

    /// Call it after the trace, even one that failed.
    void finish() {
        settle();
        std::sort(alternatives.begin(), alternatives.end());
        if (std::none_of(all.begin(), all.end(), [](const Target& each) { return each.is_open; })) return;
        for (const Target& each : all) starts_.push_back(each.offset);
        std::sort(starts_.begin(), starts_.end());
        std::sort(listed.begin(), listed.end());
        for (Target& each : all) {
            const auto next = std::upper_bound(starts_.begin(), starts_.end(), each.offset);
            if (!each.is_open || next == starts_.end() || *next < each.offset + each.size) continue;
            const u32 rest = *next - each.offset - each.size;
            each.size += rest;
            if (each.first_size != none) member_sizes[each.first_size + each.type->members.size() - 1] = rest;
        }
    }

    // Most members are plain numbers, whose names need never be looked up.
    void enter(const char* name) override { settle(), entered_ = name; }
    void enter(std::size_t) override { settle(), push(*frames_.back().type->element, frames_.back().member); }
    void leave() override {
        if (entered_ && frames_.back().type->shape == Shape::choice) settle();
        if (std::exchange(entered_, nullptr)) return;
        while (sites_.size() > frames_.back().first_site) sites_.pop_back();
        frames_.pop_back();
    }

    void follow(std::size_t offset) override {
        settle();
        const Frame& frame = frames_.back();
        const Site& site =
            *std::find_if(sites_.rbegin(), sites_.rend(), [&](auto& each) { return each.member == frame.member; });
        all.push_back({static_cast<u32>(offset), site.offset, open_.empty() ? none : open_.back().target,
                       frames_[frames_.size() - 2].type, frame.member, nullptr});
        open_.push_back({static_cast<u32>(all.size() - 1), 0, static_cast<u32>(leaves_first.size())});
        take_type();
    }

    void come_back() override {
        const Open done = open_.back();
        open_.pop_back();
        Target& target = all[done.target];
        target.is_finished = true;
        if (target.member->type->stored_as == StoredAs::shared) {
            const auto [first, is_new] = shared_.try_emplace({target.offset, target.size, target.type}, done.target);
            if (!is_new) {
                target.same_as = first->second;
                all.resize(done.target + 1, target);
                leaves_first.resize(done.finished_before);
                return;
            }
        }
        leaves_first.push_back(done.target);
    }

    void run(const Run& values) override {
        const auto size = static_cast<u32>(values.count * values.type.stored_size);
        if (values.role < Role::pointer && !open_.empty() && all[open_.back().target].first_size == none &&
            frames_.back().type->shape != Shape::choice)
            return void(all[open_.back().target].size += size);
        settle();
        const auto offset = static_cast<u32>(values.offset);
        Frame& frame = frames_.back();
        if (values.role == Role::pointer) {
            sites_.push_back({frame.member, offset});
            frame.first_site = static_cast<u32>(sites_.size());
        }
        if (open_.empty()) return run_outside(values);
        Target& target = all[open_.back().target];
        target.size += size;
        if (values.role == Role::opaque && frame.type->stored_as == StoredAs::relocatable) target.is_open = true;
        if (target.first_size != none)
            member_sizes[target.first_size + frames_[open_.back().frame].inner_member] += size;
    }

private:
    struct Frame {
        const Type* type;
        const Member* member;
        u32 first_site;
        u32 inner_member;
    };
    struct Site {
        const Member* member;
        u32 offset;
    };
    struct Part {
        const char* name;
        const Type* outer;
        const Member* under;
        u32 index;
    };
    struct Open {
        u32 target;
        u32 frame;
        u32 finished_before;
    };

    BINDERY_INLINE void push(const Type& type, const Member* member) {
        // Filled in place: copying it whole would wait for the parts to be stored.
        Frame& frame = frames_.emplace_back();
        frame.type = &unwrapped(type);
        frame.member = member;
        frame.first_site = static_cast<u32>(sites_.size());
    }

    BINDERY_INLINE void settle() {
        if (entered_) enter_part(std::exchange(entered_, nullptr));
    }

    /// The walk gives the same few names again and again, each always at the same address.
    const Part& part_named(const Frame& outer, const char* name) {
        Part& part = parts_[reinterpret_cast<std::uintptr_t>(name) % parts_.size()];
        if (part.name == name && part.outer == outer.type && part.under == outer.member) return part;
        const auto name_of = [&outer](u32 index) {
            return outer.type->shape == Shape::choice ? outer.member->option(index)->name
                                                      : outer.type->members[index].name;
        };
        u32 index = 0;
        while (std::strcmp(name_of(index), name) != 0) ++index;
        return part = {name, outer.type, outer.member, index};
    }

    void enter_part(const char* name) {
        const Frame outer{frames_.back().type, frames_.back().member, 0, 0};
        const u32 index = frames_.back().inner_member = part_named(outer, name).index;
        if (outer.type->shape != Shape::choice)
            return push(*outer.type->members[index].type, &outer.type->members[index]);
        const bool is_target = !open_.empty() && open_.back().frame + 1 == frames_.size();
        push(*outer.type->alternatives[index], outer.member);
        if (open_.empty()) return;
        Target& target = all[open_.back().target];
        if (is_target) return target.option = name, take_type();
        if (index != 0) alternatives.push_back(target.offset + target.size);
    }

    void take_type() {
        open_.back().frame = static_cast<u32>(frames_.size() - 1);
        Target& target = all[open_.back().target];
        target.type = frames_.back().type;
        if (target.type->stored_as != StoredAs::record) return;
        target.first_size = static_cast<u32>(member_sizes.size());
        member_sizes.resize(member_sizes.size() + target.type->members.size());
    }

    void run_outside(const Run& values) {
        starts_.push_back(static_cast<u32>(values.offset));
        if (frames_.back().type->stored_as != StoredAs::relocations) return;
        for (std::size_t i = 0; i < values.count; ++i)
            listed.push_back(static_cast<u32>(load_word(values.at + 4 * i, 4, values.order)));
    }

    const char* entered_ = nullptr; ///< a name that has no frame yet
    std::array<Part, 251> parts_{};
    std::vector<Frame> frames_;
    std::vector<Site> sites_;
    std::vector<Open> open_;
    std::vector<u32> starts_;
    std::map<std::tuple<u32, u32, const Type*>, u32> shared_;
};

} // namespace bindery::ctext
