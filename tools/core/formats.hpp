#pragma once

#include <bindery/describe/type.hpp>
#include <bindery/identify.hpp>
#include <bindery/options.hpp>
#include <bindery/storage/vector.hpp>
#include <core/failure.hpp>

#include <memory>
#include <typeinfo>
#include <vector>

namespace bindery {
class Tracer;
}

/// Every format behind one interface, so that each is instantiated once, in formats/.
namespace bindery::tool {

struct Format {
    Identity identity;
    const Type* type;
    const std::type_info* owned_type;
    void* (*create)();
    void (*destroy)(void*);
    result<void*> (*read)(byte_span, const options&);
    result<std::size_t> (*write)(const void*, buffer&);
    std::optional<error> (*trace)(byte_span, Tracer&, const options&);

    bool is_nn() const {
        return identity.format.starts_with("nn") || identity.format.starts_with("amb") || identity.format == "txb";
    }
    bool has_parameter(std::string_view name) const;
};

const std::vector<Format>& all_formats();
/// Throws `Failure` if there is none.
const Format& format_of(const Identity& identity);
const Format& format_of(const std::type_info& owned_type);

/// Like `read<T>`, but with the reader that is compiled already.
template <class T> result<T> read_registered(byte_span bytes) {
    static const Format& format = format_of(typeid(T));
    const result<void*> held = format.read(bytes, default_options);
    if (!held) return held.error();
    const std::unique_ptr<void, void (*)(void*)> owner(*held, format.destroy);
    return std::move(*static_cast<T*>(*held));
}

/// An owned document of any format.
class Document {
public:
    /// An empty one.
    explicit Document(const Format& format) : Document(format, format.create()) {}

    /// Throws `Failure`.
    static Document read(const Format& format, byte_span bytes, const options& given = default_options) {
        return {format, take(format.read(bytes, given))};
    }

    template <class T> static Document of(T value) { return of(format_of(typeid(T)), std::move(value)); }
    /// For a type that two formats share.
    template <class T> static Document of(const Format& format, T value) {
        Document made(format);
        made.get<T>() = std::move(value);
        return made;
    }

    const Format& format() const { return *format_; }
    Value value() const { return {format_->type, held_.get()}; }
    void* data() { return held_.get(); }

    /// Null if it has another type.
    template <class T> T* as() const {
        return typeid(T) == *format_->owned_type ? static_cast<T*>(held_.get()) : nullptr;
    }
    /// Throws `Failure` if it has another type.
    template <class T> T& get() const {
        if (T* const held = as<T>()) return *held;
        throw Failure("expected another kind of file than " + std::string(format_->identity.format));
    }

    /// Replaces the buffer's content. Throws `Failure`.
    void write(buffer& out) const { take(format_->write(held_.get(), out)); }
    buffer bytes() const {
        buffer out;
        write(out);
        return out;
    }

private:
    Document(const Format& format, void* held) : format_(&format), held_(held, format.destroy) {}

    const Format* format_;
    std::unique_ptr<void, void (*)(void*)> held_;
};

} // namespace bindery::tool
