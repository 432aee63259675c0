#pragma once
// The textures of a `gtt`, `tct` or `tlt` as one picture.

#include "kernels.hpp"
#include "png.hpp"

#include <bindery/n3/light_maps.hpp>
#include <bindery/n3/pixels_encode.hpp>
#include <core/formats.hpp>

namespace bindery::tool {

/// Equal cells, filled row by row. A `tct` goes column by column from the bottom, which makes its map.
class Sheet {
public:
    static bool suits(const Document& document) {
        return document.as<n3::Textures<owned>>() != nullptr || document.as<n3::LightMaps<owned>>() != nullptr;
    }

    /// The document must outlive the sheet.
    explicit Sheet(const Document& document) : is_map_(document.format().identity.format == "tct") {
        if (auto* const collection = document.as<n3::Textures<owned>>()) {
            for (auto& texture : collection->textures) add(texture);
        } else {
            for (auto& patch : document.get<n3::LightMaps<owned>>().patches)
                if (patch.maps)
                    for (auto& map : *patch.maps) add(map.texture);
        }
        while (columns_ * columns_ < textures_.size()) ++columns_;
        rows_ = is_map_ ? columns_ : std::max<u64>((textures_.size() + columns_ - 1) / columns_, 1);
        if (width() > longest_png_side || height() > longest_png_side)
            throw Failure("a sheet of these textures would be " + size_text(width(), height()) + "; the limit is " +
                          std::to_string(longest_png_side) + " a side");
    }

    [[nodiscard]] image::Image draw() const {
        auto sheet = image::Image::blank(static_cast<u32>(width()), static_cast<u32>(height()));
        for (std::size_t index = 0; index < textures_.size(); ++index) {
            const image::Image piece = take(n3::decode(*textures_[index], 0, pixel_kernels()));
            for (std::size_t y = 0; y < piece.height; ++y)
                std::copy_n(piece.row(y).data(), piece.width, &sheet.at(left(index), top(index) + y));
        }
        return sheet;
    }

    /// Gives each texture its part of a sheet like the one that `draw` makes.
    void replace_from(const image::Image& sheet) {
        if (sheet.width != width() || sheet.height != height())
            throw Failure("the picture is " + size_text(sheet.width, sheet.height) + ", but the sheet of --like is " +
                          size_text(width(), height()));
        for (std::size_t index = 0; index < textures_.size(); ++index) {
            n3::Texture<owned>& texture = *textures_[index];
            auto piece = image::Image::to_fill(static_cast<u32>(texture.width), static_cast<u32>(texture.height));
            for (std::size_t y = 0; y < piece.height; ++y)
                std::copy_n(&sheet.at(left(index), top(index) + y), piece.width, piece.row(y).data());
            texture = take(n3::encode_like(piece, texture, pixel_kernels()));
        }
    }

private:
    void add(n3::Texture<owned>& texture) {
        const n3::Level largest = take(n3::find_level(texture, 0));
        cell_width_ = std::max(cell_width_, largest.width);
        cell_height_ = std::max(cell_height_, largest.height);
        textures_.push_back(&texture);
    }

    [[nodiscard]] u64 width() const { return columns_ * cell_width_; }
    [[nodiscard]] u64 height() const { return rows_ * cell_height_; }
    [[nodiscard]] std::size_t left(std::size_t index) const {
        return static_cast<std::size_t>((is_map_ ? index / rows_ : index % columns_) * cell_width_);
    }
    [[nodiscard]] std::size_t top(std::size_t index) const {
        return static_cast<std::size_t>((is_map_ ? rows_ - 1 - index % rows_ : index / columns_) * cell_height_);
    }

    bool is_map_;
    std::vector<n3::Texture<owned>*> textures_;
    u32 cell_width_ = 1;
    u32 cell_height_ = 1;
    u64 columns_ = 1;
    u64 rows_ = 1;
};

} // namespace bindery::tool
