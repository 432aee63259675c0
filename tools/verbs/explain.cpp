#include <bindery/trace.hpp>
#include <core/console.hpp>
#include <core/files.hpp>
#include <core/json_file.hpp>
#include <verbs/verbs.hpp>

#include <algorithm>

namespace bindery::tool {
namespace {

constexpr std::size_t shown_bytes = 16;
constexpr std::size_t shown_elements = 3;

/// Some bytes and what they are.
struct Row {
    std::size_t offset;
    std::size_t size;
    std::string dump;
    std::string path;
    std::string meaning;
    bool is_folded = false;
};

Row make_row(std::size_t offset, const std::byte* at, std::size_t size, std::string path, std::string meaning) {
    return {offset, size, hex_dump({at, std::min(size, shown_bytes)}), std::move(path), std::move(meaning)};
}

/// Calls `visit(step, type, offset)` for each member or element of a plain type.
void for_each_stored_part(const Type& type, auto visit) {
    for (std::size_t i = 0; type.shape == Shape::array && i < type.length; ++i)
        visit("[" + std::to_string(i) + "]", *type.element, i * type.element->stored_size);
    std::size_t offset = 0;
    for (const Member& member : type.members)
        visit("." + std::string(member.name), *member.type, std::exchange(offset, offset + member.type->stored_size));
}

/// Turns the walk into rows: all of them with long lists folded, or only those that own one byte.
class Explainer final : public Tracer {
public:
    Explainer(const Encoding& encoding, std::optional<std::size_t> only) : encoding_(encoding), only_(only) {}

    std::vector<Row> rows;

    void enter(const char* name) override { step((path_.empty() ? "" : ".") + std::string(name)); }
    void enter(std::size_t index) override {
        if (!only_ && index >= most_records && folded_depth_ == 0) {
            folded_depth_ = lengths_.size() + 1;
            folded_path_ = shown_path() + "[" + std::to_string(most_records) + "...]";
        }
        step("[" + std::to_string(index) + "]");
    }
    void leave() override {
        if (folded_depth_ == lengths_.size()) folded_depth_ = 0;
        path_.resize(lengths_.back());
        lengths_.pop_back();
    }

    void run(const Run& values) override {
        const std::size_t each = values.type.stored_size;
        const std::size_t size = values.count * each;
        if (!is_wanted(values.offset, size)) return;
        if (folded_depth_ != 0) return fold(values.offset, values.at, size, folded_path_);
        const auto whole = [&](const std::string& meaning) {
            rows.push_back(make_row(values.offset, values.at, size, shown_path(), meaning));
        };
        if (values.role == Role::text || values.role == Role::magic)
            return whole(quote({reinterpret_cast<const char*>(values.at), size}));
        if (values.role == Role::opaque || values.role == Role::padding || values.type.is_byte)
            return whole("(" + std::to_string(size) +
                         (values.role == Role::opaque    ? " opaque bytes)"
                          : values.role == Role::padding ? " bytes of padding)"
                                                         : " bytes)"));
        if (values.role == Role::pointer) return whole("pointer " + hex(bits(values.type, values.at, values.order)));
        if (values.role != Role::elements && values.count == 1) return add(values, values.type, 0, shown_path());

        const std::size_t first = only_ ? (*only_ - values.offset) / each : 0;
        const std::size_t last = std::min(values.count, first + shown_elements);
        for (std::size_t i = first; i < last; ++i)
            add(values, values.type, i * each, shown_path() + "[" + std::to_string(i) + "]");
        if (!only_ && last < values.count)
            fold(values.offset + last * each, values.at + last * each, size - last * each,
                 shown_path() + "[" + std::to_string(last) + "..." + std::to_string(values.count - 1) + "]");
    }

private:
    static constexpr std::size_t most_records = 8;

    bool is_wanted(std::size_t offset, std::size_t size) const {
        return size != 0 && (!only_ || (offset <= *only_ && *only_ - offset < size));
    }

    /// Every row of a deep tree would otherwise repeat hundreds of steps. A single byte gets its whole path.
    std::string shown_path() const {
        constexpr std::size_t outer = 4, inner = 20;
        if (only_ || lengths_.size() <= 2 * inner) return path_;
        return path_.substr(0, lengths_[outer]) + "(" + std::to_string(lengths_.size() - outer - inner) + " steps)" +
               path_.substr(lengths_[lengths_.size() - inner]);
    }

    void step(const std::string& text) {
        lengths_.push_back(path_.size());
        path_ += text;
    }

    // A list's own bytes and those that it points to are apart, and are met in turns.
    void fold(std::size_t offset, const std::byte* at, std::size_t size, const std::string& path) {
        auto joined = folds_.extract(offset);
        if (joined && rows[joined.mapped()].path == path) {
            rows[joined.mapped()].size += size;
            joined.key() = offset + size;
            folds_.insert(std::move(joined));
        } else {
            folds_[offset + size] = rows.size();
            rows.push_back(make_row(offset, at, size, path, ""));
            rows.back().is_folded = true;
        }
    }

    static u64 bits(const Type& type, const std::byte* at, std::endian order) {
        u64 word = 0;
        for (std::size_t i = 0; i < type.size; ++i)
            word = word << 8 | static_cast<u8>(at[order == std::endian::big ? i : type.size - 1 - i]);
        return word;
    }

    std::string quote(std::string_view stored) const {
        if (stored.ends_with('\0')) stored.remove_suffix(1);
        return brief_json(value_of(text<owned>(stored.substr(0, 256))), encoding_);
    }

    std::string meaning(const Type& type, const std::byte* at, std::endian order) const {
        const std::string_view characters(reinterpret_cast<const char*>(at), type.stored_size);
        if (type.shape == Shape::fixed_text) return quote(characters.substr(0, characters.find('\0')));
        if (type.shape != Shape::record && type.shape != Shape::array) {
            u64 number = 0;
            type.set_bits(&number, bits(type, at, order));
            return brief_json({&type, &number}, encoding_);
        }
        std::string parts;
        for_each_stored_part(type, [&](const std::string&, const Type& part, std::size_t offset) {
            parts += (parts.empty() ? "" : ", ") + meaning(part, at + offset, order);
        });
        return "(" + parts + ")";
    }

    /// A short run of like numbers, such as a vector, stays on one row.
    static bool is_split(const Type& type) {
        const auto is_like_first = [&type](const Member& member) {
            return member.type == type.members[0].type && std::strlen(member.name) == 1;
        };
        if (type.shape == Shape::record) return !std::all_of(type.members.begin(), type.members.end(), is_like_first);
        return type.shape == Shape::array && type.element->shape == Shape::record;
    }

    void add(const Run& values, const Type& type, std::size_t offset, const std::string& path) {
        if (!is_wanted(values.offset + offset, type.stored_size)) return;
        if (is_split(type) || (only_ && (type.shape == Shape::record || type.shape == Shape::array)))
            for_each_stored_part(type, [&](const std::string& name, const Type& part, std::size_t within) {
                add(values, part, offset + within, path + name);
            });
        else
            rows.push_back(make_row(values.offset + offset, values.at + offset, type.stored_size, path,
                                    meaning(type, values.at + offset, values.order)));
    }

    const Encoding& encoding_;
    std::optional<std::size_t> only_;
    std::string path_;
    std::vector<std::size_t> lengths_;
    std::size_t folded_depth_ = 0;
    std::string folded_path_;
    std::map<std::size_t, std::size_t> folds_; ///< the folded row that ends at an offset
};

void print_row(const Row& row) {
    char columns[96];
    std::snprintf(columns, sizeof columns, "%08llx  %-47s%s ", static_cast<unsigned long long>(row.offset),
                  row.dump.c_str(), row.size > shown_bytes ? "+" : " ");
    const std::string meaning = row.is_folded ? "(" + std::to_string(row.size) + " bytes, folded)" : row.meaning;
    print(printable(columns + row.path +
                    (row.path.empty()           ? ""
                     : meaning.starts_with('(') ? " "
                                                : " = ") +
                    meaning) +
          '\n');
}

void print_unowned(byte_span file, std::size_t from, std::size_t to, bool is_broken) {
    if (from >= to) return;
    const bool is_zero = detail::is_all_zero(file.data() + from, to - from);
    const char* const why = is_broken ? " bytes not read)"
                            : is_zero ? " unreached bytes, all zero)"
                                      : " unreached bytes)";
    print_row(make_row(from, file.data() + from, to - from, "", "(" + std::to_string(to - from) + why));
}

} // namespace

int explain(const Settings& settings, const std::string& path, std::optional<std::size_t> offset) {
    return about(path, [&] {
        const buffer file = read_file(path);
        const Format* const format = settings.find_format(file, path);
        if (!format) throw Failure("the file is of no known kind");
        if (offset && *offset >= file.size())
            throw Misuse("the file has only " + std::to_string(file.size()) + " bytes");
        buffer scratch;
        options given = settings.options_for(*format);
        given.scratch = {scratch.room_for(file.size()), file.size()};
        Explainer explainer(settings.encoding_for(*format), offset);
        const std::optional<error> failure = format->trace(file, explainer, given);

        std::vector<Row>& rows = explainer.rows;
        std::stable_sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) { return a.offset < b.offset; });
        std::size_t covered = offset.value_or(0);
        for (const Row& row : rows) {
            print_unowned(file, covered, row.offset, failure.has_value());
            // Shared bytes are shown once, but all their owners are when asked about.
            if (offset || row.offset + row.size > covered) print_row(row);
            covered = std::max(covered, row.offset + row.size);
        }
        print_unowned(file, covered, offset ? *offset + 1 : file.size(), failure.has_value());
        std::fflush(stdout);
        if (failure) throw Failure(message(*failure));
        return 0;
    });
}

} // namespace bindery::tool
