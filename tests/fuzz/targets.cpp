#include <core/converter.hpp>
#include <core/files.hpp>
#include <core/json_file.hpp>
#include <fuzz/targets.hpp>
#include <fuzz/views.hpp>
#include <properties/oracle.hpp>
#include <text/text.hpp>

namespace bindery::test {
namespace {

using tool::Document;
using tool::Format;
using Names = std::initializer_list<std::string_view>;

const ViewedFormat& view_of(const Format& format) {
    static const std::vector<ViewedFormat> all = [] {
        std::vector<ViewedFormat> views;
        for (const auto add : {add_n3_views, add_nn_little_endian_views, add_nn_big_endian_views}) add(views);
        return views;
    }();
    return *std::find_if(all.begin(), all.end(), [&](const auto& view) { return view.identity == format.identity; });
}

/// A view walks a shared record once for each pointer, and an owned read copies open-ended bytes once for each.
bool is_over_budget(const error& refusal) { return refusal.cause == cause::too_much_work; }

bool is_stray_link(const error& refusal) {
    return refusal.note != nullptr && std::string_view(refusal.note).starts_with("a link leads to none");
}

std::string fault_in_storages(const Format& format, byte_span bytes) {
    const result<void*> read = format.read(bytes, default_options);
    const std::unique_ptr<void, void (*)(void*)> held(*read, format.destroy);
    const Value owned{format.type, held.get()};
    const auto [refusal, fault] = view_of(format).examine(bytes, read ? &owned : nullptr);
    if (!fault.empty()) return fault;
    if (!read)
        return refusal || is_over_budget(read.error()) || is_stray_link(read.error())
                   ? ""
                   : "only a view accepts it: " + message(read.error());
    if (refusal && !is_over_budget(*refusal)) return "only a view refuses it: " + message(*refusal);
    return fault_in_rewrite(format, held.get(), bytes);
}

Subject binary(const Format& format) {
    return {&format, [&format](byte_span bytes) { return fault_in_storages(format, bytes); }};
}

template <auto FaultIn> Subject decoded(const Format& format) {
    return {&format, [&format](byte_span bytes) {
                const std::optional<Document> document = try_to_read(format, bytes);
                return document ? FaultIn(*document) : "";
            }};
}

// The text forms. `parse` and `print` throw to refuse.

struct Json {
    static std::string print(Document& document) {
        return std::string(
            tool::as_text(tool::to_json_file(document, tool::Settings().encoding_for(document.format()))));
    }
    static Document parse(const Format&, std::string_view text) { return tool::from_json_file(text, {}); }
};

struct CText {
    static std::string print(Document& document) { return tool::to_nn_text(document); }
    static Document parse(const Format& format, std::string_view text) { return tool::from_nn_text(format, text); }
};

struct Csv {
    static const tool::Converter& converter() {
        const auto reads_csv = [](const tool::Converter& each) { return each.handles && each.handles("csv", "tbl"); };
        return *std::find_if(tool::all_converters().begin(), tool::all_converters().end(), reads_csv);
    }
    static std::string print(Document& document) {
        tool::Remarks remarks;
        buffer out;
        converter().save({"a.tbl", "a.csv", "tbl", "csv", {}, remarks}, document, out);
        return std::string(tool::as_text(out));
    }
    static Document parse(const Format&, std::string_view text) {
        tool::Remarks remarks;
        return *converter().load({"a.csv", "a.tbl", "csv", "tbl", {}, remarks}, tool::as_bytes(text));
    }
};

template <class Action> auto unless_refused(Action action) -> std::optional<decltype(action())> {
    try {
        return action();
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

/// What parses and makes a file must print as a text that makes the same file.
template <class Form> std::string fault_in_text(const Format& format, std::string_view text) {
    std::optional<Document> parsed = unless_refused([&] { return Form::parse(format, text); });
    const std::optional<buffer> bytes = parsed ? try_to_write(*parsed) : std::nullopt;
    const auto printed = bytes ? unless_refused([&] { return Form::print(*parsed); }) : std::nullopt;
    if (!printed) return "";
    try {
        return try_to_write(Form::parse(format, *printed)) == bytes ? "" : "its own text makes another file";
    } catch (const std::runtime_error& failure) {
        return std::string("its own text is refused: ") + failure.what();
    }
}

template <class Form> Subject textual(const Format& format) {
    return {&format, [&format](byte_span input) { return fault_in_text<Form>(format, tool::as_text(input)); },
            [](Document& document) {
                return unless_refused([&document] {
                    const std::string text = Form::print(document);
                    return buffer(tool::as_bytes(text).begin(), tool::as_bytes(text).end());
                });
            }};
}

/// No names means all.
Target target(std::string_view name, Subject (*subject)(const Format&), Names formats, Names profiles = {}) {
    const auto has = [](Names names, std::string_view wanted) {
        return names.size() == 0 || std::find(names.begin(), names.end(), wanted) != names.end();
    };
    Target made{name, {}};
    for (const Format& format : tool::all_formats())
        if (has(formats, format.identity.format) && has(profiles, format.identity.profile))
            made.subjects.push_back(subject(format));
    return made;
}

} // namespace

const std::vector<Target>& all_targets() {
    static const std::vector<Target> all{
        target("models", binary,
               {"n3pmesh", "n3mesh", "n3vmesh", "n3cskin", "n3cskins", "n3cpart", "n3cplug", "n3shape", "n3chr",
                "n3joint", "n3anim", "n3sky", "n3camera", "n3light", "n3scene"}),
        target("textures", binary, {"dxt", "gtt", "tct", "tlt", "bmp", "tga", "dds"}),
        target("tables", binary, {"tbl"}),
        target("effects", binary, {"fxb", "n3fxplug"}),
        target("world", binary, {"gtd", "opd", "smd"}),
        target("interfaces", binary, {"uif"}),
        target(
            "nn_little_endian", binary, {"nn", "nn_project"},
            {"xbox", "windows", "mobile", "lindbergh", "playstation2", "playstation_portable", "nintendo_ds", "nifl"}),
        target("nn_big_endian", binary, {"nn", "nn_project"},
               {"gamecube", "xbox_big_endian", "xbox360", "playstation3"}),
        target("archives", binary, {"amb", "amb_phone", "txb"}),
        target("json", textual<Json>, {}),
        target("c_text", textual<CText>, {"nn"},
               {"xbox", "windows", "mobile", "lindbergh", "playstation2", "playstation_portable", "nintendo_ds",
                "gamecube", "xbox_big_endian", "xbox360", "playstation3"}),
        target("csv", textual<Csv>, {"tbl"}),
        target("geometry", decoded<fault_in_geometry>, {"nn", "n3pmesh", "n3cskin", "n3joint"}),
        target("pixels", decoded<fault_in_pixels>, {"dxt", "bmp", "tga", "dds"}),
    };
    return all;
}

} // namespace bindery::test
