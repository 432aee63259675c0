// All fuzz targets in one libFuzzer program, so that the formats are compiled once. BINDERY_FUZZ names the target.
//   fuzz --list           prints the targets
//   fuzz --seed FOLDER    fills the folder from generated documents and from BINDERY_CORPUS
//   fuzz --prefixes       examines every prefix of a sample of each of the target's formats
#include <core/files.hpp>
#include <core/settings.hpp>
#include <fuzz/targets.hpp>
#include <properties/oracle.hpp>
#include <support/corpus.hpp>

#include <cstdio>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace bindery::test {
namespace {

constexpr std::size_t largest_seed = 16 << 10;

[[noreturn]] void stop(const std::string& why) {
    std::fprintf(stderr, "%s\n", why.c_str());
    std::abort();
}

const Target& chosen() {
    static const Target& found = []() -> const Target& {
        const char* const name = std::getenv("BINDERY_FUZZ");
        for (const Target& target : all_targets())
            if (name && target.name == name) return target;
        stop("BINDERY_FUZZ must name one of the targets that --list prints");
    }();
    return found;
}

const Subject& subject_of(std::uint8_t first_byte) { return chosen().subjects[first_byte % chosen().subjects.size()]; }

void examine(const Subject& subject, byte_span input) {
    if (const std::string fault = subject.examine(input); !fault.empty())
        stop("FAULT in " + label_of(*subject.format) + " of " + std::to_string(input.size()) + " bytes: " + fault);
}

std::optional<buffer> input_for(const Subject& subject, tool::Document document) {
    return subject.input_for ? subject.input_for(document) : try_to_write(document);
}

std::vector<buffer> generated_inputs(const Subject& subject, u64 seeds) {
    std::vector<buffer> inputs;
    for (u64 seed = 0; seed < seeds; ++seed) {
        Dice dice(seed);
        std::optional<buffer> input = input_for(subject, generate(*subject.format, dice));
        if (input && input->size() < largest_seed) inputs.push_back(std::move(*input));
    }
    return inputs;
}

void write_seeds(const std::filesystem::path& folder) {
    const std::vector<Subject>& subjects = chosen().subjects;
    std::size_t count = 0;
    const auto keep = [&](const Subject& subject, buffer input) {
        input.insert(input.begin(), static_cast<std::byte>(&subject - subjects.data()));
        if (input.size() <= largest_seed) tool::write_file(folder / ("seed-" + std::to_string(count++)), input);
    };
    for (const Subject& subject : subjects)
        for (buffer& input : generated_inputs(subject, 2 + 100 / subjects.size())) keep(subject, std::move(input));
    if (!has_corpus()) return;
    for (const std::filesystem::path& path : corpus_files()) {
        if (std::filesystem::file_size(path) >= largest_seed) continue;
        const buffer bytes = tool::read_file(path);
        const tool::Format* const format = tool::Settings().find_format(bytes, path);
        for (const Subject& subject : subjects)
            if (auto document = subject.format == format ? try_to_read(*format, bytes) : std::nullopt)
                if (auto input = input_for(subject, std::move(*document))) keep(subject, std::move(*input));
    }
}

/// The sample is the longest of a few that is still short, as the work grows with the square of its length.
void examine_prefixes(const Subject& subject) {
    constexpr std::size_t short_enough = 1500;
    const auto rank = [](const buffer& input) {
        return input.size() <= short_enough ? short_enough - input.size() : input.size();
    };
    const std::vector<buffer> inputs = generated_inputs(subject, 8);
    if (inputs.empty()) stop("no sample of " + label_of(*subject.format));
    const buffer& sample = *std::min_element(inputs.begin(), inputs.end(),
                                             [&rank](const auto& a, const auto& b) { return rank(a) < rank(b); });
    const std::size_t step = subject.input_for ? 1 + sample.size() / 100 : 1; // texts are long
    // Each is a copy, so that the sanitiser sees where it ends.
    for (std::size_t size = 0; size <= sample.size(); size += step)
        examine(subject, std::vector(sample.begin(), sample.begin() + size));
}

void list_targets() {
    for (const tool::Format& format : tool::all_formats()) {
        const auto reads_it = [&format](const Subject& subject) {
            return subject.format == &format && !subject.input_for;
        };
        const auto has_it = [&](const Target& target) { return std::ranges::any_of(target.subjects, reads_it); };
        if (std::ranges::none_of(all_targets(), has_it)) stop("no target reads " + label_of(format));
    }
    for (const Target& target : all_targets()) std::puts(std::string(target.name).c_str());
}

} // namespace
} // namespace bindery::test

using namespace bindery::test;

extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
    const std::string_view action = *count > 1 ? (*words)[1] : "";
    if (action == "--list")
        list_targets();
    else if (action == "--seed" && *count == 3)
        write_seeds((*words)[2]);
    else if (action == "--prefixes")
        std::ranges::for_each(chosen().subjects, examine_prefixes);
    else
        return 0;
    std::exit(0);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size != 0) examine(subject_of(data[0]), std::as_bytes(std::span(data + 1, size - 1)));
    return 0;
}

/// Now and then edits the document, not its bytes. That gets past ciphers, and keeps counts and offsets in step.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    if (size != 0 && seed % 16 == 0 && !subject_of(data[0]).input_for)
        if (const auto document =
                try_to_read(*subject_of(data[0]).format, std::as_bytes(std::span(data + 1, size - 1)))) {
            Dice dice(seed);
            edit(document->value(), dice);
            if (const auto bytes = try_to_write(*document); bytes && !bytes->empty() && bytes->size() < room) {
                std::memcpy(data + 1, bytes->data(), bytes->size());
                return bytes->size() + 1;
            }
        }
    return LLVMFuzzerMutate(data, size, room);
}
