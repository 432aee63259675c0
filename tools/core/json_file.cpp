#include <bindery/json.hpp>
#include <core/code_page.hpp>
#include <core/converter.hpp>
#include <core/files.hpp>
#include <core/json_file.hpp>

namespace bindery::tool {
namespace {

using json::Complaint;

constexpr std::string_view version_key = "bindery";
constexpr int json_version = 1;

/// Takes the header's members, and hands the events of `document` to a builder, if there is one yet. Tools that sort
/// keys put the document before most of the header, so a file is listened to twice; in the usual order, the first
/// time ends at the document.
class Envelope {
public:
    std::map<std::string, std::string, std::less<>> header;
    json::Builder* builder = nullptr;
    bool has_document = false;
    bool stopped_early = false;

    std::string path() const { return in_document_ && builder ? builder->path() : ""; }

    Complaint begin_object() { return depth_++ == 0 ? Complaint{} : hand(&json::Builder::begin_object); }
    Complaint end_object() { return --depth_ == 0 ? Complaint{} : hand(&json::Builder::end_object); }
    Complaint begin_array() { return ++depth_, hand(&json::Builder::begin_array); }
    Complaint end_array() { return --depth_, hand(&json::Builder::end_array); }
    Complaint number(std::string_view digits) {
        return in_document_ ? hand(&json::Builder::number, digits) : note(digits);
    }
    Complaint string(std::string_view text) { return in_document_ ? hand(&json::Builder::string, text) : note(text); }
    Complaint boolean(bool truth) { return hand(&json::Builder::boolean, truth); }
    Complaint null() { return hand(&json::Builder::null); }

    Complaint key(std::string_view name) {
        if (depth_ > 1) return hand(&json::Builder::key, name);
        key_ = name;
        in_document_ = name == "document";
        if (in_document_ ? std::exchange(has_document, true) : !builder && header.contains(name))
            return key_ + " is given twice";
        stopped_early = in_document_ && !builder && header.size() == 4;
        if (stopped_early) return "";
        if (in_document_ || name == version_key || name == "format" || name == "profile" || name == "encoding")
            return std::nullopt;
        return "unknown member " + json_string(name) + "; expected one of: bindery format profile encoding document";
    }

private:
    template <class... Arguments>
    Complaint hand(Complaint (json::Builder::*event)(Arguments...), Arguments... arguments) {
        if (!in_document_)
            return depth_ == 0 || key_.empty() ? "expected an object" : "expected a string or number for " + key_;
        return builder ? (builder->*event)(arguments...) : std::nullopt;
    }

    Complaint note(std::string_view value) {
        if (depth_ == 0) return "expected an object";
        header[key_] = value;
        return std::nullopt;
    }

    std::size_t depth_ = 0;
    std::string key_;
    bool in_document_ = false;
};

const Format& read_header(std::string_view source, Envelope& envelope) {
    const Complaint complaint = json::listen(source, envelope);
    if (complaint && !envelope.stopped_early) throw Failure(*complaint);
    for (const std::string_view key : {version_key, std::string_view("format")})
        if (!envelope.header.contains(key)) throw Failure("the member " + std::string(key) + " is missing");
    if (!envelope.has_document) throw Failure("the member document is missing");
    const std::string& version = envelope.header.find(version_key)->second;
    if (i64 number = 0; json::assign_number(describe<i64>(), &number, version) || number != json_version)
        throw Failure("this bindery reads JSON of version " + std::to_string(json_version) + ", not " + version);
    return format_of({envelope.header["format"], envelope.header["profile"]});
}

const Registration registration{{
    .handles =
        [](std::string_view from, std::string_view to) {
            const auto is_named = [from](const Format& format) { return format.identity.format == from; };
            return to == "json" && std::any_of(all_formats().begin(), all_formats().end(), is_named);
        },
    .load =
        [](const Job& job, byte_span input) {
            return job.from == "json" ? std::optional(from_json_file(as_text(input), job.settings)) : std::nullopt;
        },
    .save =
        [](const Job& job, Document& document, buffer& out) {
            if (job.to != "json") return false;
            const std::string text = to_json_file(document, job.settings.encoding_for(document.format()));
            out.assign(as_bytes(text).begin(), as_bytes(text).end());
            return true;
        },
}};

} // namespace

std::string to_json_file(const Document& document, const Encoding& encoding) {
    const auto& [format, profile] = document.format().identity;
    std::string out = "{\n  " + json_string(version_key) + ": " + std::to_string(json_version) +
                      ",\n  \"format\": " + json_string(format) + ",\n  \"profile\": " + json_string(profile) +
                      ",\n  \"encoding\": " + json_string(encoding.name()) + ",\n  \"document\": ";
    json::Printer(out, encoding, 1).print(document.value());
    out += "\n}\n";
    return out;
}

Document from_json_file(std::string_view source, const Settings& settings) {
    Envelope first;
    Document document(read_header(source, first));
    const std::string& recorded = first.header["encoding"];
    const Encoding& encoding =
        settings.encoding.empty() && !recorded.empty() ? code_page(recorded) : settings.encoding_for(document.format());
    json::Builder builder(*document.format().type, document.data(), encoding);
    Envelope second;
    second.builder = &builder;
    if (const Complaint complaint = json::listen(source, second)) throw Failure(*complaint);
    return document;
}

const Format* format_in_json_file(std::string_view source) {
    Envelope envelope;
    (void)json::listen(source, envelope);
    return envelope.header.contains(version_key) ? &format_of({envelope.header["format"], envelope.header["profile"]})
                                                 : nullptr;
}

std::string brief_json(const Value& value, const Encoding& encoding) {
    constexpr std::size_t longest = 100;
    const std::string whole = to_json(value, encoding);
    std::string line;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        const bool starts_character = (whole[at] & 0xC0) != 0x80;
        if (line.size() >= longest && starts_character) return line + "...";
        line += whole[at] == '\n' ? ' ' : whole[at];
        if (whole[at] == '\n') at = whole.find_first_not_of(' ', at + 1) - 1;
    }
    return line;
}

std::string json_string(std::string_view text) {
    return boost::json::serialize(boost::json::string_view(printable(text)));
}

} // namespace bindery::tool
