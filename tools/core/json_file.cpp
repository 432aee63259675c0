#include <bindery/json.hpp>
#include <core/code_page.hpp>
#include <core/converter.hpp>
#include <core/files.hpp>
#include <core/json_file.hpp>

namespace bindery::tool {
namespace {

using json::Complaint;

constexpr i64 json_version = 1;

/// What comes before the document.
struct Header {
    std::optional<std::string> version, format, profile, encoding;

    std::optional<std::string>* find(std::string_view key) {
        return key == "bindery"    ? &version
               : key == "format"   ? &format
               : key == "profile"  ? &profile
               : key == "encoding" ? &encoding
                                   : nullptr;
    }
    bool is_whole() const { return version && format && profile && encoding; }

    const Format& named_format() const {
        return format_of({lower_case(format.value_or("")), lower_case(profile.value_or(""))});
    }

    const Format& checked_format() const {
        if (!version || !format)
            throw Failure(std::string("the member ") + (version ? "format" : "bindery") + " is missing");
        if (i64 number = 0; json::assign_number(describe<i64>(), &number, *version) || number != json_version)
            throw Failure("this bindery reads JSON of version " + std::to_string(json_version) + ", not " + *version);
        return named_format();
    }
};

/// Takes the header's members, and hands the events of `document` to a builder. Tools that sort keys put the document
/// before most of the header; it is then passed over, and the file is listened to again.
class Envelope {
public:
    /// Without settings, it stops once it has the header.
    explicit Envelope(const Settings* settings) : settings_(settings) {}

    Header header;
    std::optional<Document> document;
    bool has_document = false;

    void start_document(const Header& known) {
        const Format& format = known.checked_format();
        const bool is_recorded = settings_->encoding.empty() && known.encoding && !known.encoding->empty();
        builder_.emplace(*format.type, document.emplace(format).data(),
                         is_recorded ? code_page(*known.encoding) : settings_->encoding_for(format));
    }

    std::string path() const { return builds_ ? builder_->path() : ""; }

    Complaint begin_object() { return depth_++ == 0 ? Complaint{} : builds_ ? builder_->begin_object() : pass_over(); }
    Complaint end_object() { return --depth_ == 0 ? Complaint{} : builds_ ? builder_->end_object() : pass_over(); }
    Complaint begin_array() { return ++depth_, builds_ ? builder_->begin_array() : pass_over(); }
    Complaint end_array() { return --depth_, builds_ ? builder_->end_array() : pass_over(); }
    Complaint number(std::string_view digits) { return builds_ ? builder_->number(digits) : note(digits); }
    Complaint string(std::string_view text) { return builds_ ? builder_->string(text) : note(text); }
    Complaint boolean(bool truth) { return builds_ ? builder_->boolean(truth) : pass_over(); }
    Complaint null() { return builds_ ? builder_->null() : pass_over(); }
    Complaint key(std::string_view name) {
        return depth_ == 1 ? own_key(name) : builds_ ? builder_->key(name) : pass_over();
    }

private:
    BINDERY_APART Complaint own_key(std::string_view name) {
        key_ = name;
        in_document_ = name == "document";
        builds_ = false;
        const std::optional<std::string>* const member = header.find(name);
        if (!member && !in_document_)
            return "unknown member " + json_string(name) +
                   "; expected one of: bindery format profile encoding document";
        if (member ? member->has_value() : std::exchange(has_document, true)) return key_ + " is given twice";
        if (in_document_ && !builder_ && header.is_whole()) {
            if (!settings_) return "";
            start_document(header);
        }
        builds_ = in_document_ && builder_;
        return std::nullopt;
    }

    BINDERY_APART Complaint pass_over() const {
        if (in_document_) return std::nullopt;
        return key_.empty() ? "expected an object" : "expected a string or number for " + key_;
    }

    BINDERY_APART Complaint note(std::string_view value) {
        if (in_document_ || key_.empty()) return pass_over();
        *header.find(key_) = value;
        return std::nullopt;
    }

    const Settings* settings_;
    std::optional<json::Builder> builder_;
    std::size_t depth_ = 0;
    std::string key_;
    bool in_document_ = false;
    bool builds_ = false;
};

void listen(std::string_view source, Envelope& envelope) {
    if (const Complaint complaint = json::listen(source, envelope)) throw Failure(*complaint);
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
            out = to_json_file(document, job.settings.encoding_for(document.format()));
            return true;
        },
}};

} // namespace

buffer to_json_file(const Document& document, const Encoding& encoding) {
    buffer out;
    const auto refuse_past_limit = [](std::size_t size) {
        if (size > max_file_size) throw Failure("the JSON would pass the limit of 2 GiB");
    };
    const auto room = [&](std::size_t kept, std::size_t size) {
        refuse_past_limit(std::max(kept, size / 2));
        out.adopt(kept);
        out.reserve(size);
        return std::span(reinterpret_cast<char*>(out.data()), size);
    };
    json::Printer printer(room, encoding, 1);
    printer.put("{\n  \"bindery\": "), printer.print(value_of(json_version));
    printer.put(",\n  \"format\": "), printer.text(document.format().identity.format);
    printer.put(",\n  \"profile\": "), printer.text(document.format().identity.profile);
    printer.put(",\n  \"encoding\": "), printer.text(encoding.name());
    printer.put(",\n  \"document\": "), printer.print(document.value());
    printer.put("\n}\n");
    refuse_past_limit(printer.size());
    out.adopt(printer.size());
    return out;
}

Document from_json_file(std::string_view source, const Settings& settings) {
    Envelope first(&settings);
    listen(source, first);
    if (first.document) return std::move(*first.document);
    Envelope second(&settings);
    second.start_document(first.header);
    if (!first.has_document) throw Failure("the member document is missing");
    listen(source, second);
    return std::move(*second.document);
}

const Format* format_in_json_file(std::string_view source) {
    Envelope envelope(nullptr);
    (void)json::listen(source, envelope);
    return envelope.header.version ? &envelope.header.named_format() : nullptr;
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
