#include <archives/variants.hpp>
#include <bindery/n3/texture.hpp>

namespace bindery::tool {

using phone_amb::Phone;
using Textures = n3::Textures<owned>;

void limit_nesting(std::size_t depth) {
    constexpr std::size_t max_archive_nesting = 16;
    if (depth == max_archive_nesting)
        throw Failure("archives nest past the limit of " + std::to_string(max_archive_nesting) + " levels");
}

bool is_amb(const Format& format) { return format.identity.format.starts_with("amb"); }

std::vector<Entry> entries_of(const Document& archive, InflationBudget& budget) {
    if (signed_amb::is(archive)) return signed_amb::entries_of(archive, budget);
    if (const auto* phone = archive.as<Phone>()) return phone_amb::entries_of(*phone);
    if (!archive.as<Textures>())
        throw Failure("a file of the format " + std::string(archive.format().identity.format) + " is no archive");
    std::vector<Entry> entries;
    for (const auto& texture : archive.get<Textures>().textures) {
        const std::string number = std::to_string(entries.size());
        entries.push_back({std::string(6 - std::min<std::size_t>(6, number.size()), '0') + number + ".dxt",
                           Document::of(texture).bytes()});
    }
    return entries;
}

void hollow_out(Document& archive) {
    if (signed_amb::is(archive)) signed_amb::hollow_out(archive);
    if (auto* textures = archive.as<Textures>()) textures->textures.clear();
    if (auto* phone = archive.as<Phone>()) phone_amb::hollow_out(*phone);
}

void put_entries(Document& archive, std::vector<Entry> entries, InflationBudget& budget) {
    if (signed_amb::is(archive)) signed_amb::put_entries(archive, entries, budget);
    if (auto* phone = archive.as<Phone>()) phone_amb::put_entries(*phone, entries);
    if (auto* textures = archive.as<Textures>())
        for (const Entry& entry : entries)
            textures->textures.push_back(
                about(entry.name, [&] { return take(read_registered<n3::Texture<owned>>(entry.content)); }));
}

} // namespace bindery::tool
