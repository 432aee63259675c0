#include <bindery/bindery.hpp>
#include <bindery/compare.hpp>
#include <bindery/json.hpp>

#include <doctest/doctest.h>

#include <random>

namespace {

using namespace bindery;

enum class Mood : u8 { calm, cross };

struct Sample {
    derived<u8> count;
    Mood mood;
    i64 large;
    list<owned, f32> reals;
    text<owned> name;
    fixed_text<8> path;
    bit_fields<u8, bits<"low", 3>, bits<"high", 5>> packed;
    maybe<choice<u8, bytes<owned>>> extra;

    static constexpr auto rules =
        layout(field("reals", counted_by("count")),
               field("extra", when(remaining() > 0), until_end, option("number", at("mood")), otherwise("data")));
};

constexpr std::string_view sample_json = R"({
  "mood": "cross",
  "large": -9223372036854775808,
  "reals": [0.1, -0.0, {"bits": "7f800001"}, 1e-45],
  "name": {"hex": "41ff"},
  "path": {"text": "a\"b", "after": "00cd"},
  "packed": {"low": 5, "high": 31},
  "extra": {"data": "00fe"}
})";

std::string with(std::string_view old, std::string_view replacement) {
    std::string edited(sample_json);
    return edited.replace(edited.find(old), old.size(), replacement);
}

std::string complaint_about(std::string_view source) {
    Sample sample{};
    return from_json(source, sample).value_or("ok");
}

TEST_CASE("JSON keeps what it cannot hold in explicit forms") {
    Sample sample{};
    REQUIRE(!from_json(sample_json, sample));
    CHECK(sample.reals[0] == 0.1F);
    CHECK(sample.name.view() == "A\xFF");
    CHECK(sample.path.characters[5] == '\xCD');
    CHECK(sample.packed.word == 0xFD);
    CHECK(to_json(sample) == sample_json);

    Sample copy = sample;
    CHECK(equal(sample, copy));
    copy.reals[1] = 0;
    CHECK(!equal(sample, copy));
}

TEST_CASE("any float comes back with its bits") {
    std::mt19937 random(3);
    Sample sample{};
    for (int i = 0; i < 5000; ++i) sample.reals.push_back(std::bit_cast<f32>(static_cast<u32>(random())));
    sample.reals.push_back(7.038531e-26F); // goes wrong by way of a double
    Sample again{};
    REQUIRE(!from_json(to_json(sample), again));
    CHECK(equal(sample, again));
}

TEST_CASE("whole floats are printed as briefly as any") {
    for (const f32 real : {1.F, -7.F, 10000.F, 99999.F, 100000.F, -120000.F, 1e9F, 3e9F}) {
        char digits[32];
        CHECK(to_json(real) == std::string(digits, std::to_chars(digits, digits + sizeof digits, real).ptr));
    }
}

TEST_CASE("hex takes every byte, and no other character than a digit, in blocks of any size") {
    for (const std::size_t size : {3U, 16U, 45U, 256U + 23U}) {
        std::vector<u8> all(size), again(size);
        for (std::size_t i = 0; i < size; ++i) all[i] = static_cast<u8>(i + 0x9f);
        std::string digits(2 * size, ' ');
        json::encode_hex(all.data(), size, digits.data());
        CHECK(digits.starts_with("9fa0"));
        CHECK((json::decode_hex(digits.data(), size, again.data()) && again == all));
        for (const std::size_t place : {std::size_t{5}, digits.size() - 2})
            for (int c = 0; c < 256; ++c) {
                std::string edited = digits;
                edited[place] = static_cast<char>(c);
                CHECK(json::decode_hex(edited.data(), size, again.data()) == (std::isxdigit(c) != 0));
            }
    }
}

TEST_CASE("JSON is read as people save it") {
    CHECK(complaint_about("\xEF\xBB\xBF// mine\r\n" + with("\"00fe\"}", "\"00FE\"},") + "\r\n") == "ok");
    CHECK(complaint_about(with("\"cross\"", "1.0")) == "ok");
    CHECK(complaint_about(with("{\"data\": \"00fe\"}", "null")) == "ok");
}

TEST_CASE("a mistake gets its path, line and cause") {
    CHECK(complaint_about(with("\"mood\"", "\"mod\""))
              .starts_with("line 2: unknown member \"mod\"; expected one of: mood large"));
    CHECK(complaint_about(with("\"mood\": \"cross\",", "")) == "line 9: the member mood is missing");
    CHECK(complaint_about(with("\"mood\"", "\"count\": 4, \"mood\"")) ==
          "count at line 2: the member follows from others; leave it out");
    CHECK(complaint_about(with("cross", "glad")) == "mood at line 2: expected a number or one of: calm cross");
    CHECK(complaint_about(with("\"cross\"", "256")) == "mood at line 2: 256 is out of range: 0 to 255");
    CHECK(complaint_about(with("\"cross\"", "0.5")) == "mood at line 2: expected a whole number, not 0.5");
    CHECK(complaint_about(with("-0.0", "\"0\"")) == "reals[1] at line 4: expected a number");
    CHECK(complaint_about(with("1e-45", "1e39")) == "reals[3] at line 4: 1e39 is out of range for a float of 32 bits");
    CHECK(complaint_about(with("\"low\": 5", "\"low\": 8")) == "packed.low at line 7: 8 is out of range: 0 to 7");
    CHECK(complaint_about(with("31", "32")) == "packed.high at line 7: 32 is out of range: 0 to 31");
    CHECK(complaint_about(with("a\\\"b", "far too long")) == "path at line 6: the text has 12 bytes, and its field 8");
    CHECK(complaint_about(with("{\"hex\": \"41ff\"}", "\"\xC3\xA9\"")) ==
          "name at line 5: the text has characters that ASCII lacks");
    CHECK(complaint_about(with("00fe", "00fg")) == "extra.data at line 8: expected a string of hex digits");
    CHECK(complaint_about(with("\"large\"", "\"mood\": 0, \"large\"")) == "mood at line 3: the member is given twice");
    CHECK(complaint_about(sample_json.substr(0, 30)).starts_with("line 3: not valid JSON"));
}

} // namespace
