// Lays words at documented offsets, and wraps them in a container. It shares no code with the library's writer.
#pragma once

#include "checks.hpp"

#include <set>
#include <string>

namespace bindery::test {

class Speller {
public:
    /// As a value, a record stands for a pointer to it, which NOF0 lists.
    struct Record {
        Speller* file;
        u32 address;

        /// Numbers side by side, each as wide as its type.
        template <class... Values> Record at(u32 offset, Values... values) const {
            u32 place = address + offset;
            (file->put(place, values), ...);
            return *this;
        }
        Record operator+(u32 offset) const { return {file, address + offset}; }
    };

    Speller(std::string platform, std::endian order) : platform_(std::move(platform)), order_(order) {}

    Record record(u32 size, u32 alignment = 4) {
        const auto address = static_cast<u32>((data_.size() + alignment - 1) / alignment * alignment);
        data_.resize(address + size);
        return {this, address};
    }
    template <class... Values> Record of(Values... values) { return record((width<Values> + ...)).at(0, values...); }

    Record begin_chunk(const std::string& id, u32 header_size = 0x10) {
        const Record header = record(header_size, 16);
        put_text(header.address, platform_ + id);
        chunk_ = header.address;
        ++chunks_;
        return header;
    }
    void end_chunk(Record root, int version = 0) {
        put_size(chunk_);
        Record{this, chunk_}.at(8, root.address, version);
    }

    buffer file() const {
        Speller whole(platform_, order_);
        const Record info = whole.record(0x20);
        whole.put_text(0, platform_ + "IF");
        whole.put_size(0);
        whole.data_.insert(whole.data_.end(), data_.begin(), data_.end());
        const Record table = whole.record(0x10).at(8, static_cast<u32>(pointers_.size()));
        for (const u32 pointer : pointers_) whole.of(pointer);
        whole.put_text(table.address, "NOF0");
        whole.put_size(table.address);
        const Record end = whole.record(0x10);
        whole.put_text(end.address, "NEND");
        whole.put_size(end.address);
        info.at(8, chunks_, 0x20, table.address - 0x20, table.address, end.address - table.address, 1);
        return {whole.data_.begin(), whole.data_.end()};
    }

private:
    template <class T> static constexpr u32 width = std::is_same_v<T, Record> ? 4 : sizeof(T);

    void put_bits(u32& place, u32 bits, u32 size, std::endian order) {
        for (u32 i = 0; i < size; ++i)
            data_.at(place++) =
                static_cast<std::byte>(bits >> 8 * (order == std::endian::big ? size - 1 - i : i) & 0xFF);
    }
    template <std::integral T> void put(u32& place, T value) {
        put_bits(place, static_cast<u32>(value), sizeof value, order_);
    }
    void put(u32& place, float value) { put(place, std::bit_cast<u32>(value)); }
    void put(u32& place, Vec3 value) {
        for (const float each : {value.x, value.y, value.z}) put(place, each);
    }
    void put(u32& place, Record target) {
        pointers_.insert(place);
        put(place, target.address);
    }
    void put_text(u32 place, const std::string& text) {
        for (const char letter : text) put(place, letter);
    }
    /// Pads the chunk, and states its size.
    void put_size(u32 chunk) {
        u32 place = chunk + 4;
        put_bits(place, record(0, 16).address - chunk - 8, 4, std::endian::little);
    }

    std::string platform_;
    std::endian order_;
    std::vector<std::byte> data_;
    std::set<u32> pointers_;
    u32 chunk_ = 0;
    int chunks_ = 0;
};

using Record = Speller::Record;

constexpr u16 half(int value) { return static_cast<u16>(value); }
constexpr u8 byte(int value) { return static_cast<u8>(value); }

/// Calls `spell(vertex, corner)` for each corner of the quad.
template <class Spell> Record spell_corners(Record first, u32 stride, Spell spell) {
    for (u32 i = 0; i < 4; ++i) spell(first + i * stride, quad_corners[i]);
    return first;
}

/// A root, and a child one unit above it.
inline Record spell_nodes(Speller& file) {
    const Record nodes = file.record(2 * 0x90);
    nodes.at(0x00, 0xF, half(0), half(-1), half(1), half(-1));
    (nodes + 0x90)
        .at(0x04, half(1), half(0), half(-1), half(-1))
        .at(0x0C, Vec3{0, 1, 0})
        .at(0x24, Vec3{1, 1, 1})
        .at(0x30, 1.0F)
        .at(0x44, 1.0F)
        .at(0x58, 1.0F)
        .at(0x60, Vec3{0, -1, 0}, 1.0F);
    return nodes;
}

/// Each is a table of one typed pointer.
struct Tables {
    Record materials, vertex_lists;
    maybe<Record> primitive_lists{};
};

/// The root of a model with one mesh set, which is skinned or else follows slot 1.
inline Record spell_root(Speller& file, Record nodes, const Tables& tables, u32 mesh_set_size, u32 root_size,
                         bool skinned = true) {
    const Record set = file.record(mesh_set_size).at(0x10, 1, skinned ? -1 : 1, 0, 0, 0);
    const Record group = file.of(skinned ? 0x201 : 0x101, 1, set, 1, file.of(2));
    const Record root = file.record(root_size)
                            .at(0x10, 1, tables.materials, 1, tables.vertex_lists)
                            .at(0x28, 2, 2, nodes, 2, 1, group, 3);
    if (tables.primitive_lists) root.at(0x20, 1, *tables.primitive_lists);
    if (root_size == 0x58) root.at(0x44, 0x31, 3);
    return root;
}

/// Reads the bytes, and sees that they come back exactly.
template <class Profile> Owned<Profile> read_exactly(const Speller& spelt) {
    const buffer bytes = spelt.file();
    auto file = must(read_nn<Profile>(bytes));
    CHECK(must(write_nn(file)) == bytes);
    return file;
}

/// Puts a chunk in front and lengthens the model's nodes, so that every record moves.
template <class Profile> Owned<Profile> after_edits(Owned<Profile> file) {
    if (auto* model = nn::find<nn::Object>(file))
        if (auto* nodes = std::get_if<0>(&model->nodes); nodes && !nodes->empty()) nodes->emplace_back();
    nn::add_chunk(file, nn::ChunkId::textures, nn::TextureList<owned>{}).root.textures.emplace_back().name = "new.png";
    std::rotate(file.chunks.begin(), file.chunks.end() - 1, file.chunks.end());
    return saved_and_read(file);
}

} // namespace bindery::test
