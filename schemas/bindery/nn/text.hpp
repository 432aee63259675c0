#pragma once

/// The text form of NN files: a subset of C. See docs/nn-text.md.

#include <bindery/nn/text/reader.hpp>
#include <bindery/nn/text/writer.hpp>

namespace bindery::nn {

/// The engine's passes over one platform's files. They take seconds to compile, so a program that has them in another
/// unit can hand in its own.
template <class Profile> struct Passes {
    using Document = File<owned, Profile>;

    static const Type& description() { return describe<Document>(); }
    static result<Document> read(byte_span bytes) { return bindery::read<Document>(bytes); }
    static result<buffer> write(const Document& file) { return bindery::write(file); }
    static std::optional<error> trace(byte_span bytes, Tracer& tracer) {
        return bindery::trace<Document>(bytes, tracer);
    }
};

namespace text_form {

template <class With> const Vocabulary& vocabulary() {
    static const Vocabulary names(With::description());
    return names;
}

/// Gives the reason why the body has no text form, or null.
template <class Body> const char* note_header(const Body& body, ChunkHeader& header) {
    constexpr const char* has_no_form = "nobody has described this chunk, so it has no text form";
    if constexpr (requires { body.records.departures; }) {
        if (!kind_of(header.id) || kind_of(header.id)->extension == 0) return has_no_form; // a profile's own chunk
        header.version = body.version;
        // One tool announces a long root and writes a short one, which only the binary layout can tell.
        if constexpr (requires { body.root.long_root; })
            if (!body.root.long_root && body.version == long_root_version) header.version = 0;
        if constexpr (requires { body.vertex_block; }) {
            header.has_vertex_block = body.vertex_block.has_value();
            header.reserved = body.reserved;
            if (const auto& size = body.vertex_block_size.statement)
                header.vertex_block_size = static_cast<i32>(size->value);
        }
        const bool is_pinned = body.records.departures && body.records.departures->pinned;
        return is_pinned ? "undescribed bytes point among its records, which C cannot express" : nullptr;
    } else {
        return has_no_form;
    }
}

/// Forgets the draft's order. Returns false if the body depends on it.
template <class Body> bool settle(Body& body, const ChunkHeader& header) {
    if constexpr (requires { body.vertex_block; }) {
        body.vertex_block = header.has_vertex_block ? maybe<Mark>(Mark{}) : maybe<Mark>();
        body.reserved = header.reserved;
        body.vertex_block_size = {};
        if (header.vertex_block_size != ChunkHeader::worked_out)
            body.vertex_block_size = static_cast<u32>(header.vertex_block_size);
    }
    if constexpr (requires { body.records.departures; }) {
        if (body.records.departures && body.records.departures->pinned) return false;
        body.records.departures.reset();
    }
    return true;
}

} // namespace text_form

/// The header that lets C and C++ compile one platform's text files.
template <class Profile, class With = Passes<Profile>> std::string c_header() {
    return ctext::joined("/* The types, constants and macros of ",
                         Profile::id.view().substr(0, 2),
                         " files in text form. Made by ",
                         text_form::tool_line,
                         bindery::version,
                         ". */\n\n",
                         ctext::header_of(text_form::vocabulary<With>().dialect));
}

/// The data chunks as text. The name chunk and any departures from the exporter's order are left behind.
template <class Profile, class With = Passes<Profile>>
ctext::Outcome<std::string> to_text(const File<owned, Profile>& file, const TextOptions& options = {}) {
    using ctext::Diagnostic;
    std::vector<text_form::ChunkHeader> headers;
    for (const auto& chunk : file.chunks) {
        text_form::ChunkHeader& header = headers.emplace_back(text_form::ChunkHeader{chunk.id});
        if (const char* why = std::visit([&](auto& body) { return text_form::note_header(body, header); }, chunk.body))
            return {{}, Diagnostic{text_form::chunk_label(headers.size() - 1, chunk.id) + ": " + why}};
    }
    if (headers.empty()) return {{}, Diagnostic{"the file has no data chunk"}};
    const result<buffer> bytes = With::write(file);
    if (!bytes) return {{}, Diagnostic{message(bytes.error())}};
    return text_form::Writer(text_form::vocabulary<With>(), *bytes, Profile::order, headers, options)
        .write(With::trace, file.alignment == Profile::alignment ? maybe<u32>() : file.alignment.value);
}

/// Reads a text as a file of this platform, which the text itself does not state.
template <class Profile, class With = Passes<Profile>>
ctext::Outcome<File<owned, Profile>> from_text(std::string_view text) {
    text_form::Reader reader(text_form::vocabulary<With>(), text, Profile::order);
    if (!reader.link()) return {{}, reader.failure()};

    File<owned, Profile> draft{};
    draft.alignment = reader.draft_alignment;
    for (auto& chunk : reader.chunks) draft.chunks.emplace_back().body = std::move(chunk.body);
    result<buffer> bytes = With::write(std::exchange(draft, {}));
    if (!bytes) return {{}, ctext::Diagnostic{message(bytes.error())}};
    if (!reader.check(*bytes, With::trace)) return {{}, reader.failure()};

    result<File<owned, Profile>> file = With::read(*bytes);
    if (!file) return reader.fail(file.error()), ctext::Outcome<File<owned, Profile>>{{}, reader.failure()};
    for (std::size_t i = 0; i < reader.chunks.size(); ++i) {
        const auto settle = [&](auto& body) { return text_form::settle(body, reader.chunks[i].header); };
        if (std::visit(settle, file->chunks[i].body)) continue;
        reader.fail(reader.chunks[i], "leads to a pointer that stands where its record has none");
        return {{}, reader.failure()};
    }
    file->alignment = reader.alignment.value_or(Profile::alignment);
    file->nof0 = {};
    return {std::move(*file)};
}

} // namespace bindery::nn
