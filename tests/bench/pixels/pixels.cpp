#include <bench/harness.hpp>
#include <bindery/image/bitmap_pixels.hpp>
#include <bindery/n3/pixels.hpp>
#include <pixels/kernels.hpp>
#include <support/corpus.hpp>

#include <squish.h>
#include <stb_image.h>
#include <stb_image_write.h>
// Compiled here, so that it is inlined into its loop as ours is.
#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

#include <cmath>
#include <cstdlib>
#include <memory>
#include <random>

// Some builds of libsquish use all cores.
extern "C" [[gnu::weak]] void omp_set_num_threads(int count);

namespace bindery::bench {
namespace {

namespace fs = std::filesystem;
using image::Image;
using image::Pixel;
using image::PixelFormat;
using Bytes = std::vector<std::byte>;

template <class Range> auto* octets(Range& range) { return reinterpret_cast<unsigned char*>(range.data()); }
template <class Range> auto* octets(const Range& range) { return reinterpret_cast<const unsigned char*>(range.data()); }

int squish_flag(PixelFormat format) {
    return format == PixelFormat::dxt1 ? squish::kDxt1 : format == PixelFormat::dxt3 ? squish::kDxt3 : squish::kDxt5;
}

// Block by block, which is faster than libsquish's own loop is on one thread.
void squish_decode(PixelFormat format, const std::byte* block, Image& out) {
    const int flag = squish_flag(format);
    const std::size_t block_size = stored_size(format, 4, 4);
    for (std::size_t y = 0; y < out.height; y += 4) {
        for (std::size_t x = 0; x < out.width; x += 4, block += block_size) {
            std::array<Pixel, 16> tile;
            squish::Decompress(octets(tile), block, flag);
            for (std::size_t row = 0; row < 4; ++row) std::memcpy(&out.at(x, y + row), &tile[4 * row], 16);
        }
    }
}

Bytes encoded(PixelFormat format, const Image& image) {
    Bytes blocks(stored_size(format, image.width, image.height));
    keep(image::encode(format, image.width, image.height, image.pixels, blocks, tool::pixel_kernels()));
    return blocks;
}

Bytes stb_encoded(PixelFormat format, const Image& image) {
    Bytes blocks(stored_size(format, image.width, image.height));
    unsigned char* out = octets(blocks);
    for (std::size_t y = 0; y < image.height; y += 4) {
        for (std::size_t x = 0; x < image.width; x += 4, out += stored_size(format, 4, 4)) {
            std::array<Pixel, 16> tile;
            for (std::size_t row = 0; row < 4; ++row) std::memcpy(&tile[4 * row], &image.at(x, y + row), 16);
            stb_compress_dxt_block(out, octets(tile), format == PixelFormat::dxt5 ? 1 : 0, STB_DXT_HIGHQUAL);
        }
    }
    return blocks;
}

/// The first 64 real textures of 256 by 256 pixels.
const std::vector<Image>& real_images() {
    static const std::vector<Image> images = [] {
        std::vector<Image> found;
        for (const fs::path& path : test::corpus_files({".dxt"})) {
            const Bytes bytes = test::read_file(path);
            const auto texture = view<n3::Texture>(bytes);
            if (texture && texture->width == 256 && texture->height == 256 && found.size() < 64)
                found.push_back(*n3::decode(*texture, 0, tool::pixel_kernels()));
        }
        return found;
    }();
    return images;
}

void race_decoding(const std::string& name, PixelFormat format) {
    if (!wanted(name + " decode")) return;
    std::vector<Bytes> inputs;
    Image ours = Image::blank(256, 256);
    Image theirs = ours;
    const auto decode = [&](const Bytes& in) {
        keep(image::decode(format, 256, 256, in, ours.pixels, tool::pixel_kernels()));
    };
    for (const Image& image : real_images()) {
        decode(inputs.emplace_back(encoded(format, image)));
        squish_decode(format, inputs.back().data(), theirs);
        require(ours == theirs, name + " pixels are libsquish's");
    }
    const auto by_image = [&] {
        for (const Bytes& in : inputs)
            squish::DecompressImage(octets(theirs.pixels), 256, 256, in.data(), squish_flag(format));
    };
    const auto by_block = [&] {
        for (const Bytes& in : inputs) squish_decode(format, in.data(), theirs);
    };
    const double target = format == PixelFormat::dxt1 ? 15 : 8;
    compare(name + " decode", [&] { std::for_each(inputs.begin(), inputs.end(), decode); },
            {{"libsquish, whole images", target, by_image}, {"libsquish, a tuned block loop", target, by_block}});
}

void race_encoding(const std::string& name, PixelFormat format, std::vector<Image> images, double target) {
    if (!wanted(name + ", squared error")) return;
    if (format == PixelFormat::dxt1)
        for (Image& image : images)
            for (Pixel& pixel : image.pixels) pixel.a = 255;
    const auto run = [&](auto encoder) {
        return [&, encoder] {
            for (const Image& image : images) keep(encoder(format, image));
        };
    };
    compare(name, run(encoded), {{"stb_dxt, high quality", target, run(stb_encoded)}});

    const auto squared_error = [&](auto encoder) {
        double sum = 0;
        for (const Image& image : images) {
            Image result = image;
            squish_decode(format, encoder(format, image).data(), result);
            for (std::size_t i = 0; i < 4 * image.pixels.size(); ++i)
                sum += std::pow(octets(image.pixels)[i] - octets(result.pixels)[i], 2);
        }
        return sum;
    };
    // 0.05 dB of PSNR is this ratio of squared errors.
    report(name + ", squared error", "stb_dxt, high quality", squared_error(stb_encoded) / squared_error(encoded),
           std::pow(10, -0.05 / 10));
}

const Group blocks{[] {
    if (!test::has_corpus() || real_images().empty()) return;
    if (omp_set_num_threads != nullptr) omp_set_num_threads(1);
    race_decoding("DXT1", PixelFormat::dxt1);
    race_decoding("DXT3", PixelFormat::dxt3);
    race_decoding("DXT5", PixelFormat::dxt5);

    // Halving takes away the structure that earlier compression left.
    std::vector<Image> halves;
    std::vector<Image> flats;
    for (const Image& image : real_images()) {
        halves.push_back(halved(image, tool::pixel_kernels()));
        flats.push_back({128, 128, vector<Pixel>(128 * 128, halves.back().at(64, 64))});
    }
    for (const auto& [name, format] : {std::pair{"DXT1", PixelFormat::dxt1}, {"DXT5", PixelFormat::dxt5}}) {
        race_encoding(name + std::string(" encode"), format, halves, 8);
        race_encoding(name + std::string(" encode, flat"), format, flats, 2);
    }
}};

template <template <class> class Format> void race_bitmap(const std::string& name, const Format<owned>& document) {
    const buffer file = *write(document);
    const auto ours = [&] { return decode(*view<Format>(file), tool::pixel_kernels()); };
    const auto theirs = [&] {
        int width = 0;
        int height = 0;
        return std::unique_ptr<stbi_uc, void (*)(void*)>(
            stbi_load_from_memory(octets(file), static_cast<int>(file.size()), &width, &height, nullptr, 4),
            stbi_image_free);
    };
    const Image image = *ours();
    require(std::memcmp(image.pixels.data(), theirs().get(), 4 * image.pixels.size()) == 0, name + " is stb_image's");
    compare(
        name, [&] { keep(ours()); }, {{"stb_image", 2, [&] { keep(theirs()); }}}, 50);
}

const Group bitmaps{[] {
    std::mt19937 random(1);
    Image image = Image::blank(500, 500);
    for (Pixel& pixel : image.pixels) pixel = std::bit_cast<Pixel>(static_cast<u32>(random()));
    race_bitmap("TGA 32 decode", *to_tga(image, tool::pixel_kernels()));
    for (Pixel& pixel : image.pixels) pixel.a = 255;
    race_bitmap("TGA 24 decode", *to_tga(image, tool::pixel_kernels()));
    auto bmp = *to_bmp(image, tool::pixel_kernels());
    race_bitmap("BMP 24 decode", bmp);
    bmp.bits_per_pixel = 8;
    bmp.rows.resize(image.pixels.size());
    for (const Pixel pixel : image.row(0).first(256)) bmp.palette.push_back({pixel.b, pixel.g, pixel.r, 0});
    race_bitmap("BMP 8 decode", bmp);
}};

const Group folder{[] {
    const std::string name = "convert a folder of textures to PNG";
    if (!test::has_corpus() || !wanted(name) || !fs::exists(tool_path())) return;
    const fs::path scratch = fs::temp_directory_path() / ("bindery-png-" + std::to_string(std::random_device()()));
    fs::create_directories(scratch / "in");
    std::vector<fs::path> inputs;
    for (const fs::path& path : test::corpus_files({".dxt"})) {
        const Bytes bytes = test::read_file(path);
        const auto texture = view<n3::Texture>(bytes);
        if (texture && (texture->format == PixelFormat::dxt1 || texture->format == PixelFormat::dxt3))
            fs::copy_file(path, inputs.emplace_back(scratch / "in" / (std::to_string(inputs.size()) + ".dxt")));
    }
    const auto ours = [&] {
        const std::string command =
            "cd \"" + scratch.string() + "\" && \"" + tool_path() + "\" convert in out --to png >log 2>&1";
        require(std::system(command.c_str()) == 0, command + " succeeds");
    };
    const auto theirs = [&] {
        for (const fs::path& path : inputs) {
            const Bytes bytes = test::read_file(path);
            const auto texture = view<n3::Texture>(bytes);
            Image image = Image::blank(static_cast<u32>(texture->width), static_cast<u32>(texture->height));
            squish_decode(texture->format, texture->levels.data(), image);
            stbi_write_png((scratch / path.stem()).string().c_str(), texture->width, texture->height, 4,
                           image.pixels.data(), 0);
        }
    };
    compare(name, ours, {{"libsquish and stb_image_write", 2, theirs}}, 3);
    fs::remove_all(scratch);
}};

} // namespace
} // namespace bindery::bench
