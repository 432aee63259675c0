#pragma once

#include <bindery/nn/decode/common.hpp>

/// The PlayStation 2's vertex lists: commands that unpack one batch of vertices after another. A batch is one strip.
namespace bindery::nn::decode {

class VifBatches {
public:
    explicit VifBatches(const VertexSource& list) : list_(list), batch_(list), left_(list.packet) {}

    /// The current batch. Its vertices are numbered on from the one before.
    const VertexSource& batch() const { return batch_; }
    u32 size() const { return size_; }
    const fault& failure() const { return failure_; }

    /// False at the end, or after a failure.
    bool next() {
        const u32 first_index = batch_.first_index + size_;
        batch_ = list_;
        batch_.first_index = first_index;
        size_ = 0;
        bool has_begun = false;
        while (left_.size() >= 4 && !failure_) {
            const auto command = bindery::detail::load_as<u32, std::endian::little>(left_.data());
            const u32 opcode = command >> 24 & 0x7F;
            const u32 address = command & address_mask;
            const bool is_header = opcode >= unpack && address == 0;
            if (is_header && has_begun) break;
            has_begun |= is_header;
            const u32 count = ((command >> 16) - 1) % 256 + 1;
            const u32 stride = opcode >= unpack ? element_size(opcode) : 0;
            const std::size_t data_size = opcode >= unpack ? (count * stride + 3) / 4 * 4 : operand_size(opcode);
            if (data_size > left_.size() - 4) failure_ = invalid("a VIF packet ends inside a command", opcode);
            if (failure_) break;
            const Records data{left_.subspan(4, count * stride), stride, std::endian::little};
            left_ = left_.subspan(4 + data_size);
            if (is_header)
                read_header(data);
            else if (opcode >= unpack && has_begun)
                read_attribute(address, opcode, data);
        }
        if (!failure_ && size_ > batch_.position.stream.count)
            failure_ = invalid("a VIF batch has fewer positions than vertices", size_);
        return has_begun && !failure_;
    }

private:
    static constexpr u32 unpack = 0x60;
    static constexpr u32 address_mask = 0x1FF; ///< batches alternate between two buffers
    static constexpr u32 has_normal = 0x1, has_colour = 0x2, separate = 0xC, second_uv = 0x100, px_plus = 0x60000;
    static constexpr u32 bone_mask = 0x30, two_bones = 0x10, four_bones = 0x20, one_bone = 0x30;

    static u32 components(u32 opcode) { return (opcode >> 2 & 3) + 1; }
    static u32 element_size(u32 opcode) { return (opcode & 3) == 3 ? 2 : components(opcode) * (4U >> (opcode & 3)); }

    std::size_t operand_size(u32 opcode) {
        if (opcode == 0x20) return 4;
        if (opcode == 0x30 || opcode == 0x31) return 16;
        if (opcode > 0x17) failure_ = invalid("unknown command in a VIF packet", opcode);
        return 0;
    }

    /// Bone numbers are stored times 4.
    static Component bone_at(u8 offset) { return {offset, 1, 2, 13}; }

    void read_header(const Records& data) {
        constexpr std::size_t cell = 16, header = 2 * cell;
        const u32 format = list_.packet_format;
        if (data.bytes.size() >= 4) size_ = bindery::detail::load_as<u32, std::endian::little>(data.bytes.data());
        if (size_ == 0 || (format & (separate | px_plus)) || data.bytes.size() <= header) return;
        const std::size_t cells = (data.bytes.size() - header) / cell / size_;
        const Records vertices{data.bytes.subspan(header), cells * cell, data.order};
        if (cells < 2 || (cells < 3 && (format & bone_mask)) || (cells < 4 && (format & bone_mask) == four_bones))
            failure_ = invalid("a VIF batch has too few cells for its vertices", static_cast<i64>(cells));
        else
            read_cells(format, vertices, cells);
    }

    void read_cells(u32 format, const Records& vertices, std::size_t cells) {
        constexpr f64 tint = 1.0 / 128;
        const auto reals = [&](std::initializer_list<Component> at) { return vertices.pick(Number::float32, at); };
        batch_.position = {reals({{0}, {4}, {8}})};
        if (format & has_colour)
            batch_.colour = {reals({{16, tint}, {20, tint}, {24, tint}, {28, tint}})};
        else if (format & has_normal)
            batch_.normal = {reals({{16}, {20}, {24}})};
        if (cells > 2) batch_.uvs[0] = {reals({{32}, {36}})};
        const u32 bones = format & bone_mask;
        if (bones == one_bone) {
            batch_.bone_numbers = vertices.pick(Number::uint32, {bone_at(12)});
        } else if (bones == two_bones) {
            batch_.weights = reals({{12}});
            batch_.bone_numbers = vertices.pick(Number::uint32, {bone_at(40), bone_at(44)});
            if ((format & second_uv) && cells > 3) batch_.uvs[1] = {reals({{48}, {52}})};
        } else if (bones == four_bones) {
            batch_.weights = reals({{12}, {48}, {52}});
            batch_.bone_numbers = vertices.pick(Number::uint32, {bone_at(40), bone_at(44), bone_at(56), bone_at(60)});
        }
    }

    void read_attribute(u32 address, u32 opcode, Records data) {
        const u32 format = list_.packet_format;
        const bool is_plus = (format & px_plus) == px_plus;
        const u32 position_address = is_plus ? 4 : 2;
        const u32 size = components(opcode);
        const auto take = [&](u32 count) {
            const bool is_float = (opcode & 3) == 0;
            const bool is_short = (opcode & 3) == 1;
            return Attribute{is_float   ? data.take(Number::float32, count)
                             : is_short ? data.take(Number::int16, count, 1.0 / 4096)
                                        : data.take(Number::uint8, count, 1.0 / 128)};
        };
        if (!is_plus && !(format & separate)) return;
        if (is_plus && batch_.position.stream && address == ((4 + 4 * size_) & address_mask)) {
            read_plus_skin(format & bone_mask, data);
        } else if (address == position_address) {
            batch_.position = take(size);
        } else if (address == position_address + 1) {
            ((opcode & 3) == 2 ? batch_.colour : batch_.normal) = take(size);
        } else if (address == position_address + 2) {
            for (u32 set = 0; set < size / 2; ++set) batch_.uvs[set] = take(2);
        }
    }

    void read_plus_skin(u32 bones, const Records& data) {
        constexpr f64 scale = 1.0 / 4096;
        if (bones == one_bone) {
            batch_.bone_numbers = data.pick(Number::uint8, {bone_at(0)});
        } else if (bones == two_bones) {
            batch_.bone_numbers = data.pick(Number::uint32, {bone_at(0), bone_at(4)});
            batch_.weights = data.pick(Number::uint32, {{0, scale, 15, 17}, {4, scale, 15, 17}});
        } else {
            failure_ = undescribed("nobody has described these PXPlus weights", bones);
        }
    }

    const VertexSource& list_;
    VertexSource batch_;
    byte_span left_;
    u32 size_ = 0;
    fault failure_;
};

} // namespace bindery::nn::decode
