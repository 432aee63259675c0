#pragma once

#include <bindery/storage/vector.hpp>

/// Text is bytes in whatever encoding the file uses, and has no terminator in memory.
namespace bindery {

class owned_text : public vector<char, 24> {
public:
    owned_text() noexcept {}
    owned_text(const char* text) : owned_text(std::string_view(text)) {}
    owned_text(std::string_view text) : vector(text.begin(), text.end()) {}
    template <class Traits, class Allocator, template <class, class, class> class String>
    owned_text(const String<char, Traits, Allocator>& text) : owned_text(std::string_view(text)) {}

    owned_text& operator+=(owned_text more) {
        insert(end(), more.begin(), more.end());
        return *this;
    }

    std::string_view view() const { return {data(), size()}; }
    operator std::string_view() const { return view(); }
    friend bool operator==(const owned_text& a, const std::convertible_to<std::string_view> auto& b) {
        return a.view() == std::string_view(b);
    }
};

/// Text in the caller's bytes. Unlike a string_view over bytes, it works in constant expressions.
class viewed_text {
public:
    constexpr viewed_text() = default;
    constexpr viewed_text(const std::byte* first, std::size_t size) : bytes_(first, size) {}

    constexpr std::size_t size() const { return bytes_.size(); }
    constexpr bool empty() const { return bytes_.empty(); }
    constexpr char operator[](std::size_t index) const { return static_cast<char>(bytes_[index]); }

    std::string_view view() const { return {reinterpret_cast<const char*>(bytes_.data()), size()}; }
    operator std::string_view() const { return view(); }
    friend constexpr bool operator==(viewed_text a, std::string_view b) {
        bool same = a.size() == b.size();
        for (std::size_t i = 0; same && i < b.size(); ++i) same = a[i] == b[i];
        return same;
    }

private:
    byte_span bytes_;
};

} // namespace bindery
