// How the examples report an error.
#pragma once

#include <bindery/message.hpp>

#include <cstdio>
#include <string>

/// Prints a line such as `a.n3pmesh: vertices at 0x1f: needs 96 bytes, 33 left`, and gives the exit status.
inline int fail(const std::string& path, const bindery::error& failure) {
    std::fprintf(stderr, "%s: %s\n", path.c_str(), bindery::message(failure).c_str());
    return 1;
}

inline int usage(const char* call) {
    std::fprintf(stderr, "usage: %s\n", call);
    return 2;
}
