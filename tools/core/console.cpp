#include <core/console.hpp>

#include <boost/nowide/utf/utf.hpp>

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace bindery::tool {
namespace {

void put(std::string_view text, std::FILE* stream) {
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stream);
}

/// Lets finished work speak in its turn.
class Turns {
public:
    explicit Turns(std::size_t count) : count_(count) {}
    Turns(const Turns&) = delete;
    Turns& operator=(const Turns&) = delete;
    ~Turns() { hide_progress(); }

    void finish(std::size_t index, Remarks remarks) {
        const std::lock_guard lock(mutex_);
        waiting_.emplace(index, std::move(remarks));
        for (auto first = waiting_.begin(); first != waiting_.end() && first->first == done_;
             first = waiting_.erase(first), ++done_) {
            if (!first->second.out.empty() || !first->second.errors.empty()) hide_progress();
            put(first->second.out, stdout);
            put(first->second.errors, stderr);
        }
        if (is_terminal_ && Clock::now() >= next_progress_) {
            std::fprintf(stderr, "\r%zu of %zu files", done_, count_);
            shows_progress_ = true;
            next_progress_ = Clock::now() + interval;
        }
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds interval{100};

    void hide_progress() {
        if (shows_progress_) std::fprintf(stderr, "\r%40s\r", "");
        shows_progress_ = false;
    }

    std::size_t count_;
    std::size_t done_ = 0;
    std::map<std::size_t, Remarks> waiting_;
    std::mutex mutex_;
    bool is_terminal_ = isatty(2) != 0;
    bool shows_progress_ = false;
    Clock::time_point next_progress_ = Clock::now();
};

} // namespace

std::string printable(std::string_view text) {
    namespace utf = boost::nowide::utf;
    std::string safe;
    for (const char *at = text.data(), *end = at + text.size(); at != end;) {
        const char* const first = at;
        const utf::code_point c = utf::utf_traits<char>::decode(at, end);
        if (c >= 0x20 && (c < 0x7F || c > 0x9F) && c != utf::illegal && c != utf::incomplete) {
            safe.append(first, at);
        } else {
            safe += "\\x" + hex_dump(std::as_bytes(std::span(first, 1)));
            at = first + 1;
        }
    }
    return safe;
}

std::string hex_dump(std::span<const std::byte> bytes) {
    std::string dump;
    for (const std::byte each : bytes) {
        if (!dump.empty()) dump += ' ';
        for (const int shift : {4, 0}) dump += "0123456789abcdef"[static_cast<unsigned>(each >> shift) & 15];
    }
    return dump;
}

void print(std::string_view text) { put(text, stdout); }

void complain(std::string_view text) { put(printable(text) + '\n', stderr); }

void in_parallel(std::size_t count, const std::function<void(std::size_t, Remarks&)>& work) {
    Turns turns(count);
    std::atomic<std::size_t> next = 0;
    const auto serve = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            Remarks remarks;
            work(index, remarks);
            turns.finish(index, std::move(remarks));
        }
    };
    // Each thread holds a file several times over, so this also bounds the memory.
    constexpr std::size_t most_threads = 16;
    std::vector<std::thread> others;
    while (others.size() + 1 < std::min({count, most_threads, std::size_t{std::thread::hardware_concurrency()}}))
        others.emplace_back(serve);
    serve();
    for (std::thread& other : others) other.join();
}

} // namespace bindery::tool
