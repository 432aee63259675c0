#pragma once

#include <bindery/json/scalars.hpp>

#include <boost/json/basic_parser_impl.hpp>

#include <algorithm>

namespace bindery::json {

/// Gives Boost.JSON's events, with whole strings and with numbers as their text, to a `Listener` such as `Builder`.
template <class Listener> class Events {
public:
    static constexpr std::size_t max_object_size = max_file_size, max_array_size = max_file_size,
                                 max_key_size = max_file_size, max_string_size = 2 * max_file_size;
    using Code = boost::system::error_code;
    using Piece = boost::json::string_view;

    explicit Events(Listener& listener) : listener_(listener) {}

    Complaint complaint;

    bool on_document_begin(Code&) { return true; }
    bool on_document_end(Code&) { return true; }
    bool on_comment_part(Piece, Code&) { return true; }
    bool on_comment(Piece, Code&) { return true; }
    bool on_key_part(Piece piece, std::size_t, Code&) { return gather(piece); }
    bool on_string_part(Piece piece, std::size_t, Code&) { return gather(piece); }
    bool on_number_part(Piece piece, Code&) { return gather(piece); }

    bool on_object_begin(Code& code) { return heed(listener_.begin_object(), code); }
    bool on_object_end(std::size_t, Code& code) { return heed(listener_.end_object(), code); }
    bool on_array_begin(Code& code) { return heed(listener_.begin_array(), code); }
    bool on_array_end(std::size_t, Code& code) { return heed(listener_.end_array(), code); }
    bool on_key(Piece piece, std::size_t, Code& code) { return heed(listener_.key(whole(piece)), code); }
    bool on_string(Piece piece, std::size_t, Code& code) { return heed(listener_.string(whole(piece)), code); }
    bool on_int64(i64, Piece piece, Code& code) { return heed(listener_.number(whole(piece)), code); }
    bool on_uint64(u64, Piece piece, Code& code) { return heed(listener_.number(whole(piece)), code); }
    bool on_double(f64, Piece piece, Code& code) { return heed(listener_.number(whole(piece)), code); }
    bool on_bool(bool truth, Code& code) { return heed(listener_.boolean(truth), code); }
    bool on_null(Code& code) { return heed(listener_.null(), code); }

private:
    bool gather(Piece piece) { return pieces_.append(piece), true; }
    std::string_view whole(Piece last) { return pieces_.empty() ? std::string_view(last) : pieces_.append(last); }

    BINDERY_INLINE bool heed(Complaint&& answer, Code& code) {
        pieces_.clear();
        if (!answer) return true;
        complaint = std::move(answer);
        code = boost::json::error::syntax;
        return false;
    }

    Listener& listener_;
    std::string pieces_;
};

/// Each level of a document takes a few of JSON's.
inline constexpr std::size_t max_nesting = 6 * default_max_depth;

/// Parses JSON as people save it: with a byte order mark, comments or trailing commas. A failure names its line.
template <class Listener> Complaint listen(std::string_view source, Listener& listener) {
    if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) return "the file is UTF-16; save it as UTF-8";
    source = without_byte_order_mark(source);
    boost::json::parse_options how;
    how.max_depth = max_nesting;
    how.numbers = boost::json::number_precision::none;
    how.allow_comments = how.allow_trailing_commas = true;
    boost::json::basic_parser<Events<Listener>> parser(how, listener);
    boost::system::error_code code;
    const std::size_t used = parser.write_some(false, source.data(), source.size(), code);
    if (!code && used == source.size()) return std::nullopt;

    const std::string line = "line " + std::to_string(1 + std::count(source.begin(), source.begin() + used, '\n'));
    if (!code) return line + ": text follows the end of the JSON";
    if (code == boost::json::error::too_deep)
        return line + ": nesting passes the limit of " + std::to_string(max_nesting) + " levels of JSON";
    if (!parser.handler().complaint) return line + ": not valid JSON in UTF-8 (" + code.message() + ")";
    const std::string path = listener.path();
    return (path.empty() ? "" : path + " at ") + line + ": " + *parser.handler().complaint;
}

} // namespace bindery::json
