#include <archives/compression.hpp>
#include <bindery/nn/archive.hpp>
#include <core/failure.hpp>
#include <core/files.hpp>

#include <zlib.h>

namespace bindery::tool {

InflationBudget::InflationBudget(std::size_t file_size)
    : left_(std::min<u64>(std::max<u64>(least_mib << 20, u64{file_size} * factor), max_file_size)) {}

buffer InflationBudget::inflate(byte_span stream) {
    // Stated sizes cannot be trusted, so the room doubles until the content fits.
    for (u64 room = std::min<u64>(left_, 4 * u64{stream.size()} + 4096);; room = std::min(left_, 2 * room)) {
        buffer content;
        auto size = static_cast<uLongf>(room);
        const int status = uncompress(reinterpret_cast<Bytef*>(content.room_for(size)), &size,
                                      reinterpret_cast<const Bytef*>(stream.data()), static_cast<uLong>(stream.size()));
        if (status == Z_OK) {
            content.adopt(size);
            spend(size);
            return content;
        }
        if (status != Z_BUF_ERROR) throw Failure("the compressed data is damaged");
        if (room == left_) spend(room + 1);
    }
}

void InflationBudget::spend(u64 bytes) {
    if (bytes > left_)
        throw Failure("compressed data inflates past the limit of " + std::to_string(least_mib) + " MiB or " +
                      std::to_string(factor) + " times the file");
    left_ -= bytes;
}

buffer deflate(byte_span content) {
    buffer stream;
    uLongf size = compressBound(static_cast<uLong>(content.size()));
    if (compress(reinterpret_cast<Bytef*>(stream.room_for(size)), &size, reinterpret_cast<const Bytef*>(content.data()),
                 static_cast<uLong>(content.size())) != Z_OK)
        throw Failure("zlib cannot compress the data");
    stream.adopt(size);
    return stream;
}

std::optional<buffer> unzip_member(byte_span member, InflationBudget& budget) {
    if (!as_text(member).starts_with("ZIP!")) return std::nullopt;
    return budget.inflate(take(read<nn::ZippedMember>(member)).stream);
}

buffer zip_member(byte_span content, byte_span old) {
    auto zipped = take(read<nn::ZippedMember>(old));
    zipped.size = static_cast<u32>(content.size());
    zipped.stream = deflate(content);
    zipped.rest.clear();
    return take(write(zipped));
}

} // namespace bindery::tool
