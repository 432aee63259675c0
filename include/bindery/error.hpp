#pragma once

#include <bindery/basics.hpp>

#include <optional>
#include <utility>

namespace bindery {

/// What went wrong. The comments say what an error's `expected` and `found` hold.
enum class cause : u8 {
    truncated,          ///< bytes needed, bytes left
    negative_count,     ///< -, the count
    trailing_bytes,     ///< -, bytes left over
    wrong_magic,        ///< the byte expected, the byte found
    unknown_choice,     ///< -, the tag
    invalid,            ///< -, the value; `note` says why
    mismatch,           ///< what the rules give, what the member holds
    bad_pointer,        ///< the greatest valid target, the target
    null_pointer,       ///< -, -
    bad_index,          ///< the pool's size, the index
    too_deep,           ///< the limit, -
    too_much_work,      ///< the limit in multiples of the file's size, -
    too_large,          ///< the limit, the size
    value_out_of_range, ///< the field's bytes, the value
    must_be_present,    ///< -, -
    must_be_absent,     ///< -, -
    wrong_choice,       ///< the alternative that the rules select, the one held
    buffer_too_small,   ///< bytes needed, bytes given
    unknown_parameter,  ///< -, -; `note` is its name
    unmovable,          ///< -, -
    undescribed,        ///< -, the value; `note` says what nobody has described
};

/// A failure, as a fixed-size value. `message()` in <bindery/message.hpp> puts it into words.
struct error {
    static constexpr u32 no_index = 0xFFFFFFFF;
    static constexpr std::size_t kept_steps = 16;

    /// One step of a field path: `name`, or `name[index]`.
    struct step {
        const char* name;
        u32 index;
    };

    bindery::cause cause;
    std::size_t offset;
    i64 expected;
    i64 found;
    const char* note;       ///< static text, or null
    u8 depth;               ///< steps in use
    bool shortened;         ///< steps were dropped from the middle of the path
    step steps[kept_steps]; ///< innermost first

    /// Puts a step in front of the path.
    BINDERY_COLD constexpr void inside(const char* name) {
        if (depth != 0 && steps[depth - 1].name == nullptr)
            steps[depth - 1].name = name;
        else
            prepend({name, no_index});
    }
    BINDERY_COLD constexpr void inside_element(std::size_t index) { prepend({nullptr, static_cast<u32>(index)}); }

private:
    constexpr void prepend(step outer) {
        if (depth == kept_steps) {
            for (std::size_t i = kept_steps / 2; i + 1 < kept_steps; ++i) steps[i] = steps[i + 1];
            --depth;
            shortened = true;
        }
        steps[depth++] = outer;
    }
};

constexpr error make_error(cause why, std::size_t offset = 0, i64 expected = 0, i64 found = 0,
                           const char* note = nullptr) {
    return {why, offset, expected, found, note, 0, false, {}};
}

/// An error for code that interprets a document: `note` must be static text.
constexpr error invalid(const char* note, i64 found = 0) { return make_error(cause::invalid, 0, 0, found, note); }

/// The same for data that may be sound, but that no source explains.
constexpr error undescribed(const char* note, i64 found = 0) {
    return make_error(cause::undescribed, 0, 0, found, note);
}

/// Puts `list[index]` in front of an error's path.
constexpr error in_element(error failure, const char* list, auto index) {
    failure.inside_element(static_cast<std::size_t>(index));
    failure.inside(list);
    return failure;
}

namespace detail {
/// For a reader, which sets every member anyway.
struct uncleared {};
} // namespace detail

/// A value or an error. After a failure the value is empty, never undefined.
template <class T> class [[nodiscard]] result {
public:
    constexpr result() : value_() { failure_.nothing = 0; }
    constexpr explicit result(detail::uncleared) { failure_.nothing = 0; }
    constexpr result(const T& value) : value_(value) { failure_.nothing = 0; }
    constexpr result(T&& value) : value_(std::move(value)) { failure_.nothing = 0; }
    constexpr result(const bindery::error& failure) : value_() { fail(failure); }

    /// Marks the result as failed; the value is the caller's to empty.
    constexpr void fail(const bindery::error& failure) {
        failure_.held = failure;
        has_failed_ = true;
    }

    constexpr explicit operator bool() const { return !has_failed_; }
    /// Only after a failure.
    constexpr const bindery::error& error() const { return failure_.held; }

    constexpr T& operator*() & { return value_; }
    constexpr const T& operator*() const& { return value_; }
    constexpr T&& operator*() && { return std::move(value_); }
    constexpr T* operator->() { return &value_; }
    constexpr const T* operator->() const { return &value_; }

private:
    T value_;
    bool has_failed_ = false;
    // GCC clears all of a std::optional, which takes longer than viewing a mesh.
    union {
        char nothing;
        bindery::error held;
    } failure_;
};

} // namespace bindery
