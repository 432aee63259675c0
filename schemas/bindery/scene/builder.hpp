#pragma once

#include <bindery/error.hpp>
#include <bindery/image/image.hpp>
#include <bindery/scene/scene.hpp>

#include <map>
#include <string_view>

namespace bindery::scene {

/// What a conversion needs from its caller: the files that a model names, and the plumbing that the library lacks.
/// An implementation tells its user of whatever it cannot deliver; the conversion goes on without it.
class Assets {
public:
    virtual ~Assets() = default;

    /// One name for the file that a stored reference means, however that is spelt.
    virtual std::optional<std::string> find(std::string_view reference) = 0;
    /// The same for a texture, which may have been converted to a format that `pictures` can read.
    virtual std::optional<std::string> find_texture(std::string_view reference) { return find(reference); }
    /// The largest level of each texture in a file.
    virtual std::vector<image::Image> pictures(const std::string& file) = 0;
    virtual std::vector<std::byte> png(const image::Image& picture) = 0;
    /// Stored text as valid UTF-8.
    virtual std::string utf8(std::string_view stored) = 0;
    /// Something was left out of the scene. `subject` is in UTF-8.
    virtual void left_out(const std::string& subject, const error& why) = 0;
};

/// A few bytes can ask for any number of keys or copies, so a scene may have only this many vertices, indices and keys.
inline constexpr std::size_t max_elements = std::size_t{1} << 24;

/// The games multiply colours as a screen shows them; glTF's are linear.
inline Rgba linear(Rgba shown) {
    const auto decode = [](float c) { return c <= 0.04045F ? c / 12.92F : std::pow((c + 0.055F) / 1.055F, 2.4F); };
    return {decode(shown.r), decode(shown.g), decode(shown.b), shown.a};
}

/// What a game's material means, before its texture is looked for.
struct Surface {
    Rgba diffuse{1, 1, 1, 1};
    Rgba emission{};
    std::string texture{}; ///< A stored reference.
    bool is_additive = false;
    Material rest{}; ///< `Alpha::mask` becomes opaque if the texture has no alpha.
};

/// A scene under construction, with what the conversions of all games share.
class Builder {
public:
    Scene scene;
    Assets& assets;

    explicit Builder(Assets& source) : assets(source) {}

    /// A stored name, which may count its closing NUL.
    std::string name(std::string_view stored) { return assets.utf8(stored.substr(0, stored.find('\0'))); }

    /// The name of a file without its folders and extension.
    std::string stem(std::string_view reference) {
        const std::string path = name(reference);
        const std::string file = path.substr(path.find_last_of("/\\") + 1);
        return file.substr(0, file.rfind('.'));
    }

    /// Makes `finish` give this error.
    void fail(const error& why) { failure_ = failure_.value_or(why); }

    /// Charges elements against `max_elements`. Once this is false, nothing more need be built.
    bool afford(u64 elements) {
        if (elements > room_) fail(invalid("the scene passes the limit of 16,777,216 vertices, indices and keys"));
        room_ -= std::min(elements, room_);
        return !failure_;
    }
    bool afford(const Primitive& primitive) { return afford(primitive.positions.size() + primitive.indices.size()); }

    std::size_t add_image(std::string image_name, const image::Image& picture) {
        const bool has_alpha = image::transparency(picture) != image::Transparency::none;
        return add(scene.images, Image{std::move(image_name), assets.png(picture), has_alpha});
    }

    std::size_t add_material(const Surface& surface) {
        Material material = surface.rest;
        material.colour = linear(surface.diffuse);
        const Rgba emission = linear(surface.emission);
        material.emission = {emission.r, emission.g, emission.b};
        if (!surface.texture.empty()) material.image = image_for(surface);
        if (material.name.empty()) material.name = stem(surface.texture);
        const bool has_alpha = material.image && scene.images[*material.image].has_alpha;
        if (material.alpha == Alpha::mask && !has_alpha) material.alpha = Alpha::opaque;
        return add(scene.materials, std::move(material));
    }

    result<Scene> finish() {
        if (failure_) return *failure_;
        return std::move(scene);
    }

private:
    u64 room_ = max_elements;
    std::optional<error> failure_;
    std::map<std::pair<std::string, bool>, Index> images_;

    /// glTF cannot add light to what lies behind. The nearest thing is to make dark pixels transparent.
    static void imitate_adding(image::Image& picture) {
        for (image::Pixel& pixel : picture.pixels) {
            const unsigned peak = std::max({pixel.r, pixel.g, pixel.b, u8{1}});
            const auto brightened = [peak](unsigned value) { return static_cast<u8>(value * 255 / peak); };
            pixel = {
                brightened(pixel.r), brightened(pixel.g), brightened(pixel.b), static_cast<u8>(pixel.a * peak / 255)};
        }
    }

    Index image_for(const Surface& surface) {
        const std::optional<std::string> file = assets.find_texture(surface.texture);
        if (!file) return std::nullopt;
        const auto [known, is_new] = images_.try_emplace({*file, surface.is_additive});
        if (!is_new) return known->second;
        std::vector<image::Image> pictures = assets.pictures(*file);
        if (pictures.empty()) return std::nullopt;
        if (surface.is_additive) imitate_adding(pictures.front());
        return known->second = add_image(stem(surface.texture), pictures.front());
    }
};

} // namespace bindery::scene
