#include <bindery/compare.hpp>
#include <core/console.hpp>
#include <core/files.hpp>
#include <core/json_file.hpp>
#include <verbs/verbs.hpp>

#include <algorithm>

namespace bindery::tool {
namespace {

Document open_either(const Settings& settings, const std::string& path) {
    return about(path, [&] {
        return extension_of(path) == "json" ? from_json_file(as_text(read_file(path)), settings) : settings.open(path);
    });
}

bool is_bytes(const Value* value) { return value && value->type->element && value->type->element->is_byte; }

byte_span content_of(const Value& bytes) {
    return {bytes.parts() != 0 ? static_cast<const std::byte*>(bytes.part().data) : nullptr, bytes.parts()};
}

/// Long runs of bytes are shown from where they first differ.
std::string describe_bytes(const std::string& path, byte_span a, byte_span b) {
    const auto first =
        static_cast<std::size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
    const auto show = [first](byte_span all) {
        constexpr std::size_t shown = 16;
        return hex_dump(all.subspan(first, std::min(shown, all.size() - first))) + " (of " +
               std::to_string(all.size()) + " bytes)";
    };
    return path + "[" + std::to_string(first) + "]: " + show(a) + " -> " + show(b);
}

} // namespace

int diff(const Settings& settings, const std::string& first, const std::string& second) {
    try {
        const Document a = open_either(settings, first);
        const Document b = open_either(settings, second);
        bool differs = false;
        const auto say = [&differs](const std::string& line) {
            return differs = true, print(printable(line) + '\n'), true;
        };
        const Identity left = a.format().identity;
        const Identity right = b.format().identity;
        if (left.format != right.format && a.format().type != b.format().type)
            return say("format: " + std::string(left.format) + " -> " + std::string(right.format)), 1;
        if (left.profile != right.profile)
            say("profile: " + std::string(left.profile) + " -> " + std::string(right.profile));

        const auto show = [&](const Value* value) {
            return value ? brief_json(*value, settings.encoding_for(a.format())) : "(absent)";
        };
        Comparison([&](const std::string& path, const Value* x, const Value* y) {
            return say(is_bytes(x) && is_bytes(y) ? describe_bytes(path, content_of(*x), content_of(*y))
                                                  : path + ": " + show(x) + " -> " + show(y));
        }).compare(a.value(), b.value());
        return differs ? 1 : 0;
    } catch (const Failure& trouble) {
        complain(trouble.what());
        return 2; // as diff(1) does
    }
}

} // namespace bindery::tool
