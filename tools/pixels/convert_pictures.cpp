// Textures, BMP, TGA, DDS and PNG into one another.
#include "sheet.hpp"

#include <bindery/image/bitmap_pixels.hpp>
#include <bindery/image/dds_pixels.hpp>
#include <core/converter.hpp>
#include <core/files.hpp>
#include <pixels/like.hpp>
#include <pixels/picture.hpp>

namespace bindery::tool {
namespace {

using image::Image;
using image::PixelFormat;
using Texture = n3::Texture<owned>;

const std::string* given(const Job& job, const char* option) {
    const auto& values = job.settings.values(option);
    return values.empty() ? nullptr : &values.front();
}

void allow_only(const Job& job, std::initializer_list<std::string_view> allowed) {
    for (const char* const option : {"--like", "--format", "--mips"})
        if (given(job, option) && !is_among(option, allowed)) throw Failure(option + (" does not apply to ." + job.to));
}

PixelFormat format_named(const std::string& name) {
    using enum PixelFormat;
    static const std::map<std::string, PixelFormat> formats{
        {"dxt1", dxt1},     {"dxt2", dxt2},         {"dxt3", dxt3},         {"dxt4", dxt4},
        {"dxt5", dxt5},     {"r8g8b8", r8g8b8},     {"a8r8g8b8", a8r8g8b8}, {"x8r8g8b8", x8r8g8b8},
        {"r5g6b5", r5g6b5}, {"x1r5g5b5", x1r5g5b5}, {"a1r5g5b5", a1r5g5b5}, {"a4r4g4b4", a4r4g4b4}};
    std::string known;
    for (const auto& [spelling, format] : formats) {
        if (lower_case(name) == spelling || name == std::to_string(static_cast<u32>(format))) return format;
        known += " " + spelling;
    }
    throw Failure("--format takes one of" + known + ", not " + name);
}

u32 chosen_level(const Job& job) {
    const std::string* const word = given(job, "--level");
    if (!word) return 0;
    u32 level = 0;
    const auto [end, problem] = std::from_chars(word->data(), word->data() + word->size(), level);
    if (problem != std::errc{} || end != word->data() + word->size())
        throw Failure("--level takes a whole number from 0, not " + *word);
    return level;
}

Image picture_of(const Job& job, const Document& document) {
    const u32 level = chosen_level(job);
    return level == 0 && Sheet::suits(document) ? Sheet(document).draw() : single_picture(document, level);
}

image::Surface plain_surface(const Texture& texture, buffer& levels) {
    const n3::Level largest = take(n3::find_level(texture, 0));
    buffer scratch;
    for (u32 level = 0; level < level_count(texture); ++level) {
        const byte_span bytes = plain_bytes(texture, take(n3::find_level(texture, level)), scratch);
        levels.insert(levels.end(), bytes.begin(), bytes.end());
    }
    return {texture.format, largest.width, largest.height, level_count(texture), levels};
}

/// The levels of a document that holds them in a texture's form.
std::optional<image::Surface> encoded_levels(const Job& job, const Document& document, buffer& scratch) {
    if (chosen_level(job) != 0) return std::nullopt;
    if (const auto* const dds = document.as<image::Dds<owned>>()) return take(surface_of(*dds));
    if (const auto* const texture = document.as<Texture>()) return plain_surface(*texture, scratch);
    return std::nullopt;
}

void apply_options(const Job& job, n3::TextureStyle& style) {
    if (const std::string* const name = given(job, "--format")) style.format = format_named(*name);
    if (const std::string* const word = given(job, "--mips")) {
        if (!is_among(*word, {"yes", "no"})) throw Failure("--mips takes yes or no, not " + *word);
        style.has_mips = *word == "yes";
    }
}

Texture sized(result<Texture> made, u32 width, u32 height) {
    if (!made) throw Failure("the picture is " + size_text(width, height) + ", but " + message(made.error()));
    return *std::move(made);
}

/// The style comes from the options, then from `--like`, then from the input.
Texture texture_of(const Job& job, const Document& document) {
    const std::optional<Document> like = open_like(job, "dxt");
    const Texture* const old = like ? like->as<Texture>() : document.as<Texture>();
    buffer scratch;
    const std::optional<image::Surface> surface = encoded_levels(job, document, scratch);
    Image picture = surface ? Image{} : picture_of(job, document);

    n3::TextureStyle style = old       ? style_of(*old)
                             : surface ? n3::TextureStyle{surface->format, surface->level_count > 1}
                                       : n3::TextureStyle{n3::suited_format(picture)};
    apply_options(job, style);
    const bool keeps_style = old && style.format == old->format && style.has_mips == (old->has_mips != 0);

    if (surface && surface->format == style.format) {
        Texture made = sized(n3::from_levels(surface->width, surface->height, surface->levels, style, pixel_kernels()),
                             surface->width, surface->height);
        return keeps_style && made.width == old->width && made.levels == old->levels ? *old : made;
    }
    if (surface) picture = picture_of(job, document);
    return sized(keeps_style ? n3::encode_like(picture, *old, pixel_kernels())
                             : n3::encode(picture, style, pixel_kernels()),
                 picture.width, picture.height);
}

bool has_options(const Job& job) {
    return given(job, "--like") || given(job, "--format") || given(job, "--mips") || given(job, "--level");
}

Document converted(const Job& job, const Document& document) {
    if (job.to == "dxt") return Document::of(texture_of(job, document));
    if (job.to == "dds") {
        buffer levels;
        const auto* const untouched = has_options(job) ? nullptr : document.as<Texture>();
        return Document::of(
            to_dds(untouched ? plain_surface(*untouched, levels) : plain_surface(texture_of(job, document), levels)));
    }
    if (is_collection(job.to)) {
        allow_only(job, {"--like"});
        std::optional<Document> like = open_like(job, job.to);
        if (!like)
            throw Failure("a picture becomes ." + job.to + " only with --like OLD." + job.to +
                          ", which says how to cut it");
        Sheet(*like).replace_from(picture_of(job, document));
        return std::move(*like);
    }
    allow_only(job, {});
    const Image picture = picture_of(job, document);
    return job.to == "bmp" ? Document::of(take(to_bmp(picture, pixel_kernels())))
                           : Document::of(take(to_tga(picture, pixel_kernels())));
}

bool handles(std::string_view from, std::string_view to) {
    if (is_collection(from)) return to == "png";
    if (is_collection(to)) return from == "png";
    // A game's BMP and TGA files have sizes that no texture may have.
    if (to == "dds") return from == "dxt" || from == "png";
    return from != to && is_single_picture(from) && is_single_picture(to);
}

/// A TGA document holds a PNG's pixels without loss.
std::optional<Document> load(const Job& job, byte_span input) {
    if (job.from != "png") return std::nullopt;
    return Document::of(take(to_tga(read_png(input), pixel_kernels())));
}

bool save(const Job& job, Document& document, buffer& out) {
    const std::string_view held = document.format().identity.format;
    if (!(is_single_picture(held) || is_collection(held)) || !(is_single_picture(job.to) || is_collection(job.to)))
        return false;
    if (job.to == "png") {
        allow_only(job, {});
        out = buffer_of(png_bytes(picture_of(job, document)));
        return true;
    }
    const bool is_copy =
        held == job.to || job.to == extension_of(job.input) || (is_collection(held) && is_collection(job.to));
    if (is_copy && !has_options(job)) return false;
    converted(job, document).write(out);
    return true;
}

const Registration registration{{
    .handles = handles,
    .wants = has_like,
    .load = load,
    .save = save,
    .options = {{"--like", Option::Takes::one, "A texture whose format, name and mips to keep, or a folder of them"},
                {"--format", Option::Takes::one, "Of a new texture: dxt1, dxt3, dxt5, a8r8g8b8, a4r4g4b4, ..."},
                {"--mips", Option::Takes::one, "Whether a new texture has mip levels: yes or no"},
                {"--level", Option::Takes::one, "The mip level to take from a texture; 0 is the largest"}},
}};

} // namespace
} // namespace bindery::tool
