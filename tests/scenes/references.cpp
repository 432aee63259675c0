#include <scenes/references.hpp>

#include <doctest/doctest.h>

#include <fstream>
#include <random>

using namespace bindery::tool;
namespace fs = std::filesystem;
using Status = Resolution::Status;

namespace {

/// A game folder, with a file beside it that no reference may reach.
struct GameFolder {
    fs::path top = fs::canonical(fs::temp_directory_path()) / ("bindery-" + std::to_string(std::random_device{}()));
    fs::path game = top / "game";
    fs::path hero = touch(game / "Chr" / "hero.n3chr");
    fs::path axe = touch(game / "Item" / "Axe.DXT");
    fs::path secret = touch(top / "private" / "secret.dxt");
    FolderIndex index;

    ~GameFolder() { fs::remove_all(top); }

    static fs::path touch(const fs::path& file) {
        fs::create_directories(file.parent_path());
        std::ofstream(file) << "x";
        return file;
    }

    Resolution resolve(std::string_view reference) { return References(game, index).resolve(reference, hero); }

    fs::path root_for(const std::vector<std::string>& references) {
        return References::nearest(hero, references, index).root();
    }
};

} // namespace

TEST_CASE_FIXTURE(GameFolder, "a reference resolves in any letter case, with any slashes") {
    for (const char* reference : {"item\\axe.dxt", "ITEM/AXE.dxt", ".\\item\\\\axe.dxt", "chr\\..\\item\\axe.dxt"}) {
        CAPTURE(reference);
        CHECK(resolve(reference).status == Status::found);
        CHECK(resolve(reference).path == axe);
    }
    for (const char* reference : {"item\\sword.dxt", "item", "", "item\\axe.dxt\\more"})
        CHECK(resolve(reference).status == Status::missing);
}

TEST_CASE_FIXTURE(GameFolder, "a reference outside ASCII resolves") {
    const fs::path sword = touch(game / "Item" / u8"\uAC80.dxt");
    CHECK(resolve("item\\\xEA\xB2\x80.DXT").path == sword);
}

TEST_CASE_FIXTURE(GameFolder, "a file that an editor misplaced is found, and marked") {
    const fs::path bow = touch(game / "Chr" / "bow.n3pmesh");
    CHECK(resolve("object\\bow.n3pmesh").status == Status::misplaced);
    CHECK(resolve("object\\bow.n3pmesh").path == bow);
    CHECK(resolve("d:\\knight online\\item\\axe.dxt").status == Status::misplaced);
    CHECK(resolve("d:\\knight online\\item\\axe.dxt").path == axe);
    CHECK(resolve("bow.n3pmesh").status == Status::found);
}

TEST_CASE_FIXTURE(GameFolder, "no reference leaves the root") {
    fs::create_directory_symlink(secret.parent_path(), game / "linked");
    fs::create_symlink(secret, game / "Chr" / "linked.dxt");
    fs::create_symlink(axe, game / "inside.dxt");
    for (const char* reference :
         {"..\\private\\secret.dxt", "item/../../private/secret.dxt", "linked\\secret.dxt", "chr\\linked.dxt"}) {
        CAPTURE(reference);
        CHECK(resolve(reference).status == Status::outside);
        CHECK(resolve(reference).path.empty());
    }
    CHECK(resolve(secret.string()).path.empty());
    CHECK(resolve("object\\linked.dxt").path.empty());
    CHECK(References(game, index).resolve("secret.dxt", secret).path.empty());
    CHECK(resolve("inside.dxt").path == axe);
}

TEST_CASE_FIXTURE(GameFolder, "the root is the nearest folder above that holds a reference") {
    CHECK(root_for({"private\\secret.dxt", "item\\gone.dxt", "item\\axe.dxt"}) == game);
    CHECK(root_for({"item\\gone.dxt", "..\\..\\private\\secret.dxt"}) == hero.parent_path());
}
