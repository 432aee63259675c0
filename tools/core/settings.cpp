#include <core/code_page.hpp>
#include <core/files.hpp>
#include <core/settings.hpp>

namespace bindery::tool {

const Encoding& Settings::encoding_for(const Format& format) const {
    // CP932 is Shift-JIS as Windows has it, where a backslash stays a backslash.
    return code_page(!encoding.empty() ? encoding : format.is_nn() ? "CP932" : "CP949");
}

options Settings::options_for(const Format& format) const {
    options given;
    setting* next = given.parameters;
    for (const auto& [name, value] : parameters)
        if (format.has_parameter(name)) *next++ = {name.c_str(), value};
    return given;
}

const Format* Settings::find_format(byte_span first_bytes, const std::filesystem::path& path) const {
    const Identity identity = identify(first_bytes, path.filename().string());
    if (!identity) return nullptr;
    for (const Format& format : all_formats())
        if (!profile.empty() && format.identity == Identity{identity.format, profile}) return &format;
    return &format_of(identity);
}

Document Settings::open(const std::filesystem::path& path) const { return open(read_file(path), path); }

Document Settings::open(byte_span bytes, const std::filesystem::path& path) const {
    const Format* const format = find_format(bytes, path);
    if (!format) throw Failure("the file is of no known kind");
    return Document::read(*format, bytes, options_for(*format));
}

options options_of(const Document& document) {
    options same;
    setting* next = same.parameters;
    for (std::size_t i = 0; i < document.value().parts(); ++i)
        if (const Value part = document.value().part(i); part.type->stored_as == StoredAs::parameter)
            *next++ = {part.member->name, static_cast<i64>(part.type->bits(part.data))};
    return same;
}

std::string profile_named(const std::string& name) {
    const std::string wanted = lower_case(name);
    for (const nn::PlatformName& platform : nn::platform_names)
        if (wanted == lower_case(std::string(platform.id.substr(0, 2)))) return std::string(platform.profile);
    for (const Format& format : all_formats())
        if (!wanted.empty() && wanted == format.identity.profile) return wanted;
    throw Misuse("unknown profile " + name + "; `bindery layout` lists them");
}

i64 number_in(const std::string& word, const std::string& what) {
    const bool is_hex = lower_case(word).starts_with("0x");
    const char* const end = word.data() + word.size();
    i64 number = 0;
    const auto [stop, problem] = std::from_chars(word.data() + (is_hex ? 2 : 0), end, number, is_hex ? 16 : 10);
    if (problem != std::errc{} || stop != end) throw Misuse(what + " takes a whole number, not " + word);
    return number;
}

void add_parameter(Settings& settings, const std::string& assignment) {
    const std::size_t sign = assignment.find('=');
    if (sign == std::string::npos) throw Misuse("--param takes NAME=VALUE, not " + assignment);
    const std::string name = assignment.substr(0, sign);
    const std::string word = lower_case(assignment.substr(sign + 1));

    const Type* type = nullptr;
    for (const Format& format : all_formats())
        for (const Member& member : format.type->members)
            if (member.type->stored_as == StoredAs::parameter && name == member.name) type = member.type;
    if (!type) throw Misuse("no format has the parameter " + name + "; `bindery layout FORMAT` lists them");

    i64& value = settings.parameters[name];
    for (const Named& each : type->names)
        if (each.name == word) return void(value = each.value);
    value = number_in(word, "the parameter " + name);
}

} // namespace bindery::tool
