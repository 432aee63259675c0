#pragma once

#include <bindery/describe.hpp>
#include <bindery/read.hpp>

namespace bindery {

/// A run of stored values of one plain type.
struct Run {
    Role role;
    const Type& type;
    std::endian order;
    std::size_t offset;  ///< in the file
    const std::byte* at; ///< the bytes; under a layer, the decoded ones
    std::size_t count;
};

/// Receives the walk over a file's bytes. A pointed member is entered twice: for its word, and after the record's
/// other members for its target. A shared target is walked for each pointer to it.
class Tracer {
public:
    Tracer() = default;
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    virtual ~Tracer() = default;

    /// A member, or the alternative of a choice.
    virtual void enter(const char* /*name*/) {}
    virtual void enter(std::size_t /*index*/) {}
    virtual void leave() {}
    virtual void follow(std::size_t /*target_offset*/) {}
    virtual void come_back() {}
    virtual void run(const Run& /*values*/) {}

    // The rest of what the engine asks of a visitor.
    template <class T, std::endian Order>
    void values(Role what, std::size_t offset, const std::byte* at, std::size_t count) {
        run({what, describe<T>(), Order, offset, at, count});
    }
    void placement(std::size_t, const std::byte*, std::size_t) {}
    template <class Transform> void layer(const u32*, std::size_t, std::size_t) {}
};

/// Checks a file as an owned `Document`, and tells the tracer all that it meets, up to the error if there is one.
/// Layers need `options::scratch`.
template <class Document, class Profile = detail::default_profile<Document>>
std::optional<error> trace(byte_span bytes, Tracer& tracer, const options& given = default_options) {
    using Pass = detail::reader<Profile::order, detail::reading::check, false, Tracer>;
    u32 trial = 0;
    if constexpr (detail::infers<Document>()) {
        Tracer silent;
        detail::input search(bytes, given);
        search.visitor = &silent;
        detail::read_file<Document, Pass>(search, bytes, nullptr);
        trial = search.trial;
    }
    detail::input state(bytes, given);
    state.visitor = &tracer;
    state.trial = trial;
    if (detail::accepts<Document>(state, bytes) && detail::read_whole<Document, Pass>(state, nullptr))
        return std::nullopt;
    return state.failure;
}

} // namespace bindery
