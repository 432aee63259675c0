#include <bindery/identify.hpp>
#include <bindery/options.hpp>
#include <core/failure.hpp>
#include <core/files.hpp>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>

namespace bindery::tool {
namespace fs = std::filesystem;
namespace {

struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

std::string last_error() { return std::generic_category().message(errno); }

File open_unbuffered(const fs::path& path, const char* mode) {
    File file(std::fopen(path.string().c_str(), mode));
    if (file) std::setvbuf(file.get(), nullptr, _IONBF, 0);
    return file;
}

bool put_and_close(File file, byte_span bytes) {
    return file && (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size()) &&
           std::fclose(file.release()) == 0;
}

std::atomic<int> writes_under_way = 0;
std::atomic<int> interrupt = 0;

void leave_if_interrupted() {
    if (interrupt != 0 && writes_under_way == 0) std::_Exit(128 + interrupt);
}

/// A file beside the output, which is removed unless it was renamed.
class Temporary {
public:
    Temporary() { ++writes_under_way; }
    Temporary(const Temporary&) = delete;
    Temporary& operator=(const Temporary&) = delete;
    ~Temporary() {
        std::error_code ignored;
        if (!path_.empty()) fs::remove(path_, ignored);
        --writes_under_way;
        leave_if_interrupted();
    }

    File create(const fs::path& folder) {
        static std::atomic<unsigned> serial = 0;
        for (;;) {
            const fs::path candidate = folder / (".bindery-" + std::to_string(serial++));
            File file = open_unbuffered(candidate, "wbx");
            if (file) path_ = candidate;
            if (file || errno != EEXIST) return file;
        }
    }

    void become(const fs::path& output, const fs::file_status& old, std::error_code& problem) {
        if (fs::exists(old)) fs::permissions(path_, old.permissions(), problem);
        if (interrupt != 0)
            problem = std::make_error_code(std::errc::interrupted);
        else
            fs::rename(path_, output, problem);
        if (!problem) path_.clear();
    }

private:
    fs::path path_;
};

void list_folder(const fs::path& folder, Listing& listing) {
    std::error_code problem;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, problem); !problem && entry != fs::directory_iterator();
         entry.increment(problem)) {
        if (entry->is_regular_file(ignored))
            listing.files.push_back(entry->path().string());
        else if (entry->is_directory(ignored) && !entry->is_symlink(ignored))
            list_folder(entry->path(), listing);
    }
    if (problem) listing.problems.push_back(folder.string() + ": " + problem.message());
}

} // namespace

std::uintmax_t read_file(const fs::path& path, buffer& bytes, const std::function<bool(byte_span)>& wants) {
    constexpr std::size_t first_read = 65536;
    const File file = open_unbuffered(path, "rb");
    if (!file) throw Failure("cannot open the file: " + last_error());
    const auto read_on = [&](std::size_t total) {
        bytes.reserve(total);
        bytes.adopt(bytes.size() + std::fread(bytes.end(), 1, total - bytes.size(), file.get()));
        if (std::ferror(file.get()) != 0) throw Failure("cannot read the file: " + last_error());
    };
    bytes.clear();
    read_on(first_read);
    if (bytes.size() < first_read) return bytes.size();

    std::error_code problem;
    const std::uintmax_t size = fs::file_size(path, problem);
    if (problem) throw Failure("cannot read the file: " + problem.message());
    if (!wants(bytes)) return size;
    if (size > max_file_size)
        throw Failure(cause_of(make_error(cause::too_large, 0, max_file_size, static_cast<i64>(size))));
    read_on(std::max(first_read, static_cast<std::size_t>(size)));
    return bytes.size();
}

buffer read_file(const fs::path& path) {
    buffer bytes;
    read_file(path, bytes, [](byte_span) { return true; });
    // Callers may hold thousands of small files.
    if (bytes.capacity() > 2 * bytes.size()) return {bytes.begin(), bytes.end()};
    return bytes;
}

void write_file(const fs::path& path, byte_span bytes) {
    const auto fail = [&path](const std::string& why) { throw Failure("cannot write " + path.string() + ": " + why); };
    std::error_code problem;
    const fs::file_status old = fs::status(path, problem);
    // A device or a pipe has no old content to keep, and must not be replaced.
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        if (!put_and_close(open_unbuffered(path, "wb"), bytes)) fail(last_error());
        return;
    }
    problem.clear();
    const fs::path output = fs::exists(old) ? fs::canonical(path, problem) : path;
    if (!problem && output.has_parent_path()) fs::create_directories(output.parent_path(), problem);
    if (problem) fail(problem.message());

    Temporary beside;
    if (!put_and_close(beside.create(output.parent_path()), bytes)) fail(last_error());
    beside.become(output, old, problem);
    if (problem) fail(problem.message());
}

void guard_writes() {
    const auto note = [](int signal) {
        interrupt = signal;
        leave_if_interrupted();
    };
    std::signal(SIGINT, note);
    std::signal(SIGTERM, note);
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // a file size limit then fails the write, as a full disk does
#endif
}

Listing list_files(const std::vector<std::string>& paths) {
    Listing listing;
    for (const std::string& path : paths) {
        const auto first = static_cast<std::ptrdiff_t>(listing.files.size());
        std::error_code ignored;
        if (fs::is_directory(path, ignored))
            list_folder(path, listing);
        else
            listing.files.push_back(path);
        std::sort(listing.files.begin() + first, listing.files.end());
    }
    return listing;
}

std::string lower_case(std::string text) {
    for (char& c : text) c = detail::lower_case(c);
    return text;
}

std::string extension_of(const fs::path& path) {
    const std::string dotted = path.extension().string();
    return lower_case(dotted.empty() ? dotted : dotted.substr(1));
}

} // namespace bindery::tool
