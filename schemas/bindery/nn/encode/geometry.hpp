#pragma once

#include <bindery/nn/encode/vertices.hpp>
#include <bindery/nn/triangles.hpp>

/// A `make` for each platform's vertex list and primitive list.
namespace bindery::nn::encode {

template <class Record, class List> Record& record_in(List& list) {
    return *std::get_if<Record>(&list.record.emplace(std::in_place_type<Record>));
}

template <class Record> void list_bones(const Plan& plan, Record& record) {
    for (const u32 slot : plan.bones)
        record.bones.push_back(static_cast<typename decltype(record.bones)::value_type>(slot));
}

template <class Record> fault describe_and_fill(const Record& record, const Plan& plan) {
    VertexSource source;
    const fault failure = decode::describe(record, plan.order, source);
    return failure ? failure : fill(source, plan);
}

template <class Record> fault fill_interleaved(Record& record, u32 stride, const Plan& plan) {
    record.stride = static_cast<decltype(record.stride)>(stride);
    record.vertices.resize(stride * plan.mesh.vertices.size());
    list_bones(plan, record);
    return describe_and_fill(record, plan);
}

inline fault make(const Plan& plan, dx::VertexList<owned>& list) {
    namespace bit = dx::vertex_format;
    const Attributes& has = plan.mesh.has;
    auto& record = record_in<dx::Vertices<owned>>(list);
    const u32 uv_sets = std::min(has.uv_sets, most_uv_sets);
    record.format = bit::position | bits_if(has.weights, bit::four_weights | bit::bone_numbers) |
                    bits_if(has.normals, bit::normal) | bits_if(has.colours, bit::colour) | uv_sets << 16;
    record.fvf =
        0x2 | bits_if(has.weights, 0x1008) | bits_if(has.normals, 0x10) | bits_if(has.colours, 0x40) | uv_sets << 8;
    return fill_interleaved(record, decode::directx_members(record.format)->bytes(), plan);
}

inline void make(const Plan& plan, dx::PrimitiveList<owned>& list) {
    auto& record = record_in<dx::Strips<owned>>(list);
    auto& indices = record.indices.emplace<0>();
    plan.for_each_piece(0xFFFE, [&](std::span<const u16> piece) {
        record.lengths.push_back(static_cast<u16>(piece.size()));
        indices.insert(indices.end(), piece.begin(), piece.end());
    });
}

/// Phones interleave, and store every weight as f32. The Lindbergh has an array each, and three u8 weights.
inline fault make(const Plan& plan, gl::VertexList<owned>& list) {
    namespace bit = gl::array_type;
    constexpr auto float32 = gl::DataType::float32, uint8 = gl::DataType::uint8;
    const Attributes& has = plan.mesh.has;
    const bool is_phone = plan.is_opengl_es;
    const auto count = static_cast<u32>(plan.mesh.vertices.size());
    auto& record = record_in<gl::Vertices<owned>>(list);
    u32 vertex_size = 0;
    const auto add = [&](bool wanted, u32 type, u32 components, gl::DataType data_type) {
        if (!wanted) return;
        const u32 size = components * (data_type == float32 ? 4 : 1);
        record.type |= type;
        record.arrays.push_back({{},
                                 {},
                                 type,
                                 static_cast<i32>(components),
                                 data_type,
                                 static_cast<i32>(size),
                                 {vertex_size * (is_phone ? 1 : count)}});
        vertex_size += (size + 3) / 4 * 4;
    };
    const u32 bones = is_phone ? std::min<u32>(plan.influences, 4) : 4;
    add(true, bit::position, 3, float32);
    add(has.weights, bit::weights, is_phone ? bones : bones - 1, is_phone ? float32 : uint8);
    add(has.weights, bit::bone_numbers, bones, uint8);
    add(has.normals, bit::normal, 3, float32);
    add(has.colours, bit::colour, 4, uint8);
    for (u32 set = 0; set < 2; ++set) add(set < has.uv_sets, bit::first_uv << set, 2, float32);
    if (is_phone) {
        constexpr u32 interleaved = 0x10000;
        record.type |= interleaved;
        for (gl::VertexArray& array : record.arrays) array.stride = static_cast<i32>(vertex_size);
    }
    record.vertex_count = static_cast<i32>(count);
    record.buffer.resize(std::size_t{vertex_size} * count);
    list_bones(plan, record);
    return describe_and_fill(record, plan);
}

inline void make(const Plan& plan, gl::Primitives<owned>& record) {
    record.index_counts.push_back(static_cast<i32>(plan.strip.size()));
    record.runs.emplace_back();
    for (const u16 index : plan.strip) append(record.buffer, index, plan.order);
}
inline void make(const Plan& plan, gl::PrimitiveList<owned>& list) {
    make(plan, record_in<gl::Primitives<owned>>(list));
}
inline void make(const Plan& plan, ps3::PrimitiveList<owned>& list) {
    make(plan, record_in<gl::Primitives<owned>>(list));
}

/// Both formats on record have bit 20, and two colours or none.
inline fault make(const Plan& plan, ps3::VertexList<owned>& list) {
    const Attributes& has = plan.mesh.has;
    auto& record = record_in<ps3::Vertices<owned>>(list);
    record.format = 0x100001 | bits_if(has.weights, 0xC00) | bits_if(has.normals, 0x2) | bits_if(has.colours, 0x18) |
                    std::min<u32>(has.uv_sets, 2) << 16;
    return fill_interleaved(record, decode::ps3_members(record.format).bytes(), plan);
}

/// Weights come in pairs where they fit, and otherwise in a pool.
inline void make_weights(const Plan& plan, gx::Vertices<owned>& record) {
    if (plan.influences <= 2 && plan.bones.back() <= 0xFF) {
        record.weights->type = 1;
        return record.weights->elements.emplace<0>().resize(plan.mesh.vertices.size());
    }
    record.weights->type = 8;
    record.weight_ranges->type = 1;
    auto& pool = record.weights->elements.emplace<1>();
    auto& ranges = record.weight_ranges->elements.emplace<0>();
    for (const Vertex& vertex : plan.mesh.vertices) {
        // A pool too long for these numbers is too long for its own count, so writing refuses it.
        ranges.push_back({static_cast<u16>(vertex.influence_count), static_cast<u16>(pool.size())});
        for (const auto& [slot, weight] : vertex.skin())
            pool.push_back({static_cast<u16>(slot), static_cast<u16>(std::lround(weight * 16384))});
    }
}

inline fault make(const Plan& plan, gx::VertexList<owned>& list) {
    const Attributes& has = plan.mesh.has;
    auto& record = record_in<gx::Vertices<owned>>(list);
    const auto add = [&plan](bool wanted, auto& slot) {
        slot.type = wanted ? 1 : 0;
        slot.elements.template emplace<0>().resize(wanted ? plan.mesh.vertices.size() : 0);
    };
    add(true, record.positions);
    add(has.normals, record.normals);
    add(has.colours, record.colours);
    for (u32 set = 0; set < 2; ++set) add(set < has.uv_sets, record.uvs[set]);
    if (has.weights) make_weights(plan, record);
    return describe_and_fill(record, plan);
}

inline void make(const Plan& plan, gx::PrimitiveList<owned>& list) {
    const Attributes& has = plan.mesh.has;
    auto& record = record_in<gx::DisplayList<owned>>(list);
    u32 streams = 0;
    const auto add_stream = [&](bool wanted, u32 shift) {
        if (!wanted) return;
        record.format |= 2U << 2 * streams;
        record.format |= ++streams << shift;
    };
    add_stream(true, 16);
    add_stream(has.normals && !has.weights, 18);
    record.format |= bits_if(has.weights, 1U << 28 | bits_if(has.normals, 1U << 18));
    add_stream(has.colours, 20);
    add_stream(has.uv_sets > 0, 22);
    add_stream(has.uv_sets > 1, 25);

    const auto emit = [&record](auto... values) { (append(record.commands, values, std::endian::big), ...); };
    emit(u16{0x0850}, u32{0x600 | bits_if(has.normals, 0x1800) | bits_if(has.colours, 0x6000)});
    emit(u16{0x0860}, u32{(1U << 2 * has.uv_sets) - 1});
    emit(u8{0x10}, u32{0x1008}, u32{bits_if(has.colours, 1) | bits_if(has.normals, 4) | has.uv_sets << 4});
    const u32 attributes = 1 + bits_if(has.normals, 1) + bits_if(has.colours, 1) + has.uv_sets;
    plan.for_each_piece(0xFFFE, [&](std::span<const u16> piece) {
        // The hardware's strips wind the other way, so the first vertex comes twice.
        emit(u8{0x99}, static_cast<u16>(piece.size() + 1));
        for (std::size_t i = 0; i <= piece.size(); ++i)
            for (u32 k = 0; k < attributes; ++k) emit(piece[i == 0 ? 0 : i - 1]);
    });
    record.commands.resize((record.commands.size() + 31) / 32 * 32);
}

/// Interleaved batches. Nobody knows how long a batch the games take, so these are short.
inline fault make(const Plan& plan, ps2::VertexList<owned>& list) {
    constexpr std::size_t longest_batch = 32;
    const Attributes& has = plan.mesh.has;
    auto& record = record_in<ps2::Vertices<owned>>(list);
    record.format = has.weights ? 0x21 : has.colours ? 0x2 : 0x1;
    list_bones(plan, record);
    const u32 cells = has.weights ? 4 : 3;
    const auto emit = [&record](std::initializer_list<u32> words) {
        for (const u32 word : words) append(record.packet, word, std::endian::little);
    };
    plan.for_each_piece(longest_batch, [&](std::span<const u16> piece) {
        const auto count = static_cast<u32>(piece.size());
        emit({0x01000404, 0, 0, 0x6C008000 | (2 + cells * count) << 16}); // STCYCL, then UNPACK of whole cells
        emit({count, 0, 0, 208 * count});
        emit({0x8000 | count, 0x300E4000, 0x412, 0}); // the GIF tag of a shaded, textured strip
        record.packet.resize(record.packet.size() + std::size_t{16} * cells * count);
        emit({0x17000000, 0, 0, 0}); // MSCNT
    });
    VertexSource source;
    fault failure = decode::describe(record, plan.order, source);
    decode::VifBatches batches(source);
    plan.for_each_piece(longest_batch, [&](std::span<const u16> piece) {
        if (!failure) failure = batches.next() ? fill(batches.batch(), plan, piece) : batches.failure();
    });
    return failure;
}

/// One strip of f32 attributes, with a 16-bit weight for each of the mesh's bones.
inline fault make(const Plan& plan, psp::VertexList<owned>& list) {
    const Attributes& has = plan.mesh.has;
    auto& record = record_in<psp::Vertices<owned>>(list);
    const u32 weights = std::min(static_cast<u32>(plan.bones.size() + 1) / 2 * 2, most_influences);
    const bool has_uv = has.uv_sets != 0;
    record.format = bits_if(has_uv, 3) | bits_if(has.colours, 7 << 2) | bits_if(has.normals, 3 << 5) | 3 << 7 |
                    bits_if(has.weights, 2 << 9 | (weights - 1) << 14);
    std::size_t next = 0;
    for (const u32 size : {2 * weights, bits_if(has_uv, 8), bits_if(has.colours, 4), bits_if(has.normals, 12), u32{12}})
        record.stride = static_cast<u8>(record.stride + (record.sizes[next++] = static_cast<u8>(size)));
    append(record.strip_lengths.emplace().content, static_cast<u32>(plan.strip.size()), plan.order);
    record.vertices.resize(record.stride * plan.strip.size());
    list_bones(plan, record);
    VertexSource source;
    const fault failure = decode::describe(record, plan.order, source);
    return failure ? failure : fill(source, plan, plan.strip);
}

} // namespace bindery::nn::encode
