// NN files against hand-written code, and against what the games do.
#include "file_set.hpp"
#include "motion_by_hand.hpp"

namespace bindery::bench {
namespace {

buffer room(FileSet::large);

template <class Profile> auto view_file(byte_span file) { return view<nn::File, Profile>(file); }
template <class Profile> auto write_file(const nn::File<owned, Profile>& file) { return write(file, std::span(room)); }

template <class Profile> std::vector<nn::File<owned, Profile>> read_all(const FileSet& set) {
    std::vector<nn::File<owned, Profile>> documents;
    for (const byte_span file : set.files) {
        documents.push_back(*read<nn::File, Profile>(file));
        require(view_file<Profile>(file) && same_bytes({room.data(), *write_file(documents.back())}, file),
                "a round trip");
    }
    return documents;
}

const Group motions{[] {
    namespace hand = motion_by_hand;
    if (!test::has_corpus() || !(wanted("gnm view") || wanted("gnm read") || wanted("gnm write"))) return;
    const auto read_by_hand = [](byte_span bytes) {
        std::pair<hand::File, bool> file{};
        file.second = hand::read(bytes, file.first);
        return file;
    };
    const auto view_by_hand = [](byte_span bytes) {
        std::pair<hand::Parts, bool> parts;
        parts.second = hand::view(bytes, parts.first);
        return parts;
    };
    const auto write_by_hand = [](const hand::File& file) { return hand::write(file, room); };

    auto originals = FileSet::load({".gnm", ".gnv"});
    const std::size_t all = originals.size();
    std::erase_if(originals, [&](byte_span bytes) {
        const auto [file, is_read] = read_by_hand(bytes);
        return !is_read || !view_by_hand(bytes).second || !same_bytes({room.data(), write_by_hand(file)}, bytes);
    });
    require(2 * originals.size() > all, "the hand-written code serves most motions");
    const FileSet set(originals);
    const auto documents = read_all<nn::gamecube>(set);

    compare("gnm view", set.each(view_file<nn::gamecube>), {{"hand-written", 0.9, set.each(view_by_hand)}},
            many_rounds);
    compare("gnm read", set.each([](byte_span file) { return read<nn::File, nn::gamecube>(file); }),
            {{"hand-written", 0.95, set.each(read_by_hand)}}, many_rounds);
    compare("gnm write", each_of(documents, write_file<nn::gamecube>),
            {{"hand-written", 0.95, each_of(documents, write_by_hand)}}, many_rounds);
}};

/// How the games load: a copy, in which each word that NOF0 lists becomes an address.
template <std::endian Order> std::byte* copy_and_patch(byte_span file) {
    const auto word = [](const std::byte* at) { return detail::load_as<u32, Order>(at); };
    std::byte* const copy = static_cast<std::byte*>(std::memcpy(room.data(), file.data(), file.size()));
    std::byte* const data = copy + word(copy + 12);
    const std::byte* const table = copy + word(copy + 20);
    for (std::size_t i = 0, count = word(table + 8); i < count; ++i) {
        std::byte* const pointer = data + word(table + 16 + 4 * i);
        detail::store<std::endian::native>(pointer,
                                           word(pointer) + static_cast<u32>(reinterpret_cast<std::uintptr_t>(data)));
    }
    return copy;
}

template <class Profile> void time_models(const std::string& name) {
    if (!test::has_corpus() || !(wanted(name + " view") || wanted(name + " read") || wanted(name + " write"))) return;
    const FileSet set(FileSet::load({"." + name}));
    const auto documents = read_all<Profile>(set);
    const auto read_into_arena = [](byte_span file) {
        static arena memory;
        memory.reset();
        return read<nn::File, Profile>(file, {.arena = &memory});
    };
    compare(name + " view", set.each(view_file<Profile>),
            {{"copy and patch", 1, set.each(copy_and_patch<Profile::order>)}}, many_rounds);
    compare(name + " read into an arena", set.each(read_into_arena), {{"memcpy", 0.25, set.copying()}}, many_rounds);
    compare(name + " write", each_of(documents, write_file<Profile>), {{"memcpy", 0.25, set.copying()}}, many_rounds);
}

const Group models{[] {
    time_models<nn::xbox>("xno");
    time_models<nn::gamecube>("gno");
}};

} // namespace
} // namespace bindery::bench
