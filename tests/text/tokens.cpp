// The game-neutral parts: numbers, strings, initialisers.
#include <bindery/c_text/form.hpp>
#include <bindery/c_text/output.hpp>
#include <bindery/c_text/parser.hpp>

#include <doctest/doctest.h>

#include <random>

namespace {

using namespace bindery;
using namespace bindery::ctext;

constexpr Scale to_angle{182.04444F, 4}, to_slope{182.04444F, 0};

const Dialect& dialect() {
    static const Dialect made = [] {
        Dialect names;
        const CType& number = names.types.scalar(Kind::signed_integer, 2);
        names.types.structure("", {{"a", &number}, {"b", &names.types.array(number, 2)}, {"c", &number}}, "Row");
        names.name_types();
        names.add_scale("ANGLE", to_angle);
        names.add_scale("SLOPE", to_slope);
        names.add_constants("flags", {{"ONE", 1, 1}, {"FOUR", 4, 4}});
        names.add_macro("ROW", "{ $, { $, 7 }, $ }");
        return names;
    }();
    return made;
}

std::string printed(auto print) {
    Output out;
    print(out);
    return std::move(out).finish();
}

/// The numbers of the only array, or nothing after a failure.
std::vector<u32> words(std::string_view type, std::string_view values, u32 size = 4) {
    // The quick paths keep away from the end of a text.
    const std::string text =
        joined(type, " x[] = { ", values, " };", std::string(quick::reach + Pattern::longest_text, ' '));
    Parser parser(text, dialect(), std::endian::big);
    std::vector<u32> found;
    if (!parser.parse()) return found;
    const byte_span bytes = parser.unit.bytes_of(parser.unit.definitions[0]);
    for (std::size_t i = 0; i < bytes.size(); i += size)
        found.push_back(static_cast<u32>(load_word(&bytes[i], size, std::endian::big)));
    return found;
}

std::string failure_of(std::string_view text) {
    Parser parser(text, dialect(), std::endian::little);
    return parser.parse() ? "" : message(*parser.failure, "f");
}

TEST_CASE("floats come back as the same bits") {
    std::mt19937 random(1);
    std::vector<u32> all{0,          0x80000000, 1,          0x7F7FFFFF, 0x7F800000,
                         0xFF800000, 0x7FC00000, 0xFFC00123, 0x7F800001, 0x4B800000};
    for (int i = 0; i < 3000; ++i) all.push_back(static_cast<u32>(random()));
    for (int i = 0; i < 3000; ++i) all.push_back(0x38000000 + static_cast<u32>(random()) % 0x14000000);
    const std::string text = printed([&](Output& out) {
        for (const u32 bits : all) out.floating(bits), out.put(", ");
    });
    CHECK(words("bindery_f32", text) == all);
}

TEST_CASE("a float literal is rounded once") {
    // The first is exactly half way between two floats.
    CHECK(words("bindery_f32", "16777217.0F, 16777217.000001F, 1.00000005960465F, 0.1, 3, .5f, 1e2F, 0x1p-1F") ==
          std::vector<u32>{0x4B800000, 0x4B800001, 0x3F800001, 0x3DCCCCCD, 0x40400000, 0x3F000000, 0x42C80000,
                           0x3F000000});
}

TEST_CASE("scaled values come back the same, or are refused") {
    CHECK(printed([](Output& out) { out.unscaled(to_angle, {Number::integer, 16384}); }) == "90.002752F");
    CHECK(words("bindery_i32", "ANGLE( 90.0F )") == std::vector<u32>{16383});
    Output out;
    std::vector<u32> angles;
    for (i32 angle = -(1 << 20); angle <= 1 << 20; angle += 257) {
        out.put("ANGLE( ");
        REQUIRE(out.unscaled(to_angle, {Number::integer, angle}));
        out.put(" ), ");
        angles.push_back(static_cast<u32>(angle));
    }
    CHECK(words("bindery_i32", std::move(out).finish()) == angles);

    Output unused;
    CHECK_FALSE(unused.unscaled(to_angle, {Number::integer, 0x40000001}));
    CHECK_FALSE(unused.unscaled(to_slope, {Number::single, 0x7FC00000}));
    int held = 0;
    for (u32 bits = 0x3F800000; bits < 0x3F800100; ++bits) {
        const std::string text = printed([&](Output& slope) {
            held += slope.unscaled(to_slope, {Number::single, bits});
        });
        if (!text.empty()) CHECK(words("bindery_f32", joined("SLOPE( ", text, " )")) == std::vector<u32>{bits});
    }
    CHECK(held > 100);
}

TEST_CASE("a string keeps any byte") {
    std::string bytes = "?\?/ */ \\ \" \x01"
                        "7";
    for (int c = 1; c < 256; ++c) bytes += static_cast<char>(c);
    const std::string text = printed([&](Output& out) { out.string(bytes); });
    CHECK(std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; }));
    CHECK(text.find("??") == std::string::npos);
    std::string back;
    CHECK(Scanner(text).string(back));
    CHECK(back == bytes);
    CHECK(identifier_from("*/ a--b_\x82\xA0.") == "a_b_82a0");
}

TEST_CASE("initialisers follow C") {
    const std::vector<u32> row{1, 2, 7, 5};
    for (const char* text : {"{ 1, { 2, 7 }, 5 }", "{ 1, 2, 7, 5, },", "1, 2, 7, 5", "ROW( ONE, 2, FOUR | ONE )",
                             "{ (short)65537, { +2, 07 }, ( 0x4U | 1L ) }", "/* a */ ROW( 1, // b\r2.0F, { 5 } )"})
        CHECK_MESSAGE(words("Row", text, 2) == row, text);
    CHECK(words("Row", "{ sizeof( Row ), { -1 } }", 2) == std::vector<u32>{8, 0xFFFF, 0, 0});
}

TEST_CASE("an element means the same whatever came before it") {
    CHECK(words("bindery_u32", "1, 1 | 2, 4, 010, 0x10, 5U, FOUR, 6 /* , 7 */, -1, 8") ==
          std::vector<u32>{1, 3, 4, 8, 16, 5, 4, 6, 0xFFFFFFFF, 8});
    CHECK(words("Row",
                "{ 1, { 2, 3 }, 4 }, { 5, { 6, 7 }, 8 }, { 9, { 1 } }, { 2, { 3 | FOUR } }, ROW( 1, 2, 3 ), ROW( 4, 5, "
                "6 )",
                2) == std::vector<u32>{1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 0, 0, 2, 7, 0, 0, 1, 2, 7, 3, 4, 5, 7, 6});
    CHECK(failure_of("bindery_u8 x[] = { 1, 2, 256 };" + std::string(quick::reach + Pattern::longest_text, ' ')) ==
          "f:1:26: 256 does not fit a field of 1 byte(s)");
}

TEST_CASE("a fault has a line, a column and a cause") {
    const std::pair<std::string, std::string_view> cases[]{
        {"Row x[] = {\r\n  ROWS( 1 ) };", "f:2:3: unknown macro ROWS"},
        {"\xEF\xBB\xBFRow x[] = { TWO };", "f:1:13: undefined name TWO"},
        {"bindery_pointer x[] = { y };", "f:1:25: undefined name y"},
        {"Col x[] = { 1 };", "f:1:1: unknown type Col"},
        {"Row x[] = { { 1, 2, 3, 4, 5 } };", "f:1:27: too many values for Row"},
        {"Row x[] = { ROW( 1, 2 ) };", "f:1:23: ROW takes 3 argument(s), between commas"},
        {"Row x[] = { 70000 };", "f:1:13: 70000 does not fit a field of 2 byte(s)"},
        {"Row x[] = { 1.5F };", "f:1:13: expected a whole number"},
        {"Row x[2] = { { 1 } };", "f:1:7: the length is 2, but x has 1 element(s)"},
        {"Row x[] = { 1 }; Row x[] = { 1 };", "f:1:22: x is defined twice"},
        {"Row x[] = { 1 2 };", "f:1:15: expected ',' or '}', found '2'"},
        {"Row x[] = { 1,", "f:1:15: expected a number, but the file ends"},
        {"/* open", "f:1:1: the comment never ends"},
        {"#if 0", "f:1:1: #if is not part of the text form"},
        {"\xFF\xFER", "f:1:1: the file is UTF-16 or UTF-32; save it as UTF-8 or ASCII"},
        {"Row x[] = { " + std::string(100, '('), "f:1:78: nesting passes the limit of 64 levels"},
        {"typedef struct { Row a[99999999]; } Big;", "f:1:18: the member has more values than this text could give"},
    };
    for (const auto& [text, expected] : cases) CHECK(failure_of(text) == expected);
}

} // namespace
