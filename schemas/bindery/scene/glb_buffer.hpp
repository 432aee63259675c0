#pragma once

#include <bindery/storage/vector.hpp>

#include <boost/endian/conversion.hpp>
#include <boost/json.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace bindery::scene::detail {

/// What an array is for, by glTF's numbers.
enum class Usage { other = 0, vertices = 34962, indices = 34963 };

enum class Bounds { omit, give };

/// The binary part of a glb file, with the views and accessors that describe it.
class GlbBuffer {
public:
    static constexpr std::size_t max_bytes = std::size_t{1} << 30;

    buffer bytes;
    boost::json::array views;
    boost::json::array accessors;

    /// Whether something was left out for lack of room. The file is then of no use.
    [[nodiscard]] bool overflowed() const { return overflowed_; }

    bool has_room(std::size_t size) {
        overflowed_ = overflowed_ || size > max_bytes - bytes.size();
        return !overflowed_;
    }

    std::size_t add_view(std::span<const std::byte> data, Usage usage = Usage::other) {
        boost::json::object view{{"buffer", 0}, {"byteOffset", bytes.size()}, {"byteLength", data.size()}};
        if (usage != Usage::other) view["target"] = static_cast<int>(usage);
        if (has_room(data.size())) bytes.insert(bytes.end(), data.begin(), data.end());
        bytes.resize((bytes.size() + 3) / 4 * 4);
        views.push_back(std::move(view));
        return views.size() - 1;
    }

    /// Adds records that consist of 1, 2, 3, 4 or 16 `Scalar`s: floats, or unsigned integers of 16 or 32 bits.
    template <class Scalar, class Record>
    std::size_t add_accessor(const std::vector<Record>& records, Usage usage, Bounds bounds = Bounds::omit) {
        constexpr std::size_t width = sizeof(std::array<Record, 1>) / sizeof(Scalar);
        constexpr std::array types{"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"};
        constexpr int component = std::is_same_v<Scalar, float> ? 5126 : sizeof(Scalar) == 4 ? 5125 : 5123;
        using Scalars = std::array<Scalar, width>;

        auto least = std::bit_cast<Scalars>(records.front());
        auto most = least;
        std::vector<unsigned char> stored(records.size() * sizeof(Scalars));
        unsigned char* out = stored.data();
        for (const Record& record : records) {
            const auto scalars = std::bit_cast<Scalars>(record);
            for (std::size_t i = 0; i < width; ++i, out += sizeof(Scalar)) {
                least[i] = std::min(least[i], scalars[i]);
                most[i] = std::max(most[i], scalars[i]);
                boost::endian::endian_store<Scalar, sizeof(Scalar), boost::endian::order::little>(out, scalars[i]);
            }
        }
        boost::json::object accessor{{"bufferView", add_view(std::as_bytes(std::span(stored)), usage)},
                                     {"componentType", component},
                                     {"count", records.size()},
                                     {"type", types[std::min(width, types.size()) - 1]}};
        if (bounds == Bounds::give) {
            accessor["min"] = boost::json::array(least.begin(), least.end());
            accessor["max"] = boost::json::array(most.begin(), most.end());
        }
        accessors.push_back(std::move(accessor));
        return accessors.size() - 1;
    }

    /// Adds `count` zero vectors, which take no room.
    std::size_t add_zeros(std::size_t count) {
        accessors.push_back(boost::json::object{
            {"componentType", 5126}, {"count", count}, {"type", "VEC3"}, {"min", {0, 0, 0}}, {"max", {0, 0, 0}}});
        return accessors.size() - 1;
    }

private:
    bool overflowed_ = false;
};

} // namespace bindery::scene::detail
