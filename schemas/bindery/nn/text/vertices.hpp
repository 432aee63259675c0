#pragma once

#include <bindery/c_text/shapes.hpp>
#include <bindery/nn/decode/members.hpp>
#include <bindery/nn/decode/opengl.hpp>

/// The schema keeps vertex and index buffers as bytes. Text gives them numbers, where their descriptors explain them.
namespace bindery::nn::text_form {

struct Attribute {
    std::string_view name;
    decode::Number type;
    u64 count;
    u32 offset;
};

inline const ctext::CType& number_type(ctext::Types& types, decode::Number type) {
    using enum decode::Number;
    if (type == uint32) return types.bits();
    const bool is_signed = type == int8 || type == int16 || type == int32;
    return types.scalar(type == float32 ? ctext::Kind::floating
                        : is_signed     ? ctext::Kind::signed_integer
                                        : ctext::Kind::unsigned_integer,
                        decode::size_of(type));
}

/// None if the attributes overlap, pass the end, or lie where a C compiler would not put them.
inline std::vector<ctext::Field> vertex_fields(ctext::Types& types, std::vector<Attribute> attributes, u32 size) {
    constexpr std::size_t most_attributes = 32;
    if (attributes.size() > most_attributes) return {};
    std::stable_sort(attributes.begin(), attributes.end(), [](auto& a, auto& b) { return a.offset < b.offset; });
    std::vector<ctext::Field> fields;
    const auto add = [&](std::string_view name, const ctext::CType& type, u64 count) {
        const auto earlier =
            std::count_if(fields.begin(), fields.end(), [&](auto& each) { return each.name.starts_with(name); });
        fields.push_back({earlier == 0 ? std::string(name) : ctext::joined(name, "_", earlier),
                          count == 1 ? &type : &types.array(type, static_cast<u32>(count))});
    };
    u64 end = 0;
    for (const Attribute& each : attributes) {
        const u32 width = decode::size_of(each.type);
        if (each.offset < end || each.offset % width != 0 || size % width != 0 || each.count == 0 ||
            each.count > size || each.offset + each.count * width > size)
            return {};
        if (each.offset > end) add("unused", types.byte(), each.offset - end);
        add(each.name, number_type(types, each.type), each.count);
        end = each.offset + each.count * width;
    }
    if (end != 0 && end < size) add("unused", types.byte(), size - end);
    return fields;
}

inline std::vector<Attribute> attributes_of(const maybe<decode::Members>& members) {
    static constexpr std::string_view names[]{
        "position", "weights", "bone_numbers", "normal", "colour", "second_colour", "uv", "tangent", "binormal"};
    std::vector<Attribute> all;
    if (!members) return all;
    for (const decode::Member& each : *members) {
        if (each.packing != decode::Packing::with_weights)
            all.push_back({names[static_cast<std::size_t>(each.role)], each.type, each.count, each.offset});
        for (u32 i = 0; each.packing == decode::Packing::with_weights && i < each.count; ++i)
            all.push_back(
                {i % 2 ? "weight" : "bone", i % 2 ? decode::Number::float32 : each.type, 1, each.offset + 4 * i});
    }
    return all;
}

/// Interleaved arrays make a type for one vertex, and separate arrays one for the whole buffer.
inline std::vector<ctext::Field> gl_vertex_fields(ctext::Types& types, const ctext::Source& file,
                                                  const ctext::Target& buffer) {
    static constexpr std::string_view names[]{"position", "weights", "bone_numbers", "normal", "colour"};
    const ctext::CType& entry = *file.records.at("arrays");
    std::vector<Attribute> interleaved, separate;
    u32 stride = 0;
    for (u32 i = 0; i < file.word_beside(buffer, "array_count"); ++i) {
        const u32 start = file.origin + file.word_beside(buffer, "arrays") + i * entry.size;
        const auto word = [&](std::string_view name) {
            return static_cast<u32>(file.word(start + entry.field(name)->offset));
        };
        const auto number = decode::number_of(static_cast<gl::DataType>(word("data_type")));
        if (!number) return {};
        const auto bit = static_cast<std::size_t>(std::countr_zero(word("type")));
        const std::string_view name = bit < std::size(names) ? names[bit] : "uv";
        const u32 offset = word("start") + file.origin - buffer.offset;
        stride = (i == 0 || stride == word("stride")) && offset < word("stride") ? word("stride") : 0;
        interleaved.push_back({name, number->type, word("components"), offset});
        const u64 count =
            u64{word("stride") / decode::size_of(number->type)} * file.word_beside(buffer, "vertex_count");
        separate.push_back({name, number->type, count, offset});
    }
    return stride != 0 && buffer.size % stride == 0 ? vertex_fields(types, std::move(interleaved), stride)
                                                    : vertex_fields(types, std::move(separate), buffer.size);
}

/// The fields of a buffer's elements; none for any other target, and for vertices that nobody has described.
inline std::vector<ctext::Field> vertex_fields(ctext::Types& types, const ctext::Source& file,
                                               const ctext::Target& target) {
    const std::string_view member = target.member->name;
    if (member == "buffer" && target.owner->name == "Vertices") return gl_vertex_fields(types, file, target);
    if (member != "vertices") return {};
    const char* const option = file.targets.all[target.parent].option;
    const std::string_view kind = option ? option : "";
    const auto interleaved = [&](const maybe<decode::Members>& members) {
        return vertex_fields(types, attributes_of(members), file.word_beside(target, "stride"));
    };
    if (kind == "directx") return interleaved(decode::directx_members(file.word_beside(target, "format")));
    if (kind == "playstation3") return interleaved(decode::ps3_members(file.word_beside(target, "format")));
    if (kind == "common") return interleaved(decode::common_members(file.word_beside(target, "type")));
    return {};
}

/// Null for any other target.
inline const ctext::CType* index_type(ctext::Types& types, const ctext::Source& file, const ctext::Target& target) {
    if (target.owner->name != "Primitives" || target.member->name != std::string_view("buffer")) return nullptr;
    const auto number = decode::number_of(static_cast<gl::DataType>(file.word_beside(target, "data_type")));
    return number && target.size % decode::size_of(number->type) == 0 ? &number_type(types, number->type) : nullptr;
}

} // namespace bindery::nn::text_form
