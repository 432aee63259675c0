#pragma once

#include <bindery/identify.hpp>
#include <bindery/n3/formats.hpp>
#include <bindery/nn/formats.hpp>

namespace bindery {

/// Reads a game file whose format is known only at run time, and calls `use` with its owned document. Gives the
/// error, if there is one. This instantiates every format: a program that knows its formats should call `read`.
template <class Use>
[[nodiscard]] std::optional<error> open(byte_span bytes, std::string_view name, Use&& use,
                                        const options& given = default_options) {
    const Identity identity = identify(bytes, name);
    std::optional<error> failure = invalid("the file is of no known kind");
    const auto attempt = [&]<class Document>(std::string_view format, std::string_view profile = {}) {
        if (identity != Identity{format, profile}) return;
        result<Document> document = read<Document>(bytes, given);
        failure = document ? std::nullopt : std::optional(document.error());
        if (document) use(std::move(*document));
    };
    n3::for_each_format<owned>(attempt);
    nn::for_each_little_endian_format(attempt);
    nn::for_each_big_endian_format(attempt);
    return failure;
}

} // namespace bindery
