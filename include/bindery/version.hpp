#pragma once

namespace bindery {

inline constexpr char version[] = "0.1.0";

} // namespace bindery
