#include "png.hpp"

#include <png.h>

#include <csetjmp>
#include <cstring>
#include <stdexcept>
#include <string>

namespace bindery::tool {
namespace {

// libpng's simplified reader would apply gamma, which changes the values of a texture.
class PngReader {
public:
    explicit PngReader(std::span<const std::byte> bytes) : bytes_(bytes) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, this, supply);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // `check_size` names ours
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    image::Image read() {
        guarded([&] { png_read_info(png_, info_); });
        const std::uint32_t width = png_get_image_width(png_, info_);
        const std::uint32_t height = png_get_image_height(png_, info_);
        check_size(width, height);
        image::Image image = image::Image::to_fill(width, height);
        std::vector<png_bytep> rows(height);
        for (std::size_t y = 0; y < height; ++y) rows[y] = reinterpret_cast<png_bytep>(image.row(y).data());
        guarded([&] {
            png_set_expand(png_);
            png_set_scale_16(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
            png_read_image(png_, rows.data());
        });
        return image;
    }

private:
    void check_size(std::uint32_t width, std::uint32_t height) const {
        constexpr std::uint64_t most_pixels_a_byte = 8 * 1032; // one bit each, at deflate's best
        const std::string size = "the PNG is " + size_text(width, height);
        if (width > longest_png_side || height > longest_png_side)
            throw std::runtime_error(size + "; the limit is " + std::to_string(longest_png_side) + " a side");
        if (std::uint64_t{width} * height > most_pixels_a_byte * bytes_.size())
            throw std::runtime_error(size + ", but the file is too short for that");
    }

    // libpng reports an error by a long jump, so `calls` must hold nothing that needs destroying.
    template <class Calls> void guarded(Calls calls) {
        if (setjmp(png_jmpbuf(png_)) != 0)
            throw std::runtime_error("bad PNG near byte " + std::to_string(offset_) + ": " + message_);
        calls();
    }

    static void supply(png_structp png, png_bytep to, std::size_t size) {
        auto& self = *static_cast<PngReader*>(png_get_io_ptr(png));
        if (size > self.bytes_.size() - self.offset_) png_error(png, "the file is cut short");
        std::memcpy(to, self.bytes_.data() + self.offset_, size);
        self.offset_ += size;
    }

    static void fail(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->message_ = message;
        png_longjmp(png, 1);
    }

    std::span<const std::byte> bytes_;
    std::size_t offset_ = 0;
    std::string message_;
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {});
    png_infop info_ = png_create_info_struct(png_);
};

} // namespace

std::vector<std::byte> png_bytes(const image::Image& image) {
    if (image.pixels.empty() || !image.is_whole()) throw std::runtime_error("a PNG needs at least one pixel");
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = image.width;
    png.height = image.height;
    png.format = PNG_FORMAT_RGBA;
    png.flags = PNG_IMAGE_FLAG_FAST; // filters do not help pixels that came from small palettes
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::vector<std::byte> bytes(size);
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0)
        throw std::runtime_error(std::string("cannot make a PNG: ") + png.message);
    bytes.resize(size);
    return bytes;
}

image::Image read_png(std::span<const std::byte> bytes) { return PngReader(bytes).read(); }

} // namespace bindery::tool
