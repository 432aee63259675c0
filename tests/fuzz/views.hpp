#pragma once

#include <core/formats.hpp>

/// Each format's view behind one interface, as core/formats.hpp has its owned document.
namespace bindery::test {

struct ViewOutcome {
    std::optional<error> refusal;
    std::string fault; ///< empty if the view rewrites to its bytes and holds the owned document's values
};

struct ViewedFormat {
    Identity identity;
    /// `owned` is null if reading refused the bytes.
    ViewOutcome (*examine)(byte_span bytes, const Value* owned);
};

// Spread over several files only so that they compile side by side.
void add_n3_views(std::vector<ViewedFormat>& views);
void add_nn_little_endian_views(std::vector<ViewedFormat>& views);
void add_nn_big_endian_views(std::vector<ViewedFormat>& views);

} // namespace bindery::test
