#pragma once

#include <bindery/bindery.hpp>
#include <bindery/codec/des.hpp>
#include <bindery/codec/feedback_cipher.hpp>
#include <bindery/members/layer.hpp>
#include <bindery/members/table.hpp>

namespace bindery::n3 {

/// The stream cipher, and from game version 1886 on a block cipher over it.
struct TableCipher {
    static constexpr std::array takes{"cipher_start", "cipher_multiplier", "cipher_increment", "has_blocks"};
    static constexpr des_key block_key{0xFEA8019775739776};

    static feedback_key stream_key(const u32* given) {
        return {static_cast<u16>(given[0]), static_cast<u16>(given[1]), static_cast<u16>(given[2])};
    }
    static bool has_blocks(const u32* given) { return given[3] != 0; }
    static std::size_t block_size(const u32* given) { return has_blocks(given) ? 8 : 1; }

    static void decode(const u32* given, byte_span stored, std::byte* plain) {
        if (has_blocks(given)) decipher(block_key, stored, plain);
        decipher(stream_key(given), has_blocks(given) ? byte_span(plain, stored.size()) : stored, plain);
    }
    static void encode(const u32* given, std::span<std::byte> in_place) {
        encipher(stream_key(given), in_place);
        if (has_blocks(given)) encipher(block_key, in_place);
    }
};

template <storage S> struct TableContent {
    argument<u8> has_blocks;
    maybe<std::array<std::byte, 5>> prefix;
    table<S> cells; ///< the first column is the row's key

    static constexpr auto rules =
        layout(field("prefix", when(at("has_blocks")), unexplained),
               field("cells", type_codes(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11),
                     require(between(peek(0), 1, 0xFFFF) && between(peek(4), 1, 0xFF),
                             "unknown cipher: no table header appears under the constants tried")));
};

/// `tbl`. A view needs `options::scratch`.
template <storage S> struct Table {
    maybe<magic<"\x4C\x26\x43\x7F\x80\xF1\x57\x98\x79\xFC\xAF\x26\x86\xD6\x20\x8E">> has_blocks;
    derived<u32> length;
    parameter<u16> cipher_start = 0x0816;
    parameter<u16> cipher_multiplier = 0x6081;
    parameter<u16> cipher_increment = 0x1608;
    layer<S, TableCipher, TableContent<S>> content;

    static constexpr auto usually(int stream, int blocks) {
        return inferred(choose(at("has_blocks"), blocks, stream), choose(at("has_blocks"), stream, blocks));
    }
    static constexpr auto rules =
        layout(field("has_blocks", when(lies_ahead("\x4C\x26\x43\x7F", 0) && lies_ahead("\x80\xF1\x57\x98", 4))),
               field("length", when(at("has_blocks")), always_big, equals(at("content"))),
               field("cipher_start", usually(0x0816, 0x0418)), field("cipher_multiplier", usually(0x6081, 0x8041)),
               field("cipher_increment", usually(0x1608, 0x1804)),
               field("content", counted(choose(at("has_blocks"), at("length"), remaining())),
                     pass("cipher_start", "cipher_multiplier", "cipher_increment", "has_blocks")));
};

} // namespace bindery::n3
