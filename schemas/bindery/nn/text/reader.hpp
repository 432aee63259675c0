#pragma once

#include <bindery/c_text/linker.hpp>
#include <bindery/nn/text/chunks.hpp>

namespace bindery::nn::text_form {

/// Turns a text into a draft: a binary file with the same records, in an order of its own. Each root is a chunk.
class Reader {
public:
    static constexpr u32 draft_alignment = 16;

    struct Chunk {
        ChunkHeader header;
        u32 root;
        u32 root_size = 0;
        u32 offset = 0; ///< of the body's data in the draft
        UnknownChunk<owned> body{};
    };

    Reader(const Vocabulary& names, std::string_view text, std::endian order)
        : names_(names), order_(order), linker_(text, names.dialect, order), unit_(linker_.parser.unit) {}

    std::vector<Chunk> chunks;
    maybe<u32> alignment;

    ctext::Diagnostic failure() const { return *linker_.parser.failure; }
    bool fail(const error& failure) { return linker_.fail(failure); }
    bool fail(const Chunk& chunk, std::string_view cause) { return fail(unit_.definitions[chunk.root], cause); }

    /// Fills `chunks`, whose bodies are still undescribed bytes.
    bool link() {
        if (!linker_.parser.parse() || !find_roots()) return false;
        std::map<u32, ChunkHeader> stated;
        for (const ctext::Definition& each : unit_.definitions) {
            if (each.type == names_.chunk_header && !take_header(each, stated)) return false;
            if (each.type == names_.alignment && !take_alignment(each)) return false;
        }
        u32 end = data_start;
        for (Chunk& chunk : chunks) {
            if (const auto found = stated.find(chunk.root); found != stated.end()) chunk.header = found->second;
            if (!lay_out(chunk, end)) return false;
        }
        linker_.parser.unit.data = std::vector<std::byte>(); // the draft can reuse its memory
        // Roots come last, so this is how a file looks that was cut between two definitions.
        for (const ctext::Definition* unused : linker_.unused())
            if (unused->where > unit_.definitions[chunks.back().root].where && unused->type != names_.chunk_header &&
                unused->type != names_.alignment)
                return fail(*unused, "follows the last root, and no root leads to it: is the file cut short?");
        return true;
    }

    /// Gives the draft's chunks their ids, so that they are read by the schema, and checks what that finds.
    bool check(std::span<std::byte> draft, const Trace& trace) {
        constexpr u32 id_before_data = 14;
        for (const Chunk& chunk : chunks)
            ctext::store_word(
                &draft[chunk.offset - id_before_data], 2, std::endian::big, static_cast<u16>(chunk.header.id));
        ctext::Targets targets(names_.file);
        const std::optional<error> failure = trace(draft, targets);
        targets.finish();
        if (!linker_.check({draft, order_, data_start, targets, names_.records}, failure)) return false;
        auto chunk = chunks.begin();
        for (const ctext::Target& root : targets.all) {
            if (root.parent != ctext::none) continue;
            if (root.type->name == "Object" && root.size != chunk->root_size)
                return fail(*chunk, "has a long root, which needs the chunk version 3");
            ++chunk;
        }
        return true;
    }

private:
    bool fail(const ctext::Definition& each, std::string_view cause) {
        return linker_.parser.fail(each.where, each.name, " ", cause);
    }
    bool is_single(const ctext::Definition& each) {
        return each.size == each.type->size || fail(each, "must have exactly one element");
    }
    u32 word(const ctext::Definition& each, std::string_view field, u32 further = 0) const {
        return static_cast<u32>(
            ctext::load_word(&unit_.bytes_of(each)[each.type->field(field)->offset + further], 4, order_));
    }

    bool find_roots() {
        for (u32 i = 0; i < unit_.definitions.size(); ++i) {
            const ctext::Definition& each = unit_.definitions[i];
            const RootType* const root = root_type(each.type_name);
            if (root && !is_single(each)) return false;
            if (root) chunks.push_back({implied_header(*root, *each.type, unit_.bytes_of(each), order_), i});
        }
        std::sort(chunks.begin(), chunks.end(), [this](const Chunk& a, const Chunk& b) {
            return unit_.definitions[a.root].where < unit_.definitions[b.root].where;
        });
        return !chunks.empty() ||
               linker_.parser.fail(linker_.parser.at,
                                   "the file defines no root, such as an NNS_MOTION or an NNS_OBJECT");
    }

    bool take_alignment(const ctext::Definition& each) {
        if (!is_single(each)) return false;
        const u32 bytes = word(each, "bytes");
        if (bytes != 4 && bytes != 8 && bytes != 16 && bytes != 32) return fail(each, "must be 4, 8, 16 or 32");
        return !std::exchange(alignment, bytes) || fail(each, "is a second alignment");
    }

    bool take_header(const ctext::Definition& each, std::map<u32, ChunkHeader>& stated) {
        if (!is_single(each)) return false;
        const auto pointers = unit_.references_in(each);
        const ctext::Definition* const root =
            pointers.size() == 2 ? &unit_.definitions[pointers[0].definition] : nullptr;
        if (!root || !root_type(root->type_name)) return fail(each, "needs a root and an id");
        const ctext::Definition& letters = unit_.definitions[pointers[1].definition];
        const ChunkKind* const kind =
            letters.type || letters.size != 3 ? nullptr : kind_of(ChunkId{two_letters(&unit_.strings[letters.offset])});
        const ChunkId usual = root_type(root->type_name)->id;
        const bool is_part = kind && (kind->id == ChunkId::node_tree || kind->id == ChunkId::mesh_object);
        if (!kind || (is_part ? usual != ChunkId::object : kind->type_name != kind_of(usual)->type_name))
            return fail(each, ctext::joined("has an id that does not fit a root of type ", root->type_name));
        const ChunkHeader header{kind->id,
                                 static_cast<i32>(word(each, "version")),
                                 word(each, "has_vertex_block") != 0,
                                 static_cast<i32>(word(each, "vertex_block_size")),
                                 {word(each, "reserved"), word(each, "reserved", 4)}};
        return stated.emplace(pointers[0].definition, header).second || fail(each, "is a second header for its root");
    }

    bool lay_out(Chunk& chunk, u32& end) {
        // Zeros after the chunk's header serve as the longer header of a DirectX model.
        constexpr u32 header_size = 16, longer_header = 16;
        const ctext::Definition& root = unit_.definitions[chunk.root];
        const RootType& type = *root_type(root.type_name);
        const bool is_short = type.id == ChunkId::object && chunk.header.version != long_root_version &&
                              implied_header(type, *root.type, unit_.bytes_of(root), order_).version == 0;
        chunk.offset = end + header_size;
        chunk.body.version = chunk.header.version;
        relocatable<owned>& data = chunk.body.data;
        data.address = chunk.offset - data_start;
        data.content.resize(type.id == ChunkId::object ? longer_header : 0);
        chunk.root_size = is_short ? root.type->field("long_root")->offset : root.size;
        chunk.body.root.offset = linker_.lay_out({chunk.root, chunk.root_size, type.comes_first}, data, chunk.offset);
        end = (chunk.offset + static_cast<u32>(data.content.size()) + draft_alignment - 1) / draft_alignment *
              draft_alignment;
        return chunk.body.root.offset != ctext::none;
    }

    const Vocabulary& names_;
    std::endian order_;
    ctext::Linker linker_;
    const ctext::Unit& unit_;
};

} // namespace bindery::nn::text_form
