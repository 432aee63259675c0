#pragma once

#include <bindery/c_text/printer.hpp>
#include <bindery/nn/text/chunks.hpp>
#include <bindery/version.hpp>

#include <chrono>

namespace bindery::nn {

struct TextOptions {
    std::string_view name = "asset"; ///< ends the variables' names; any bytes will do
    i64 created = 0;                 ///< seconds since 1970, in UTC
};

namespace text_form {

inline constexpr std::string_view tool_line = "bindery Version ";
/// The end of the year 9999.
inline constexpr i64 latest_date = 253402300799;

/// Such as `Mon Mar 04 09:30:00 2024`, in any locale.
inline std::string date_text(i64 seconds) {
    using namespace std::chrono;
    constexpr i64 seconds_a_day = 86400;
    seconds = std::clamp<i64>(seconds, 0, latest_date);
    const sys_days day{days{seconds / seconds_a_day}};
    const year_month_day date{day};
    const auto name = [](std::string_view names, unsigned index) { return names.substr(std::size_t{3} * index, 3); };
    const auto two_digits = [](i64 number) { return std::to_string(100 + number).substr(1); };
    return ctext::joined(name("SunMonTueWedThuFriSat", weekday{day}.c_encoding()),
                         " ",
                         name("JanFebMarAprMayJunJulAugSepOctNovDec", unsigned{date.month()} - 1),
                         " ",
                         two_digits(unsigned{date.day()}),
                         " ",
                         two_digits(seconds / 3600 % 24),
                         ":",
                         two_digits(seconds / 60 % 60),
                         ":",
                         two_digits(seconds % 60),
                         " ",
                         int{date.year()});
}

/// Writes the text of a binary file whose chunks all have a root.
class Writer {
public:
    Writer(const Vocabulary& names, byte_span bytes, std::endian order, std::span<const ChunkHeader> chunks,
           const TextOptions& options)
        : names_(names), chunks_(chunks), created_(options.created), stem_(ctext::identifier_from(options.name)),
          targets_(names.file), file_{bytes, order, data_start, targets_, names.records}, types_(&names.dialect.types) {
        if (stem_.empty()) stem_ = TextOptions{}.name;
    }

    /// `alignment` is the file's, if it is not the platform's.
    ctext::Outcome<std::string> write(const Trace& trace, maybe<u32> alignment) && {
        if (const auto failure = trace(file_.bytes, targets_)) return {{}, ctext::Diagnostic{message(*failure)}};
        targets_.finish();
        spell_all();
        constexpr std::size_t usual_growth = 4;
        out_.reserve(usual_growth * file_.bytes.size());
        put_heading();
        if (alignment) put_single(*names_.alignment, "nnalignment_" + stem_, ctext::joined(*alignment));

        ctext::Printer printer(file_, names_.dialect, spellings_, out_);
        auto next = targets_.leaves_first.begin();
        for (std::size_t chunk = 0; chunk < roots_.size(); ++chunk) {
            const std::string_view marker = kind_of(chunks_[chunk].id)->type_name;
            out_.put("/* ", marker, " START */\n\n");
            do {
                if (ctext::Printer::has_definition(targets_.all[*next]) && !printer.define(*next))
                    return {{},
                            ctext::Diagnostic{chunk_label(chunk, chunks_[chunk].id) +
                                              ": a pointer leads to a place that C cannot name"}};
            } while (*next++ != roots_[chunk]);
            put_header(chunks_[chunk], roots_[chunk]);
            out_.put("/* ", marker, " END */\n\n");
        }
        out_.put("/* End of File */\n");
        return {std::move(out_).finish()};
    }

private:
    void spell_all() {
        spellings_.resize(targets_.all.size());
        std::map<std::string, std::vector<u32>> by_prefix;
        for (u32 i = 0; i < spellings_.size(); ++i) {
            const ctext::Target& target = targets_.all[i];
            if (!ctext::Printer::has_definition(target)) continue;
            if (target.parent == ctext::none) roots_.push_back(i);
            spellings_[i] = spell(target);
            by_prefix[spellings_[i].variable].push_back(i);
        }
        for (const auto& [prefix, numbers] : by_prefix)
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                std::string& name = spellings_[numbers[i]].variable.append("_").append(stem_);
                if (numbers.size() > 1) name.append("_").append(std::to_string(i));
            }
    }

    /// Its `variable` is only the prefix.
    ctext::Spelling spell(const ctext::Target& target) {
        const std::string_view record = ctext::element_of(*target.type).name;
        if (record.ends_with("Key")) {
            const KeyName& key = *key_name(target.option);
            return {names_.records.of(*target.type->element).usual,
                    names_.key_type(motion_category(), file_.word_beside(target, "type"), key),
                    names_.forms(key.name),
                    "nnkey"};
        }
        const ctext::CType& type = type_of(target);
        std::string_view name = type.name;
        if (const ChunkId id = chunks_[roots_.size() - 1].id; id == ChunkId::material_names)
            name = record == "Name" ? "NNS_MATERIALNAME" : "NNS_MATERIALNAMELIST";
        else if (id == ChunkId::morph_names)
            name = record == "Name" ? "NNS_MORPHTARGETNAME" : "NNS_MORPHTARGETNAMELIST";
        const bool is_old_motion = record == "Motion" && !(file_.word(target.offset) & motion_version_2);
        const std::string_view forms = record == "Track" ? motion_category().name
                                       : is_old_motion   ? old_motion_call.macro
                                                         : name;
        return {&type, name, names_.forms(forms), prefix_of(target, record, name)};
    }

    const Category& motion_category() const {
        return category_of(static_cast<u32>(file_.word(targets_.all[roots_.back()].offset)));
    }

    const ctext::CType& type_of(const ctext::Target& target) {
        if (target.parent == ctext::none) return *names_.records.of(*target.type).usual;
        const auto name = [&](std::string_view kind) {
            return ctext::joined("bindery_", kind.empty() ? "bytes" : kind, "_", stem_, "_", types_.all().size());
        };
        if (ctext::element_of(*target.type).is_byte) {
            if (const ctext::CType* index = index_type(types_, file_, target)) return *index;
            if (auto fields = vertex_fields(types_, file_, target); !fields.empty())
                return types_.structure(Vocabulary::vertex_origin, std::move(fields), name("Vertex"));
        }
        return type_in(file_, target, types_, [&] { return name(target.type->name); });
    }

    static std::string prefix_of(const ctext::Target& target, std::string_view record, std::string_view type) {
        const std::string_view member = target.member->name;
        if (member == "vertices" || member == "elements" || (member == "buffer" && target.owner->name == "Vertices"))
            return "nnvertex";
        if (record.ends_with("Vertices")) return "nnvertexdesc";
        std::string prefix = "nn";
        for (const char c : type.starts_with("NNS_") ? type.substr(4) : record.empty() ? member : record)
            if (c != '_') prefix += static_cast<char>(c | 0x20);
        return prefix;
    }

    void put_heading() {
        constexpr std::size_t tab = 4;
        std::size_t width = 2 * tab;
        for (const u32 root : roots_) width = std::max(width, (spellings_[root].type_name.size() / tab + 1) * tab);
        const auto line = [&](std::string_view key, std::string_view value) {
            out_.put("\t", key, std::string(width / tab - key.size() / tab, '\t'), ": ", value, "\n");
        };
        out_.put("/*\n\t", tool_line, bindery::version, "\n");
        line("Create", date_text(created_));
        for (const u32 root : roots_) line(spellings_[root].type_name, spellings_[root].variable);
        out_.put("*/\n\n");
    }

    void put_single(const ctext::CType& type, std::string_view name, std::string_view values) {
        out_.put(type.name, " ", name, "[] =\n{\n\t{ ", values, " }\n};\n\n");
    }

    void put_header(const ChunkHeader& header, u32 root) {
        const ctext::Spelling& spelling = spellings_[root];
        const byte_span bytes = file_.bytes.subspan(targets_.all[root].offset, targets_.all[root].size);
        if (header == implied_header(*root_type(spelling.type_name), *spelling.type, bytes, file_.order)) return;
        put_single(*names_.chunk_header,
                   "nnheader_" + spelling.variable.substr(2),
                   ctext::joined(spelling.variable,
                                 ", \"",
                                 kind_of(header.id)->letters,
                                 "\", ",
                                 header.version,
                                 ", ",
                                 int{header.has_vertex_block},
                                 ", ",
                                 header.vertex_block_size,
                                 ", { ",
                                 hex(header.reserved[0]),
                                 ", ",
                                 hex(header.reserved[1]),
                                 " }"));
    }

    const Vocabulary& names_;
    std::span<const ChunkHeader> chunks_;
    i64 created_;
    std::string stem_;
    ctext::Targets targets_;
    ctext::Source file_;
    ctext::Types types_;
    std::vector<ctext::Spelling> spellings_;
    std::vector<u32> roots_;
    ctext::Output out_;
};

} // namespace text_form
} // namespace bindery::nn
