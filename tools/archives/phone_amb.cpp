#include <archives/variants.hpp>
#include <core/files.hpp>

namespace bindery::tool::phone_amb {
namespace {

i64 data_start(const Phone& phone) {
    const Phone header{{}, phone.flags, phone.entries, phone.offsets, vector<i32>(phone.sizes.size()), {}};
    return static_cast<i64>(Document::of(header).bytes().size());
}

/// Where the archive takes itself to lie.
i64 base_of(const Phone& phone) { return phone.offsets.empty() ? 0 : phone.offsets[0] - data_start(phone); }

void shift(Phone& phone, i64 distance, std::size_t depth);

/// If a member is an archive that takes itself to lie at `from`, makes it lie at `to`.
void move_nested(std::span<std::byte> member, i64 from, i64 to, std::size_t depth) {
    if (from == to || member.empty()) return;
    result<Phone> nested = read_registered<Phone>(member);
    if (!nested || nested->offsets.empty() || base_of(*nested) != from) return;
    limit_nesting(depth);
    shift(*nested, to - from, depth + 1);
    const buffer moved = Document::of(std::move(*nested)).bytes();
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

} // namespace

std::vector<Entry> entries_of(const Phone& phone) {
    std::vector<Entry> entries;
    for_each_member(phone, [&](std::size_t i, byte_span member) {
        entries.push_back({std::string(phone.entries[i].name.view()), {member.begin(), member.end()}});
        move_nested(entries.back().content, phone.offsets[i], 0, 0);
    });
    return entries;
}

void hollow_out(Phone& phone) {
    phone.data.clear();
    phone.sizes = vector<i32>(phone.sizes.size());
    phone.offsets = vector<i32>(phone.offsets.size(), phone.offsets.empty() ? 0 : phone.offsets[0]);
}

void put_entries(Phone& phone, std::vector<Entry>& entries) {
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

} // namespace bindery::tool::phone_amb
