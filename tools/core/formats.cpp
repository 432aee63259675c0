#include <formats/adder.hpp>

namespace bindery::tool {

bool Format::has_parameter(std::string_view name) const {
    for (const Member& member : type->members)
        if (member.type->stored_as == StoredAs::parameter && name == member.name) return true;
    return false;
}

const std::vector<Format>& all_formats() {
    static const std::vector<Format> all = [] {
        std::vector<Format> formats;
        for (const auto add : {add_n3_models, add_n3_others, add_nn_little_endian, add_nn_big_endian}) add({formats});
        return formats;
    }();
    return all;
}

const Format& format_of(const Identity& identity) {
    for (const Format& format : all_formats())
        if (format.identity == identity) return format;
    if (!identity) throw Failure("the file is of no known kind");
    throw Failure("no format is called " + std::string(identity.format) +
                  (identity.profile.empty() ? "" : " with the profile " + std::string(identity.profile)));
}

const Format& format_of(const std::type_info& owned_type) {
    for (const Format& format : all_formats())
        if (*format.owned_type == owned_type) return format;
    throw std::logic_error("a document's type is no registered format");
}

} // namespace bindery::tool
