#include <archives/entries.hpp>
#include <bindery/n3/texture.hpp>
#include <bindery/nn/archive.hpp>
#include <bindery/trace.hpp>
#include <core/files.hpp>

namespace bindery::tool {
namespace {

using Tables = nn::ArchiveTables<owned>;
using Phone = nn::PhoneArchive<owned>;
using Textures = n3::Textures<owned>;

constexpr std::size_t header_size = 16;

buffer bytes_of(const Document& document) {
    buffer bytes;
    document.write(bytes);
    return bytes;
}

// The variant with a signature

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
    buffer bytes = bytes_of(archive);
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
    const buffer before = bytes_of(plain);
    put_in(*plain.get<Archive>().tables, compressed.version, entries, budget);
    const buffer after = bytes_of(plain);
    if (as_text(before) == as_text(after)) return;
    compressed.deflated = deflate(byte_span(after).subspan(header_size));
    // Nobody knows whether this size counts the header, so it keeps whichever the file did.
    *compressed.inflated_size += static_cast<u32>(after.size() - before.size());
}

/// Calls `use` with the archive in its byte order; false if it is of another format.
bool with_signed(const Document& archive, auto use) {
    if (auto* little = archive.as<nn::Archive<owned, little_endian>>()) return use(*little), true;
    if (auto* big = archive.as<nn::Archive<owned, big_endian>>()) return use(*big), true;
    return false;
}

// The Windows Phone variant, whose offsets count from the outermost archive

i64 data_start(const Phone& phone) {
    const Phone header{{}, phone.flags, phone.entries, phone.offsets, vector<i32>(phone.sizes.size()), {}};
    return static_cast<i64>(bytes_of(Document::of(header)).size());
}

/// Where the archive takes itself to lie.
i64 base_of(const Phone& phone) { return phone.offsets.empty() ? 0 : phone.offsets[0] - data_start(phone); }

void shift(Phone& phone, i64 distance, std::size_t depth);

/// If a member is an archive that takes itself to lie at `from`, makes it lie at `to`.
void move_nested(std::span<std::byte> member, i64 from, i64 to, std::size_t depth) {
    const Format& format = format_of(typeid(Phone));
    if (from == to || member.empty()) return;
    const result<void*> parsed = format.read(member, default_options);
    const std::unique_ptr<void, void (*)(void*)> holder(*parsed, format.destroy);
    auto* const nested = static_cast<Phone*>(holder.get());
    if (!nested || nested->offsets.empty() || base_of(*nested) != from) return;
    limit_nesting(depth);
    shift(*nested, to - from, depth + 1);
    const buffer moved = bytes_of(Document::of(std::move(*nested)));
    std::copy(moved.begin(), moved.end(), member.begin());
}

/// Calls `use(index, member)` for each member, and refuses offsets that leave the entry order.
void for_each_member(auto& phone, auto use) {
    std::size_t start = 0;
    for (std::size_t i = 0; i < phone.entries.size(); ++i) {
        const auto size = static_cast<std::size_t>(phone.sizes[i]);
        if (phone.sizes[i] < 0 || size > phone.data.size() - start ||
            i64{phone.offsets[i]} - phone.offsets[0] != static_cast<i64>(start))
            throw Failure("offsets[" + std::to_string(i) + "]: the member does not follow the one before it");
        use(i, std::span(phone.data).subspan(start, size));
        start += size;
    }
}

void shift(Phone& phone, i64 distance, std::size_t depth) {
    for_each_member(phone, [&](std::size_t i, std::span<std::byte> member) {
        move_nested(member, phone.offsets[i], phone.offsets[i] + distance, depth);
    });
    for (i32& offset : phone.offsets) offset = static_cast<i32>(offset + distance);
}

std::vector<Entry> entries_in(const Phone& phone) {
    std::vector<Entry> entries;
    for_each_member(phone, [&](std::size_t i, byte_span member) {
        entries.push_back({std::string(phone.entries[i].name.view()), {member.begin(), member.end()}});
        move_nested(entries.back().content, phone.offsets[i], 0, 0);
    });
    return entries;
}

void put_in(Phone& phone, std::vector<Entry>& entries) {
    constexpr i8 png_type = 11;
    const i64 base = base_of(phone);
    for (std::size_t i = phone.entries.size(); i < entries.size(); ++i)
        phone.entries.push_back({entries[i].name, extension_of(entries[i].name) == "png" ? png_type : i8{-1}});
    phone.offsets.resize(entries.size());
    phone.sizes.resize(entries.size());
    phone.data.clear();
    const i64 start = base + data_start(phone);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        buffer& content = entries[i].content;
        phone.offsets[i] = static_cast<i32>(start + static_cast<i64>(phone.data.size()));
        phone.sizes[i] = static_cast<i32>(content.size());
        move_nested(content, 0, phone.offsets[i], 0);
        phone.data.insert(phone.data.end(), content.begin(), content.end());
    }
}

} // namespace

void limit_nesting(std::size_t depth) {
    constexpr std::size_t max_archive_nesting = 16;
    if (depth == max_archive_nesting)
        throw Failure("archives nest past the limit of " + std::to_string(max_archive_nesting) + " levels");
}

bool is_amb(const Format& format) { return format.identity.format.starts_with("amb"); }

std::vector<Entry> entries_of(const Document& archive, InflationBudget& budget) {
    std::vector<Entry> entries;
    const auto list_signed = [&]<class Archive>(const Archive& held) {
        entries = held.tables ? entries_in(*held.tables, budget) : entries_of(inflated(archive, held, budget), budget);
    };
    if (with_signed(archive, list_signed)) return entries;
    if (const auto* phone = archive.as<Phone>()) return entries_in(*phone);
    if (!archive.as<Textures>())
        throw Failure("a file of the format " + std::string(archive.format().identity.format) + " is no archive");
    for (const auto& texture : archive.get<Textures>().textures) {
        const std::string number = std::to_string(entries.size());
        entries.push_back({std::string(6 - std::min<std::size_t>(6, number.size()), '0') + number + ".dxt",
                           bytes_of(Document::of(texture))});
    }
    return entries;
}

void hollow_out(Document& archive) {
    with_signed(archive, [](auto& held) {
        if (held.tables)
            for (auto& entry : held.tables->entries)
                if (!as_text(entry.content).starts_with("ZIP!")) entry.content.clear();
    });
    if (auto* textures = archive.as<Textures>()) textures->textures.clear();
    if (auto* phone = archive.as<Phone>()) {
        phone->data.clear();
        phone->sizes = vector<i32>(phone->sizes.size());
        phone->offsets = vector<i32>(phone->offsets.size(), phone->offsets.empty() ? 0 : phone->offsets[0]);
    }
}

void put_entries(Document& archive, std::vector<Entry> entries, InflationBudget& budget) {
    with_signed(archive, [&](auto& held) {
        if (held.tables)
            put_in(*held.tables, held.version, entries, budget);
        else
            put_in_compressed(archive, held, entries, budget);
    });
    if (auto* phone = archive.as<Phone>()) put_in(*phone, entries);
    if (auto* textures = archive.as<Textures>())
        for (const Entry& entry : entries)
            textures->textures.push_back(std::move(about(entry.name, [&] {
                                                       return Document::read(format_of(Identity{"dxt"}), entry.content);
                                                   }).get<n3::Texture<owned>>()));
}

} // namespace bindery::tool
