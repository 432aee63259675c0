// The command line, as whole processes.
#include "file_set.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

namespace bindery::bench {
namespace {

namespace fs = std::filesystem;

/// Runs a program with its output thrown away.
void run(std::vector<std::string> words) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = -1;
    if (posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ) == 0) waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    require(status == 0, words[0] + " succeeds");
}

Work running(const std::vector<std::string>& words) {
    return [words] { run(words); };
}

const Group whole_game{[] {
    if (!test::has_corpus() || !wanted("verify a game")) return;
    const fs::path game = fs::temp_directory_path() / ("bindery-game-" + std::to_string(getpid()));
    const fs::path assets = test::corpus_folder() / "n3";
    constexpr std::uintmax_t game_size = 600'000'000;
    for (std::uintmax_t size = 0, copy = 0; size < game_size; ++copy)
        for (const auto& entry : fs::recursive_directory_iterator(assets)) {
            if (!entry.is_regular_file()) continue;
            const fs::path path = game / std::to_string(copy) / entry.path().lexically_relative(assets);
            fs::create_directories(path.parent_path());
            fs::copy_file(entry.path(), path);
            size += entry.file_size();
        }
    compare("verify a game", running({tool_path(), "verify", game}),
            {{"find -exec cat", 1, running({"find", game, "-type", "f", "-exec", "cat", "{}", "+"})}});

    // A spawned child's peak would start at this program's, so `time` does the measuring.
    run({"time", "--format=%M", "--output", game / "peak", tool_path(), "verify", game});
    double kibibytes = 0;
    std::ifstream(game / "peak") >> kibibytes;
    report("verify a game: memory", "100 MB", 100e6 / (1024 * kibibytes), 1);
    fs::remove_all(game);
}};

const Group small_file{[] {
    const auto shapes = test::corpus_files({".n3shape"});
    if (shapes.empty()) return;
    compare("info on a small file", running({tool_path(), "info", shapes[0]}),
            {{"cat", 0.5, running({"cat", shapes[0]})}}, 200);
}};

} // namespace
} // namespace bindery::bench
