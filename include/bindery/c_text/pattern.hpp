#pragma once

#include <bindery/c_text/dialect.hpp>

namespace bindery::ctext {

inline const char* before_blanks(const char* end_of_token) {
    while (is_blank(end_of_token[-1])) --end_of_token;
    return end_of_token;
}

/// How the text last wrote an element of some type: the characters between its values, and where those went. An
/// element with the same characters means the same, so its macros and braces need no parsing.
class Pattern {
public:
    static constexpr std::ptrdiff_t longest_text = 128;

    struct Piece {
        const char* text;
        std::ptrdiff_t size;
        u64 head; ///< the first eight characters, under `mask`
        u64 mask;
        const Step* slot; ///< of the value that follows; null in the last piece
        const Scale* scale;
        bool is_number;

        BINDERY_INLINE bool take_text(const char*& at) const {
            if ((eight_characters(at) & mask) != head) return false;
            if (size > 8) {
                if (eight_characters(at + size - 8) != eight_characters(text + size - 8)) return false;
                for (std::ptrdiff_t i = 8; i + 8 < size; i += 8)
                    if (eight_characters(at + i) != eight_characters(text + i)) return false;
            }
            at += size;
            return true;
        }
    };

    bool is_ready() const { return is_ready_; }
    const std::vector<Piece>& pieces() const { return pieces_; }

    void start(const char* at) {
        pieces_.clear();
        covered_ = at;
        is_ready_ = true;
    }
    void add(const char* value, const char* value_end, const Step& slot, const Scale* scale = nullptr) {
        if (value < covered_ || pieces_.size() == most_pieces) spoil();
        if (!is_ready_) return;
        push(value, &slot, scale);
        pieces_.back().is_number = slot.kind != Kind::pointer;
        covered_ = before_blanks(value_end);
    }
    /// For an element with values that are not in the text.
    void spoil() { is_ready_ = false; }
    void finish(const char* at, bool is_whole_element) {
        is_ready_ = is_ready_ && is_whole_element;
        if (is_ready_) push(before_blanks(at), nullptr, nullptr);
    }

private:
    static constexpr std::size_t most_pieces = 256;

    void push(const char* text_end, const Step* slot, const Scale* scale) {
        Piece piece{covered_, text_end - covered_, 0, 0, slot, scale, false};
        for (std::ptrdiff_t i = 0; i < piece.size && i < 8; ++i) {
            piece.head |= u64{static_cast<u8>(covered_[i])} << 8 * i;
            piece.mask |= u64{0xFF} << 8 * i;
        }
        pieces_.push_back(piece);
        if (piece.size > longest_text) spoil();
    }

    std::vector<Piece> pieces_;
    const char* covered_ = nullptr;
    bool is_ready_ = false;
};

} // namespace bindery::ctext
