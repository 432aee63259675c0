#pragma once

#include <bindery/trace.hpp>
#include <bindery/write.hpp>
#include <core/formats.hpp>

/// The formats are spread over several files only so that they compile side by side.
namespace bindery::tool {

struct FormatAdder {
    std::vector<Format>& formats;

    template <class T> void operator()(std::string_view name, std::string_view profile = {}) const {
        formats.push_back(
            {{name, profile}, &describe<T>(), &typeid(T), create<T>, destroy<T>, read_new<T>, write_held<T>, trace<T>});
    }

private:
    template <class T> static void* create() { return new T{}; }
    template <class T> static void destroy(void* held) { delete static_cast<T*>(held); }
    template <class T> static result<std::size_t> write_held(const void* held, buffer& out) {
        return write(*static_cast<const T*>(held), out);
    }

    template <class T> static result<void*> read_new(byte_span bytes, const options& given) {
        result<T> document = read<T>(bytes, given);
        if (!document) return document.error();
        return static_cast<void*>(new T(std::move(*document)));
    }
};

void add_n3_models(const FormatAdder& add);
void add_n3_others(const FormatAdder& add);
void add_nn_little_endian(const FormatAdder& add);
void add_nn_big_endian(const FormatAdder& add);

} // namespace bindery::tool
