// Every family's view.
#include "samples.hpp"

#include <bindery/n3/formats.hpp>
#include <bindery/nn/archive.hpp>
#include <bindery/nn/file.hpp>

namespace bindery::bench {
namespace {

template <class Document, std::endian Order> void time_views(const Identity& identity) {
    static buffer scratch(FileSet::large);
    const options given{.scratch = scratch};
    const auto view_file = [&given](byte_span file) { return detail::view_as<Document, Order>(file, given); };
    for (const Sample& sample : all_samples()) {
        if (sample.format->identity != identity || !wanted(sample.row("view"))) continue;
        const FileSet set = sample.repeated();
        for (const byte_span file : set.files) require(static_cast<bool>(view_file(file)), sample.row("view"));
        const Work reading = set.each([&sample](byte_span file) { return tool::Document::read(*sample.format, file); });
        compare(sample.row("view"), set.each(view_file), {{"its read", 1, reading}}, set.rounds());
    }
}

template <template <class, class> class Format, class Profile> void time_platform(const Identity& identity) {
    time_views<Format<viewed<Profile::order>, Profile>, Profile::order>(identity);
}

const Group views{[] {
    n3::for_each_format<viewed<>>(
        []<class Document>(std::string_view format) { time_views<Document, std::endian::little>({format}); });
    time_views<nn::PhoneArchive<viewed<>>, std::endian::little>({"amb_phone"});
    time_platform<nn::File, nn::xbox>({"nn", "xbox"});
    time_platform<nn::File, nn::gamecube>({"nn", "gamecube"});
    time_platform<nn::File, nn::mobile>({"nn", "mobile"});
    time_platform<nn::Project, nn::xbox>({"nn_project", "xbox"});
    time_platform<nn::Project, nn::xbox_big_endian>({"nn_project", "xbox_big_endian"});
}};

} // namespace
} // namespace bindery::bench
