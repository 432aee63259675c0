#include <bindery/storage/vector.hpp>
#include <core/code_page.hpp>
#include <core/failure.hpp>

#include <iconv.h>

#include <map>

namespace bindery::tool {
namespace {

/// One direction of iconv.
class Converter {
public:
    Converter(const std::string& to, const std::string& from) : handle_(iconv_open(to.c_str(), from.c_str())) {}
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;
    ~Converter() {
        if (is_open()) iconv_close(handle_);
    }

    bool is_open() const { return reinterpret_cast<std::intptr_t>(handle_) != -1; }

    std::optional<std::string> convert(std::string_view text) const {
        constexpr std::size_t greatest_growth = 4;
        const std::size_t room = greatest_growth * text.size() + 16;
        char* from = const_cast<char*>(text.data());
        char* const first = room_.room_for(room);
        char* to = first;
        std::size_t from_left = text.size();
        std::size_t to_left = room;

        // A positive result counts characters that were replaced by look-alikes.
        if (iconv(handle_, &from, &from_left, &to, &to_left) != 0 ||
            iconv(handle_, nullptr, nullptr, &to, &to_left) != 0) {
            iconv(handle_, nullptr, nullptr, nullptr, nullptr); // forgets the shift state
            return std::nullopt;
        }
        return std::string(first, to);
    }

private:
    iconv_t handle_;
    mutable vector<char> room_;
};

class CodePage final : public Encoding {
public:
    explicit CodePage(std::string name) : name_(std::move(name)) {}

    std::string name() const override { return name_; }

private:
    std::optional<std::string> decode(std::string_view stored) const override {
        return opened(decoder_, "UTF-8", name_.c_str()).convert(stored);
    }

    std::optional<std::string> encode(std::string_view text) const override {
        return opened(encoder_, name_.c_str(), "UTF-8").convert(text);
    }

    const Converter& opened(std::optional<Converter>& converter, const char* to, const char* from) const {
        if (!converter) converter.emplace(to, from);
        if (!converter->is_open()) throw Failure("unknown encoding " + name_);
        return *converter;
    }

    std::string name_;
    mutable std::optional<Converter> decoder_;
    mutable std::optional<Converter> encoder_;
};

} // namespace

const Encoding& code_page(const std::string& name) {
    thread_local std::map<std::string, CodePage> pages;
    return pages.try_emplace(name, name).first->second;
}

bool is_code_page(const std::string& name) { return !name.empty() && Converter("UTF-8", name).is_open(); }

} // namespace bindery::tool
