// What including bindery costs a program's build, at -O2.
#include <bench/harness.hpp>

#include <cstdlib>
#include <stdexcept>

namespace {
using namespace bindery;

bench::Work compiling(const std::string& program) {
    return [command = COMPILE_COMMAND + ("/" + program)] {
        bench::require(std::system(command.c_str()) == 0, command + " succeeds");
    };
}

const bench::Group compile_time{[] {
    const std::string baseline = "<vector>, <string> and PFR";
    constexpr int rounds = 3;
    bench::compare("compile: read an n3pmesh", compiling("n3_read.cpp"),
                   {{baseline, 1.0 / 3, compiling("baseline.cpp")}}, rounds);
    bench::compare("compile: view a GameCube model", compiling("nn_view.cpp"),
                   {{baseline, 1.0 / 6, compiling("baseline.cpp")}}, rounds);
}};

} // namespace
