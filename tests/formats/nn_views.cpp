// Owned NN documents are tested through the tool, which already instantiates them.
#include <bindery/identify.hpp>
#include <bindery/nn.hpp>
#include <support/corpus.hpp>

#include <doctest/doctest.h>

namespace {

using namespace bindery;

template <template <class, class> class Format, class Profile> bool is_exact(const std::vector<std::byte>& file) {
    const auto viewed = view<Format, Profile>(file);
    const auto copy = viewed ? write(*viewed) : viewed.error();
    // Every prefix of a small file, each in memory of its own so that the sanitizer sees its end.
    constexpr std::size_t small = 3000;
    for (auto end = file.begin(); file.size() < small && end != file.end(); ++end) {
        const std::vector<std::byte> prefix(file.begin(), end);
        if (const auto shorter = view<Format, Profile>(prefix); shorter && write(*shorter)->size() != prefix.size())
            return false;
    }
    return copy && std::equal(file.begin(), file.end(), copy->begin(), copy->end());
}

CORPUS_TEST_CASE("every real NN file is exact from a view") {
    std::size_t count = 0;
    for (const auto& path : test::corpus_files()) {
        CAPTURE(path);
        const auto file = test::read_file(path);
        const auto [format, profile] = identify(file, path.string());
        if (!format.starts_with("nn")) continue;
        ++count;
        const bool is_project = format == "nn_project";
        if (profile == "xbox")
            CHECK((is_project ? is_exact<nn::Project, nn::xbox> : is_exact<nn::File, nn::xbox>)(file));
        if (profile == "xbox_big_endian")
            CHECK((is_project ? is_exact<nn::Project, nn::xbox_big_endian>
                              : is_exact<nn::File, nn::xbox_big_endian>)(file));
        if (profile == "gamecube") CHECK(is_exact<nn::File, nn::gamecube>(file));
        if (profile == "mobile") CHECK(is_exact<nn::File, nn::mobile>(file));
        if (profile == "nifl") CHECK(is_exact<nn::File, nn::nifl>(file));
    }
    CHECK(count != 0);
}

} // namespace
