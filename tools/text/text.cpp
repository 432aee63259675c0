// The NN text form, and the C header that goes with it.
#include <bindery/nn/text.hpp>
#include <text/platforms.hpp>
#include <text/text.hpp>

#include <cstdlib>

namespace bindery::tool {
namespace {

/// `nn::Passes` by way of the tool's formats, which have them compiled already.
template <class Profile> struct RegisteredPasses {
    static const Format& format() {
        static const Format& found = format_of(typeid(NnFile<Profile>));
        return found;
    }

    static const Type& description() { return *format().type; }

    static result<NnFile<Profile>> read(byte_span bytes) { return read_registered<NnFile<Profile>>(bytes); }

    static result<buffer> write(const NnFile<Profile>& file) {
        result<buffer> bytes;
        if (const auto size = format().write(&file, *bytes); !size) return size.error();
        return bytes;
    }

    static std::optional<error> trace(byte_span bytes, Tracer& tracer) {
        return format().trace(bytes, tracer, default_options);
    }
};

template <class T> T take(ctext::Outcome<T>&& outcome) {
    if (outcome) return std::move(*outcome);
    const auto& [cause, line, column] = outcome.error();
    throw Failure(line == 0 ? cause : ctext::joined("line ", line, ", column ", column, ": ", cause));
}

struct Platform {
    const Format* format;
    char letter;
    std::string (*header)();
    std::string (*to_text)(const Document&, const nn::TextOptions&);
    Document (*from_text)(std::string_view text, std::string_view name);

    template <class Profile> static Platform of() {
        using With = RegisteredPasses<Profile>;
        return {&With::format(), Profile::letter, nn::c_header<Profile, With>,
                [](const Document& from, const nn::TextOptions& options) {
                    return take(nn::to_text<Profile, With>(from.get<NnFile<Profile>>(), options));
                },
                [](std::string_view text, std::string_view name) {
                    NnFile<Profile> file = take(nn::from_text<Profile, With>(text));
                    if (!name.empty()) file.nfn0.emplace().name = name;
                    return Document::of(With::format(), std::move(file));
                }};
    }
};

bool is_text(std::string_view extension) {
    const auto named = nn_extension(extension);
    return named && named->form == nn::Form::text;
}

i64 creation_date() {
    const char* const given = std::getenv("SOURCE_DATE_EPOCH");
    if (!given || *given == '\0')
        return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()).time_since_epoch().count();
    const char* const end = given + std::strlen(given);
    i64 seconds = -1;
    if (std::from_chars(given, end, seconds).ptr != end || seconds < 0 || seconds > nn::text_form::latest_date)
        throw Failure(ctext::joined("SOURCE_DATE_EPOCH must be a number of seconds since 1970, not ", given));
    return seconds;
}

std::optional<Document> load(const Job& job, byte_span input) {
    const auto output = nn_extension(job.to);
    const bool is_source =
        (job.from == "c" || job.from == "h" || job.from == "txt") && (output || !job.settings.profile.empty());
    if (!is_text(job.from) && !is_source) return {};
    // Knight Online has binary files called .gtd and .gtt, which start with a small number.
    if (identify_by_name("." + job.from) && as_text(input).substr(0, 8).find('\0') != std::string_view::npos) return {};
    const Format* const chosen =
        job.settings.profile.empty() ? nullptr : &format_of(Identity{"nn", job.settings.profile});
    const Platform* const platform = chosen      ? find_platform(&Platform::format, chosen)
                                     : is_source ? nullptr
                                                 : find_platform(&Platform::letter, job.from[0]);
    if (!platform) throw Failure("an NN text does not state its platform: name one with --profile");
    return platform->from_text(as_text(input), output ? job.output.filename().string() : "");
}

bool save(const Job& job, Document& document, buffer& out) {
    if (!is_text(job.to) && job.to != "h") return false;
    const Platform* const platform = find_platform(&Platform::format, &document.format());
    if (!platform) return false;
    const std::string text =
        job.to == "h" ? platform->header() : platform->to_text(document, {job.output.stem().string(), creation_date()});
    out = buffer_of(as_bytes(text));
    return true;
}

const Registration registration{
    {.handles = [](std::string_view from,
                   std::string_view to) { return is_text(from) && (nn_extension(to) || to == "json"); },
     .load = load,
     .save = save}};

} // namespace

std::string to_nn_text(const Document& document) {
    return find_platform(&Platform::format, &document.format())->to_text(document, {});
}

Document from_nn_text(const Format& format, std::string_view text) {
    return find_platform(&Platform::format, &format)->from_text(text, {});
}

} // namespace bindery::tool
