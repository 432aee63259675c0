#pragma once

#include <bindery/n3/pixels.hpp>
#include <bindery/n3/scene.hpp>
#include <core/converter.hpp>
#include <core/files.hpp>
#include <core/survey.hpp>
#include <pixels/kernels.hpp>
#include <pixels/picture.hpp>
#include <pixels/png.hpp>
#include <scenes/references.hpp>

#include <set>

namespace bindery::tool {

/// Gives a conversion the files on disk, and names each that it cannot give, once.
class FileAssets final : public n3::Assets {
public:
    FileAssets(const Job& job, const Document& document)
        : job_(job), encoding_(job.settings.encoding_for(document.format())), references_(choose_root(document)) {}

    std::optional<std::string> find(std::string_view reference) override {
        const std::string name = utf8(reference);
        return first_of({name}, name);
    }
    std::optional<std::string> find_texture(std::string_view reference) override {
        const std::string name = utf8(reference);
        return first_of(texture_names(name), name);
    }

    std::optional<std::string> find_companion(std::string_view extension) override {
        const Resolution companion = resolve_companion(extension);
        if (!companion.path.empty()) return companion.path.string();
        tell(job_.input.stem().string() + std::string(extension) + " is not beside it");
        return std::nullopt;
    }

    std::optional<n3::Linked> open(const std::string& file) override {
        return or_nothing(file, [&] { return linked(job_.settings.open(file), static_cast<n3::Linked*>(nullptr)); });
    }

    std::vector<image::Image> pictures(const std::string& file) override {
        return or_nothing(file, [&]() -> std::vector<image::Image> {
            if (extension_of(file) == "png") return {read_png(read_file(file))};
            return pictures_in(job_.settings.open(file));
        });
    }

    std::vector<std::byte> png(const image::Image& picture) override { return png_bytes(picture); }

    std::string utf8(std::string_view stored) override {
        std::optional<std::string> text = encoding_.to_utf8(stored);
        return text ? *std::move(text) : printable(stored);
    }

    void left_out(const std::string& subject, const error& why) override { tell(subject + ": " + message(why)); }

private:
    const Job& job_;
    const Encoding& encoding_;
    References references_;
    std::set<std::string> told_;

    /// A texture in a console's own format, such as GVR or PVR, can be supplied as a PNG or DDS of the same stem.
    static std::vector<std::string> texture_names(const std::string& reference) {
        const std::string stem = reference.substr(0, reference.rfind('.'));
        std::vector<std::string> names{stem + ".png", stem + ".dds"};
        const std::string extension = lower_case(reference.substr(stem.size()));
        const bool is_readable = extension == ".png" || identify_by_name(extension);
        names.insert(is_readable ? names.begin() : names.end(), reference);
        return names;
    }

    static std::vector<image::Image> pictures_in(const Document& document) {
        const auto* const collection = document.as<n3::Textures<owned>>();
        if (!collection) return {single_picture(document)};
        std::vector<image::Image> all;
        for (const auto& texture : collection->textures) all.push_back(take(n3::decode(texture, 0, pixel_kernels())));
        return all;
    }

    template <class... Kinds>
    static std::optional<n3::Linked> linked(const Document& document, std::variant<Kinds...>*) {
        std::optional<n3::Linked> held;
        ((document.as<Kinds>() ? void(held.emplace(std::move(*document.as<Kinds>()))) : void()), ...);
        if (!held) throw Failure("it is not the kind of file that is needed here");
        return held;
    }

    void tell(const std::string& what) {
        if (told_.insert(what).second) job_.remarks.complain(job_.input.string() + ": " + what);
    }

    template <class Load> std::invoke_result_t<Load> or_nothing(const std::string& file, Load load) {
        try {
            return load();
        } catch (const std::runtime_error& failure) {
            tell(file + ": " + failure.what());
            return {};
        }
    }

    [[nodiscard]] Resolution resolve_companion(std::string_view extension) const {
        const References beside(std::filesystem::absolute(job_.input).parent_path(), index_of_this_run());
        return beside.resolve(job_.input.stem().string() + std::string(extension), job_.input);
    }

    void collect_references(const Document& document, std::vector<std::string>& names) {
        for_each_reference(document.value(), [&](const std::string&, std::string_view stored) {
            for (std::string& name : texture_names(utf8(stored))) names.push_back(std::move(name));
        });
        if (const auto* terrain = document.as<n3::Terrain<owned>>()) {
            for (const auto& river : terrain->rivers) names.push_back(utf8(n3::water_texture(river)));
            for (const auto& pond : terrain->ponds) names.push_back(utf8(n3::water_texture(pond)));
        }
    }

    References choose_root(const Document& document) {
        if (const std::filesystem::path& root = job_.settings.root; !root.empty()) {
            if (!is_directory(root)) throw Failure("--root " + root.string() + " is not a folder");
            return {root, index_of_this_run()};
        }
        std::vector<std::string> names;
        collect_references(document, names);
        // A zone is two files, and either half may be the one whose references tell.
        const bool is_terrain = document.as<n3::Terrain<owned>>() != nullptr;
        if (is_terrain || document.as<n3::ZoneObjects<owned>>()) {
            try {
                const Resolution other = resolve_companion(is_terrain ? ".opd" : ".gtd");
                if (!other.path.empty()) collect_references(job_.settings.open(other.path), names);
            } catch (const Failure&) { // The conversion opens it again, and names the fault then.
            }
        }
        return References::nearest(job_.input, names, index_of_this_run());
    }

    std::optional<std::string> first_of(const std::vector<std::string>& names, const std::string& reference) {
        using Status = Resolution::Status;
        bool leads_outside = false;
        for (const std::string& name : names) {
            const auto [status, path] = references_.resolve(name, job_.input);
            if (status == Status::misplaced) tell(reference + " is missing; using " + path.string());
            if (!path.empty()) return path.string();
            leads_outside = leads_outside || status == Status::outside;
        }
        const std::string root = references_.root().string();
        tell(reference + (leads_outside ? " lies outside " + root + "; see --root" : " is missing from " + root));
        return std::nullopt;
    }
};

} // namespace bindery::tool
