#include "harness.hpp"

#include <CLI/CLI.hpp>
#include <boost/json/serialize.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>

namespace bindery::bench {
namespace {

struct Row {
    std::string name;
    std::string baseline;
    double ratio;
    double target;
};

struct Session {
    std::vector<void (*)()> groups;
    std::string only;
    std::vector<Row> rows;
};

Session& session() {
    static Session instance;
    return instance;
}

void print_json(const Row& row) {
    std::printf("{\"name\":%s,\"baseline\":%s,\"ratio\":%.4g,\"target\":%.4g}\n",
                boost::json::serialize(boost::json::string_view(row.name)).c_str(),
                boost::json::serialize(boost::json::string_view(row.baseline)).c_str(), row.ratio, row.target);
}

void print_table(const std::vector<Row>& rows) {
    std::printf("%-52s %-32s %9s %9s\n", "name", "baseline", "ratio", "target");
    for (const Row& row : rows)
        std::printf("%-52s %-32s %9.2f %9.2f%s\n", row.name.c_str(), row.baseline.c_str(), row.ratio, row.target,
                    row.ratio < row.target ? "  short" : "");
}

int run(int argc, char** argv) {
    CLI::App app("Times bindery against baselines. A ratio above 1 means that bindery does better.");
    bool as_json = false;
    app.add_flag("--json", as_json, "Print one JSON object a line");
    app.add_option("--only", session().only, "Time only the rows whose names contain this");
    CLI11_PARSE(app, argc, argv);

    for (const auto group : session().groups) group();
    std::vector<Row>& rows = session().rows;
    std::stable_sort(rows.begin(), rows.end(),
                     [](const Row& a, const Row& b) { return a.ratio / a.target < b.ratio / b.target; });
    if (as_json)
        std::for_each(rows.begin(), rows.end(), print_json);
    else
        print_table(rows);
    return 0;
}

} // namespace

Group::Group(void (*run)()) { session().groups.push_back(run); }

bool wanted(const std::string& name) { return name.find(session().only) != std::string::npos; }

std::vector<double> race(const std::vector<Work>& contenders, int rounds) {
    std::vector<double> best(contenders.size(), std::numeric_limits<double>::infinity());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t turn = 0; turn < contenders.size(); ++turn) {
            // A different contender starts each round, so that none always inherits the same caches.
            const std::size_t index = (turn + static_cast<std::size_t>(round)) % contenders.size();
            const auto start = std::chrono::steady_clock::now();
            contenders[index]();
            const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
            best[index] = std::min(best[index], taken.count());
        }
    }
    return best;
}

void compare(const std::string& name, const Work& ours, const std::vector<Baseline>& baselines, int rounds) {
    if (!wanted(name)) return;
    std::vector<Work> contenders{ours};
    for (const Baseline& baseline : baselines) contenders.push_back(baseline.work);
    const std::vector<double> seconds = race(contenders, rounds);
    for (std::size_t i = 0; i < baselines.size(); ++i)
        report(name, baselines[i].name, seconds[i + 1] / seconds[0], baselines[i].target);
}

void report(const std::string& name, const std::string& baseline, double ratio, double target) {
    if (wanted(name)) session().rows.push_back({name, baseline, ratio, target});
}

void require(bool holds, const std::string& what) {
    if (!holds) throw std::logic_error("benchmark check failed: " + what);
}

std::string tool_path() { return BINDERY_TOOL; }

} // namespace bindery::bench

int main(int argc, char** argv) {
    try {
        return bindery::bench::run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench: %s\n", error.what());
        return 1;
    }
}
