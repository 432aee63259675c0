#pragma once

#include <archives/compression.hpp>
#include <core/formats.hpp>

/// The files in an AMB of any variant, a `gtt` or a `tct`. Everything here throws `Failure`.
namespace bindery::tool {

/// Refuses to go into an archive that lies `depth` archives deep, if that is the limit.
void limit_nesting(std::size_t depth);

struct Entry {
    std::string name; ///< as stored; may be empty
    buffer content;   ///< as a file of its own: inflated, and with its own offsets
};

bool is_amb(const Format& format);

/// In order, with the empty slots.
std::vector<Entry> entries_of(const Document& archive, InflationBudget& budget);

/// Drops the entries' content, but for compressed parts: compressing again might not give the same bytes.
void hollow_out(Document& archive);

/// Gives an archive these entries: first those that it has, whose other fields stay, and then any new ones.
void put_entries(Document& archive, std::vector<Entry> entries, InflationBudget& budget);

} // namespace bindery::tool
