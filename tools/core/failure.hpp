#pragma once

#include <bindery/message.hpp>

#include <stdexcept>

namespace bindery::tool {

/// A file could not be read, converted or written: exit status 1. The verb puts the input's path in front.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A wrong call: exit status 2.
struct Misuse : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The value, or a `Failure`.
template <class T> T take(result<T>&& outcome) {
    if (!outcome) throw Failure(message(outcome.error()));
    return *std::move(outcome);
}

/// Puts a file's path in front of a failure in `work`.
template <class Work> auto about(const std::string& path, Work work) {
    try {
        return work();
    } catch (const Failure& failure) {
        throw Failure(path + ": " + failure.what());
    }
}

} // namespace bindery::tool
