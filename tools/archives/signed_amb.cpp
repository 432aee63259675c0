#include <archives/variants.hpp>
#include <bindery/trace.hpp>
#include <core/files.hpp>

namespace bindery::tool::signed_amb {
namespace {

using Tables = nn::ArchiveTables<owned>;

constexpr std::size_t header_size = 16;

std::vector<Entry> entries_in(const Tables& tables, InflationBudget& budget) {
    std::vector<Entry> entries;
    for (const auto& stored : tables.entries) {
        std::optional<buffer> unzipped = unzip_member(stored.content, budget);
        entries.push_back({tables.names ? std::string((*tables.names)[entries.size()].view()) : "",
                           unzipped ? std::move(*unzipped) : stored.content});
    }
    return entries;
}

void put_in(Tables& tables, u32 version, std::vector<Entry>& entries, InflationBudget& budget) {
    if (tables.entries.empty() && !entries.empty()) {
        tables.first_data = nn::Mark{};
        tables.names.emplace();
    }
    for (std::size_t i = tables.entries.size(); i < entries.size(); ++i) {
        tables.entries.emplace_back().upper_words.resize((version - 0x20) / 8);
        if (tables.names && !tables.names->emplace_back().assign(entries[i].name))
            throw Failure("the name " + entries[i].name + " is longer than 31 bytes");
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        buffer& stored = tables.entries[i].content;
        const std::optional<buffer> old = unzip_member(stored, budget);
        if (!old)
            stored = std::move(entries[i].content);
        else if (as_text(*old) != as_text(entries[i].content))
            stored = zip_member(entries[i].content, stored);
    }
}

/// Entries may be countless, or all point to the same bytes, which would multiply what was inflated.
class Meter final : public Tracer {
public:
    explicit Meter(const InflationBudget& budget) : budget_(budget) {}

    void enter(std::size_t) override { budget_.spend(entry_cost); }
    void run(const Run& values) override { budget_.spend(u64{values.count} * values.type.stored_size); }

private:
    using Tracer::enter;
    static constexpr u64 entry_cost = 1024;
    InflationBudget budget_;
};

/// A compressed archive as the plain one that it holds.
template <class Archive>
Document inflated(const Document& archive, const Archive& compressed, InflationBudget& budget) {
    buffer bytes = archive.bytes();
    bytes.resize(header_size);
    bytes.back() = std::byte{};
    Meter meter(budget);
    const buffer rest = budget.inflate(compressed.deflated);
    bytes.insert(bytes.end(), rest.begin(), rest.end());
    if (const auto failure = archive.format().trace(bytes, meter, default_options)) throw Failure(message(*failure));
    return Document::read(archive.format(), bytes);
}

template <class Archive>
void put_in_compressed(const Document& archive, Archive& compressed, std::vector<Entry>& entries,
                       InflationBudget& budget) {
    const Document plain = inflated(archive, compressed, budget);
    const buffer before = plain.bytes();
    put_in(*plain.get<Archive>().tables, compressed.version, entries, budget);
    const buffer after = plain.bytes();
    if (as_text(before) == as_text(after)) return;
    compressed.deflated = deflate(byte_span(after).subspan(header_size));
    // Nobody knows whether this size counts the header, so it keeps whichever the file did.
    *compressed.inflated_size += static_cast<u32>(after.size() - before.size());
}

/// Calls `use` with the archive in its byte order.
auto with_signed(const Document& archive, auto use) {
    auto* const little = archive.as<nn::Archive<owned, little_endian>>();
    return little ? use(*little) : use(archive.get<nn::Archive<owned, big_endian>>());
}

} // namespace

std::vector<Entry> entries_of(const Document& archive, InflationBudget& budget) {
    return with_signed(archive, [&](const auto& held) {
        return held.tables ? entries_in(*held.tables, budget)
                           : signed_amb::entries_of(inflated(archive, held, budget), budget);
    });
}

void hollow_out(Document& archive) {
    with_signed(archive, [](auto& held) {
        if (held.tables)
            for (auto& entry : held.tables->entries)
                if (!as_text(entry.content).starts_with("ZIP!")) entry.content.clear();
    });
}

void put_entries(Document& archive, std::vector<Entry>& entries, InflationBudget& budget) {
    with_signed(archive, [&](auto& held) {
        if (held.tables)
            put_in(*held.tables, held.version, entries, budget);
        else
            put_in_compressed(archive, held, entries, budget);
    });
}

} // namespace bindery::tool::signed_amb
