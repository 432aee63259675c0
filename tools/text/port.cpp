// Moves an NN document to the platform that its output's extension names.
#include <bindery/nn/port.hpp>
#include <text/platforms.hpp>

namespace bindery::tool {
namespace {

/// Files pass through a platform without models, so that the code grows with the platforms and not with their pairs.
template <std::endian Order> struct Stopover : nn::platform<"..IF", Order, nn::family::undescribed> {
    static constexpr char letter = 'q';
};
using Cargo = std::variant<NnFile<Stopover<std::endian::little>>, NnFile<Stopover<std::endian::big>>>;

/// The other platform that has the same models.
template <class Profile> struct Sibling : std::type_identity<Profile> {};
template <> struct Sibling<nn::xbox> : std::type_identity<nn::xbox_big_endian> {};
template <> struct Sibling<nn::xbox_big_endian> : std::type_identity<nn::xbox> {};
template <> struct Sibling<nn::windows> : std::type_identity<nn::xbox360> {};
template <> struct Sibling<nn::xbox360> : std::type_identity<nn::windows> {};

template <class To, class From> NnFile<To> ported(NnFile<From>& file) {
    result<NnFile<To>> moved = nn::port<To>(std::move(file));
    if (moved) return *std::move(moved);
    const std::string chunk = path_of(moved.error());
    throw Failure(chunk + (chunk.empty() ? "" : ": ") + cause_of(moved.error()));
}

struct Platform {
    const Format* format;
    char letter;
    char sibling;
    vector<nn::ChunkId, 8> (*chunks)(const Document&);
    u32& (*alignment)(Document&);
    Document (*to_sibling)(Document&);
    Cargo (*unload)(Document&);
    Document (*load)(Cargo&);

    template <class Profile> static Platform of() {
        using File = NnFile<Profile>;
        using Other = typename Sibling<Profile>::type;
        return {&format_of(typeid(File)),
                Profile::letter,
                Other::letter,
                [](const Document& from) { return nn::chunk_ids(from.get<File>()); },
                [](Document& of) -> u32& { return of.get<File>().alignment.value; },
                [](Document& from) { return Document::of(ported<Other>(from.get<File>())); },
                [](Document& from) { return Cargo(ported<Stopover<Profile::order>>(from.get<File>())); },
                [](Cargo& cargo) {
                    return Document::of(std::visit([](auto& file) { return ported<Profile>(file); }, cargo));
                }};
    }
};

/// A file may keep a last letter that it came with, as real files break the rule too.
void check_name(const Job& job, nn::Extension wanted, std::span<const nn::ChunkId> chunks) {
    const char letter = nn::content_letter(chunks);
    const auto given = nn::parse_extension(job.input.filename().string());
    if (letter == 0 || nn::fits(wanted.content, chunks) || (given && given->content == wanted.content)) return;
    wanted.content = letter;
    throw Failure("its last chunk is " + std::string(nn::kind_of(chunks.back())->letters) +
                  ", so the output must end in " + to_string(wanted) + ", not ." + job.to);
}

void move_to(const Job& job, Document& document, const Platform& from, char to) {
    // PSP files also use the letter of the PlayStation 2. Only one that is named as a PSP's moves there.
    const bool is_psp_name = from.letter == nn::playstation_portable::letter && to == nn::playstation2::letter &&
                             !extension_of(job.input).starts_with(from.letter);
    if (to == from.letter || is_psp_name) return;
    if (to == from.sibling) {
        document = from.to_sibling(document);
    } else {
        Cargo cargo = from.unload(document);
        document = find_platform(&Platform::letter, to)->load(cargo);
    }
}

void adjust(const Job& job, Document& document) {
    const auto wanted = nn_extension(job.to);
    const Platform* const from = wanted ? find_platform(&Platform::format, &document.format()) : nullptr;
    if (!from) return;
    check_name(job, *wanted, from->chunks(document));
    move_to(job, document, *from, wanted->platform);
    if (const auto given = job.settings.parameters.find("alignment"); given != job.settings.parameters.end())
        find_platform(&Platform::format, &document.format())->alignment(document) =
            static_cast<u32>(std::clamp<i64>(given->second, 0, 0xFFFF));
}

/// In a folder, `--to gnm` means the node motions.
bool wants(const Settings&, const std::filesystem::path& input, std::string_view to) {
    const auto given = nn_extension(extension_of(input)), wanted = nn_extension(to);
    return !given || !wanted || given->last_chunk() == wanted->last_chunk();
}

const Registration registration{
    {.handles = [](std::string_view from, std::string_view to) { return from == "nn" && nn_extension(to); },
     .wants = wants,
     .adjust = adjust}};

} // namespace
} // namespace bindery::tool
