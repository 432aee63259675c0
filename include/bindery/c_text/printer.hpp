#pragma once

#include <bindery/c_text/form.hpp>
#include <bindery/c_text/header.hpp>
#include <bindery/c_text/shapes.hpp>

namespace bindery::ctext {

/// How one target is written.
struct Spelling {
    const CType* type = nullptr; ///< a root's may be longer than its bytes, which then end in zeros
    std::string_view type_name{};
    std::span<const Form> forms{}; ///< tried in turn, before plain braces
    std::string variable{};
};

/// Writes targets as definitions, each after those that it points to.
class Printer {
public:
    /// There is a spelling for each target, which may be empty for strings, empty lists and repeats of shared ones.
    Printer(const Source& file, const Dialect& dialect, std::span<const Spelling> spellings, Output& out)
        : file_(file), all_(file.targets.all), dialect_(dialect), spellings_(spellings), out_(out),
          is_declared_(all_.size()) {
        for (u32 i = 0; i < all_.size(); ++i) {
            by_site_.push_back({all_[i].parent, all_[i].site, i});
            if (all_[i].member->type->stored_as == StoredAs::shared) shared_.emplace(all_[i].offset, i);
        }
        std::sort(by_site_.begin(), by_site_.end());
    }

    static bool has_definition(const Target& target) {
        return target.type->shape != Shape::text && target.same_as == none &&
               (target.size != 0 || (&element_of(*target.type) == target.type && target.parent != none));
    }

    /// Returns false if the target has a pointer to something that has no name.
    bool define(u32 number) {
        const Target& target = all_[number];
        const Spelling& spelling = spellings_[number];
        const CType& type = *spelling.type;
        define_type(spelling, out_);
        current_ = number;
        const std::size_t start = out_.size();
        is_declared_[number] = true;

        byte_span bytes = file_.bytes.subspan(target.offset, target.size);
        if (bytes.size() < type.size) {
            padded_.assign(bytes.begin(), bytes.end());
            padded_.resize(type.size);
            bytes = padded_;
        }
        out_.put(spelling.type_name, " ", spelling.variable, "[] =\n{");
        const u32 in_a_line = type.kind < Kind::array ? 16 : 1;
        const Form* plain = nullptr;
        for (u32 offset = 0, index = 0; offset < bytes.size(); offset += type.size, ++index) {
            out_.put((index & (in_a_line - 1)) == 0 ? "\n\t" : " ");
            element_ = bytes.data() + offset;
            element_offset_ = target.offset + offset;
            if (std::none_of(spelling.forms.begin(), spelling.forms.end(), [this](auto& form) { return put(form); })) {
                if (!plain) plain = &plain_form_of(type);
                if (!put(*plain)) return false;
            }
            if (target.parent != none) out_.put(",");
        }
        out_.put("\n};\n\n");
        out_.insert(start, std::exchange(declarations_, {}));
        return true;
    }

private:
    void define_type(const Spelling& spelling, Output& out) {
        if (!dialect_.find_type(spelling.type_name) && own_types_.insert(spelling.type).second)
            put_structure(out, *spelling.type);
    }

    const Form& plain_form_of(const CType& type) {
        const auto [found, is_new] = plain_forms_.try_emplace(&type);
        if (is_new) found->second = plain_form(type);
        return found->second;
    }

    u64 word(const Step& slot) const { return load_word(element_ + slot.offset, slot.size, file_.order); }

    bool put(const Form& form) {
        for (const auto& [slot, value] : form.fixed)
            if (word(slot) != value) return false;
        const std::size_t start = out_.size();
        std::string_view text = form.text;
        for (const Piece& piece : form.pieces) {
            out_.put({text.data(), piece.text_size});
            text.remove_prefix(piece.text_size);
            if (!put(piece)) return out_.shorten(start), false;
        }
        return out_.put(text), true;
    }

    BINDERY_INLINE bool put(const Piece& piece) {
        const Step& slot = piece.slot;
        const u64 bits = word(slot);
        if (slot.kind == Kind::floating) {
            if (piece.scale) return out_.unscaled(*piece.scale, {Number::single, static_cast<i64>(bits)});
            return out_.floating(static_cast<u32>(bits)), true;
        }
        if (slot.kind == Kind::pointer) return put_pointer(element_offset_ + slot.offset, static_cast<u32>(bits));
        if (piece.scale) return out_.unscaled(*piece.scale, {Number::integer, sign_extended(bits, slot.size)});
        if (piece.is_halves) return put_halves(element_offset_ + slot.offset);
        if (piece.names)
            out_.named(*piece.names, static_cast<u32>(bits));
        else if (slot.kind == Kind::signed_integer)
            out_.decimal(sign_extended(bits, slot.size));
        else if (slot.size == 8 || (slot.type->is_hex && (slot.size == 1 || bits > 0xFF)))
            out_.hexadecimal(bits, 2);
        else
            out_.decimal(static_cast<i64>(bits));
        return true;
    }

    bool put_halves(u32 offset) {
        const auto& marked = file_.targets.alternatives;
        if (!std::binary_search(marked.begin(), marked.end(), offset)) return false;
        out_.decimal(sign_extended(file_.word(offset, 2), 2));
        out_.put(", ");
        out_.decimal(sign_extended(file_.word(offset + 2, 2), 2));
        return true;
    }

    using Site = std::array<u32, 3>; // parent, site, target
    const Site* first_from(u32 parent, u32 site) const {
        return std::lower_bound(by_site_.data(), by_site_.data() + by_site_.size(), Site{parent, site, 0});
    }
    bool is_under(const Site* site, u32 parent) const {
        return site != by_site_.data() + by_site_.size() && (*site)[0] == parent;
    }

    bool put_pointer(u32 site, u32 address) {
        if (address == 0) return out_.put("NULL"), true;
        const u32 offset = address + file_.origin;
        if (const Site* own = first_from(current_, site); is_under(own, current_) && (*own)[1] == site)
            return put_address((*own)[2], offset);
        // It is not followed: it leads into its own undescribed bytes, into a buffer beside, or to a shared record.
        const auto holds = [&](u32 number) { return offset - all_[number].offset <= all_[number].size; };
        const Target& holder = all_[current_];
        if (holder.is_open && holds(current_)) return put_address(current_, offset);
        for (const Site* each = first_from(holder.parent, 0); holder.is_list() && is_under(each, holder.parent); ++each)
            if (const u32 buffer = (*each)[2]; element_of(*all_[buffer].type).is_byte && holds(buffer))
                return put_address(buffer, offset);
        const auto linked = shared_.find(offset);
        return linked != shared_.end() && put_address(linked->second, offset);
    }

    bool put_address(u32 number, u32 offset) {
        if (all_[number].same_as != none) number = all_[number].same_as;
        const Target& target = all_[number];
        const Spelling& spelling = spellings_[number];
        if (target.type->shape == Shape::text)
            return out_.string({reinterpret_cast<const char*>(&file_.bytes[offset]), target.size - 1}), true;
        if (!has_definition(target)) return out_.put("NULL"), true;
        if (!is_declared_[number]) declare(number);
        if (offset == target.offset) return out_.put(spelling.variable), true;

        const CType* type = spelling.type;
        u32 left = offset - target.offset;
        out_.put("&", spelling.variable);
        for (bool is_array = true; left != 0;) {
            if (is_array) {
                out_.put(joined("[", left / type->size, "]"));
                left %= type->size;
            } else if (type->kind == Kind::structure) {
                const Field& field = *std::prev(std::partition_point(
                    type->fields.begin(), type->fields.end(), [left](auto& each) { return each.offset <= left; }));
                out_.put(".", field.name);
                left -= field.offset;
                type = field.type;
            } else if (type->kind != Kind::array) {
                return false;
            }
            is_array = type->kind == Kind::array;
            if (is_array) type = type->element;
        }
        return true;
    }

    void declare(u32 number) {
        const Spelling& spelling = spellings_[number];
        Output declaration;
        define_type(spelling, declaration);
        declaration.put("extern ", spelling.type_name, " ", spelling.variable, "[];\n\n");
        declarations_ += std::move(declaration).finish();
        is_declared_[number] = true;
    }

    const Source& file_;
    const std::vector<Target>& all_;
    const Dialect& dialect_;
    std::span<const Spelling> spellings_;
    Output& out_;
    std::vector<bool> is_declared_;
    std::vector<Site> by_site_;
    std::map<u32, u32> shared_;
    std::map<const CType*, Form> plain_forms_;
    std::set<const CType*> own_types_;
    std::vector<std::byte> padded_;
    std::string declarations_;
    u32 current_ = none;
    const std::byte* element_ = nullptr;
    u32 element_offset_ = 0;
};

} // namespace bindery::ctext
