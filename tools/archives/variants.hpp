#pragma once

#include <archives/entries.hpp>
#include <bindery/nn/archive.hpp>

/// What entries.hpp offers, for each variant of AMB.
namespace bindery::tool {

/// With a signature, in either byte order, and perhaps compressed.
namespace signed_amb {
inline bool is(const Document& archive) { return archive.format().identity.format == "amb"; }
std::vector<Entry> entries_of(const Document& archive, InflationBudget& budget);
void hollow_out(Document& archive);
void put_entries(Document& archive, std::vector<Entry>& entries, InflationBudget& budget);
} // namespace signed_amb

/// On Windows Phone, where offsets count from the outermost archive.
namespace phone_amb {
using Phone = nn::PhoneArchive<owned>;
std::vector<Entry> entries_of(const Phone& phone);
void hollow_out(Phone& phone);
void put_entries(Phone& phone, std::vector<Entry>& entries);
} // namespace phone_amb

} // namespace bindery::tool
