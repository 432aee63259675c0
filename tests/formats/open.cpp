#include <bindery/open.hpp>
#include <support/corpus.hpp>
#include <support/spelling.hpp>

#include <doctest/doctest.h>

#include <typeinfo>

namespace {

using namespace bindery;

/// One caller, as each instantiates a walk over all formats.
std::string opened(byte_span bytes, std::string_view name) {
    std::string type;
    const auto failure = open(bytes, name, [&type](const auto& document) { type = typeid(document).name(); });
    return failure ? message(*failure) : type;
}

TEST_CASE("open goes by the signature, and then by the name") {
    const auto two_empty_lists = test::Spelling().i32s(0, 0);
    CHECK(opened(two_empty_lists, "a.N3Mesh") == typeid(n3::Mesh<owned>).name());
    CHECK(opened(two_empty_lists, "a.txt") == "the file is of no known kind");
    CHECK(opened(test::Spelling().raw("#TXB"), "a.n3mesh") == "root at 0x4: needs 4 bytes, 0 left");
}

CORPUS_TEST_CASE("open reads every real file") {
    for (const auto& path : test::corpus_files()) {
        CAPTURE(path);
        CHECK(opened(test::read_file(path), path.filename().string()).find("bindery") != std::string::npos);
    }
}

} // namespace
