// Declares WAV, and appends a tenth of a second of silence to a file. Every size follows.
#include "fail.hpp"
#include "save.hpp"

#include <bindery/bindery.hpp>
#include <bindery/file.hpp>

using namespace bindery;

template <storage S> struct Sound {
    u16 encoding;
    u16 channels;
    u32 sample_rate;
    u32 bytes_a_second;
    u16 bytes_a_frame;
    u16 bits_a_sample;
    bytes<S> extension;

    static constexpr auto rules = layout(field("extension", until_end));
};

template <storage S> struct Chunk {
    u32 id;
    derived<u32> size;
    choice<Sound<S>, bytes<S>> body;
    padding<S> to_even;

    static constexpr auto rules =
        layout(field("id", always_big),
               field("body", sized_by("size"), until_end, option("sound", at("id") == 0x666D7420), otherwise("data")),
               field("to_even", aligned(2)));
};

template <storage S> struct Wav {
    magic<"RIFF"> signature;
    stated<u32> size; // recorders often get it wrong
    magic<"WAVE"> form;
    list<S, Chunk<S>> chunks;

    static constexpr auto rules = layout(field("size", equals(4 + bytes_of("chunks"))), field("chunks", until_end));
};

int main(int argc, char** argv) {
    if (argc != 3) return usage("wav IN.wav OUT.wav");
    const auto file = load_file(argv[1]);
    auto wav = file ? read<Wav>(*file) : file.error();
    if (!wav) return fail(argv[1], wav.error());

    std::size_t silence = 0;
    for (auto& chunk : wav->chunks) {
        if (const auto* sound = std::get_if<Sound<owned>>(&chunk.body))
            silence = sound->sample_rate / 10 * std::size_t{sound->bytes_a_frame};
        else if (auto& samples = std::get<buffer>(chunk.body); chunk.id == 0x64617461)
            samples.resize(samples.size() + silence);
    }
    return save(*wav, argv[2]);
}
