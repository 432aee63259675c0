// The command line, as whole processes.
#include "file_set.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace bindery::bench {
namespace {

namespace fs = std::filesystem;

/// Runs a program with its output thrown away.
void run(std::vector<std::string> words, bool may_find = false) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, 1, 2);
    pid_t child = 0;
    int status = -1;
    if (posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ) == 0) waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    // 1 is a finding of `check`, `diff` or `cmp`.
    require(WIFEXITED(status) && WEXITSTATUS(status) <= int{may_find}, words[0] + " " + words[1] + " succeeds");
}

using Words = std::vector<std::string>;

Work running(const Words& words, bool may_find = false) {
    return [words, may_find] { run(words, may_find); };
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

/// Calls `time(size, file)` with the smallest, the middle and the largest of some real files.
void for_each_size(std::initializer_list<std::string_view> extensions, auto time) {
    auto paths = test::corpus_files(extensions);
    if (paths.empty()) return;
    std::stable_sort(paths.begin(), paths.end(), [](auto& a, auto& b) { return fs::file_size(a) < fs::file_size(b); });
    time("tiny", paths.front());
    time("typical", paths[paths.size() / 2]);
    time("large", paths.back());
}

/// A verb may take twice as long as the everyday program that is most like it.
void time_verb(const std::string& name, Words ours, const Words& theirs, bool may_find = false) {
    ours.insert(ours.begin(), tool_path());
    compare(name, running(ours, may_find), {{theirs[0], 0.5, running(theirs, may_find)}}, 15);
}

const Group verbs{[] {
    const fs::path folder = fs::temp_directory_path() / ("bindery-verbs-" + std::to_string(getpid()));
    fs::create_directories(folder);

    const auto time_reading = [&](const std::string& family) {
        return [&, family](const std::string& size, const fs::path& file) {
            const std::string of = " " + family + ", " + size;
            for (const char* verb : {"verify", "info", "check"})
                time_verb("bindery " + (verb + of), {verb, file}, {"cat", file}, true);
            time_verb("bindery explain" + of, {"explain", file}, {"od", "-tx4", file});
            const fs::path copy = folder / ("copy" + file.extension().string());
            fs::copy_file(file, copy, fs::copy_options::overwrite_existing);
            time_verb("bindery diff" + of, {"diff", file, copy}, {"cmp", file, copy});
            fs::remove(copy);
        };
    };
    for_each_size({".n3pmesh"}, time_reading("n3pmesh"));
    for_each_size({".xno"}, time_reading("xno"));
    time_verb("bindery layout", {"layout", "n3shape"}, {"cat", "/dev/null"});

    // gzip works on the longer of the two forms, and writes a file as `convert` does.
    const auto time_converting = [&](const std::string& from, const std::string& to, bool comes_back = true) {
        for_each_size({"." + from}, [&](const std::string& size, const fs::path& file) {
            const std::string there = "bindery convert " + from + " to " + to + ", " + size;
            const std::string back = "bindery convert " + to + " to " + from + ", " + size;
            if (!wanted(there) && !wanted(back)) return;
            const fs::path other = folder / ("other." + to);
            run({tool_path(), "convert", file, other});
            fs::remove(folder / "longer");
            fs::copy_file(fs::file_size(file) > fs::file_size(other) ? file : other, folder / "longer");
            const Words squeezing{"gzip", "-1kf", folder / "longer"};
            time_verb(there, {"convert", file, other}, squeezing);
            if (comes_back) time_verb(back, {"convert", other, folder / ("again." + from)}, squeezing);
        });
    };
    time_converting("n3pmesh", "json");
    time_converting("dxt", "png");
    time_converting("dxt", "dds");
    time_converting("tbl", "csv");
    time_converting("xno", "xto");
    time_converting("xnm", "gnm");
    time_converting("xno", "glb", false);

    for_each_size({".amb"}, [&](const std::string& size, const fs::path& file) {
        if (!wanted("bindery unpack, " + size) && !wanted("bindery pack, " + size)) return;
        const fs::path entries = folder / "entries";
        const fs::path bundle = folder / "entries.tar";
        const auto afresh = [&entries](const Words& words) {
            return [&entries, words] { fs::remove_all(entries), run(words); };
        };
        const Work unpacking = afresh({tool_path(), "unpack", file, entries});
        const Words bundling{"tar", "-C", folder, "-cf", bundle, "entries"};
        unpacking();
        run(bundling);
        time_verb("bindery pack, " + size, {"pack", entries, folder / "again.amb"}, bundling);
        compare("bindery unpack, " + size, unpacking, {{"tar", 0.5, afresh({"tar", "-C", folder, "-xf", bundle})}}, 15);
    });
    fs::remove_all(folder);
}};

} // namespace
} // namespace bindery::bench
