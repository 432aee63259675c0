// Benchmarks are ratios to a baseline timed in the same run:
//
//     const bench::Group meshes{[] {
//         const auto files = ...;
//         bench::compare("n3pmesh read", [&] { ... }, {{"memcpy", 0.6, [&] { ... }}});
//     }};
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bindery::bench {

using Work = std::function<void()>;

/// Registers a function that prepares its inputs and then calls `compare` or `report`.
struct Group {
    explicit Group(void (*run)());
};

struct Baseline {
    std::string name;
    /// The least acceptable ratio of the baseline's time to ours: "at most 3 times as long" is 1.0 / 3.
    double target;
    Work work;
};

/// Whether `--only` lets a row of this name through. Ask before preparing something costly.
bool wanted(const std::string& name);

/// Runs all the contenders in turn, round after round, and gives each one's best time in seconds.
std::vector<double> race(const std::vector<Work>& contenders, int rounds = 7);

/// Races our work against the baselines, and reports a row for each of them.
void compare(const std::string& name, const Work& ours, const std::vector<Baseline>& baselines, int rounds = 7);

/// Reports a ratio that was measured in some other way, such as memory or quality. Higher is better.
void report(const std::string& name, const std::string& baseline, double ratio, double target);

/// A contender that does the wrong work must not be timed.
void require(bool holds, const std::string& what);

/// The path of the command line that was built with these benchmarks.
std::string tool_path();

/// Stops the optimiser from dropping the work that made a value.
template <class T> void keep(const T& value) { asm volatile("" : : "g"(&value) : "memory"); }

} // namespace bindery::bench
