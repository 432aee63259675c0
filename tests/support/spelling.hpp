// Bytes spelled out field by field, without the library's help.
#pragma once

#include <bindery/basics.hpp>
#include <bindery/message.hpp>

#include <vector>

namespace bindery::test {

class Spelling {
public:
    explicit Spelling(std::endian order = std::endian::little) : order_(order) {}

    std::vector<std::byte> bytes;

    template <class... Numbers> Spelling& i32s(Numbers... numbers) {
        return (put(static_cast<u64>(numbers), 4), ...), *this;
    }
    template <class... Numbers> Spelling& i16s(Numbers... numbers) {
        return (put(static_cast<u64>(numbers), 2), ...), *this;
    }
    template <class... Numbers> Spelling& u8s(Numbers... numbers) {
        return (put(static_cast<u64>(numbers), 1), ...), *this;
    }
    template <class... Numbers> Spelling& f32s(Numbers... numbers) {
        return i32s(std::bit_cast<u32>(static_cast<f32>(numbers))...);
    }
    Spelling& f64s(f64 number) { return put(std::bit_cast<u64>(number), 8), *this; }
    Spelling& little(u32 number) { return append(Spelling().i32s(number)); }

    Spelling& raw(std::string_view characters) {
        for (const char c : characters) u8s(c);
        return *this;
    }
    Spelling& str(std::string_view characters) { return i32s(characters.size()).raw(characters); }
    Spelling& fixed(std::string_view characters, std::size_t size) {
        return raw(characters).fill(size - characters.size());
    }
    Spelling& fill(std::size_t count, int value = 0) {
        return bytes.insert(bytes.end(), count, static_cast<std::byte>(value)), *this;
    }
    Spelling& align(std::size_t multiple) { return fill((multiple - bytes.size() % multiple) % multiple); }
    Spelling& append(const Spelling& more) {
        return bytes.insert(bytes.end(), more.bytes.begin(), more.bytes.end()), *this;
    }

    operator byte_span() const { return bytes; }

private:
    void put(u64 number, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i)
            bytes.push_back(static_cast<std::byte>(number >> 8 * (order_ == std::endian::little ? i : size - 1 - i)));
    }

    std::endian order_;
};

/// For comparisons that print well.
inline std::string in_hex(byte_span bytes) {
    std::string digits;
    for (const std::byte each : bytes) digits += hex(0x100 + static_cast<u64>(each)).substr(3);
    return digits;
}

/// A written file in hex, or the message of its error.
template <class Buffer> std::string in_hex(const result<Buffer>& written) {
    return written ? in_hex(*written) : message(written.error());
}

/// The message of an error, or "ok".
template <class T> std::string outcome(const result<T>& of) { return of ? "ok" : message(of.error()); }

} // namespace bindery::test
