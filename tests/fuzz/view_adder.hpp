#pragma once

#include <bindery/compare.hpp>
#include <bindery/rewrite.hpp>
#include <fuzz/views.hpp>

#include <algorithm>

namespace bindery::test {

/// Iterates all of a view beside the owned document of the same bytes.
class Agreement {
public:
    std::string path; ///< of the first difference

    template <class T> bool holds(const T& viewed, const Value& owned) {
        constexpr StoredAs kind = detail::codec<T>::info.kind;
        if constexpr (kind == StoredAs::plain || kind == StoredAs::parameter || std::is_same_v<T, interior>) {
            return same_bits(&viewed, owned);
        } else if constexpr (kind == StoredAs::record) {
            return members(viewed, owned, detail::member_indices<T>{});
        } else if constexpr (kind == StoredAs::list || kind == StoredAs::array) {
            return elements(viewed, owned);
        } else if constexpr (kind == StoredAs::text) {
            return viewed.view() == static_cast<const owned_text*>(owned.data)->view();
        } else if constexpr (kind == StoredAs::maybe) {
            return viewed.has_value() == (owned.parts() != 0) && (!viewed || holds(*viewed, owned.part()));
        } else if constexpr (kind == StoredAs::choice) {
            return viewed.index() == owned.type->count(owned.data) &&
                   alternative(viewed, owned.part(), std::make_index_sequence<std::variant_size_v<T>>{});
        } else if constexpr (kind == StoredAs::layer) {
            return holds(viewed.plain, owned.part(0)) && holds(viewed.padding, owned.part(1));
        } else if constexpr (kind == StoredAs::table) {
            return cells(viewed, *static_cast<const owned_table*>(owned.data));
        } else if constexpr (kind == StoredAs::relocatable) {
            // A view does not size open-ended bytes.
            return viewed.content.empty() || holds(viewed.content, owned.part(0));
        } else if constexpr (kind == StoredAs::shared || kind == StoredAs::link) {
            if (static_cast<bool>(viewed) != (owned.type->bits(owned.data) != no_entry)) return false;
            if constexpr (kind == StoredAs::shared) return !viewed || holds(viewed.target.front(), entry_of(owned));
        } else if constexpr (kind == StoredAs::stated) {
            return owned.parts() == 0 || same_bits(&viewed.statement->value, owned.part().part(0));
        } else if constexpr (kind == StoredAs::pool) {
            pools_.push_back(owned);
        }
        return true;
    }

private:
    static bool same_bits(const void* viewed, const Value& owned) {
        return std::memcmp(viewed, owned.data, owned.type->size) == 0 ||
               Comparison([](const std::string&, const Value*, const Value*) {
                   return false;
               }).compare({owned.type, viewed, owned.member}, owned);
    }

    static bool cells(const viewed_table& viewed, const owned_table& owned) {
        const auto packed = [](const auto& table) {
            buffer all;
            table.for_each_cell([&all](std::size_t, std::size_t, const cell& held) {
                all.push_back(static_cast<std::byte>(type_of(held)));
                detail::append_cell(all, held);
            });
            return all;
        };
        return viewed.column_count() == owned.column_count() && packed(viewed) == packed(owned);
    }

    bool differs_in(const char* member) {
        path.insert(0, std::string(".") + member);
        return false;
    }

    template <class T, std::size_t... I> bool members(const T& viewed, const Value& owned, std::index_sequence<I...>) {
        const std::size_t outer_pools = pools_.size();
        const bool same =
            ((holds(detail::member<I>(viewed), owned.part(I)) || differs_in(owned.type->members[I].name)) && ...);
        pools_.resize(outer_pools);
        return same;
    }

    template <class List> bool elements(const List& viewed, const Value& owned) {
        if (viewed.size() != owned.parts()) return false;
        if constexpr (std::is_same_v<typename List::value_type, std::byte>) {
            return viewed.empty() || std::memcmp(viewed.data(), owned.part().data, viewed.size()) == 0;
        } else {
            std::size_t index = 0;
            for (const auto& element : viewed)
                if (!holds(element, owned.part(index++))) return false;
            return true;
        }
    }

    template <class T, std::size_t... I>
    bool alternative(const T& viewed, const Value& held, std::index_sequence<I...>) {
        return ((viewed.index() == I && holds(*std::get_if<I>(&viewed), held)) || ...);
    }

    Value entry_of(const Value& pointer) const {
        const auto is_its_pool = [&](const Value& pool) { return pool.type->element == pointer.type->element; };
        return std::find_if(pools_.rbegin(), pools_.rend(), is_its_pool)->part(pointer.type->bits(pointer.data));
    }

    std::vector<Value> pools_;
};

struct ViewAdder {
    std::vector<ViewedFormat>& views;

    /// `T` is the owned document.
    template <class T> void operator()(std::string_view name, std::string_view profile = {}) const {
        views.push_back({{name, profile}, examiner(static_cast<T*>(nullptr))});
    }

private:
    template <template <class...> class Format, class... Rest> static auto examiner(Format<owned, Rest...>*) {
        return &examine<Format, Rest...>;
    }

    template <template <class...> class Format, class... Rest>
    static ViewOutcome examine(byte_span bytes, const Value* whole) {
        constexpr std::endian order = detail::default_profile<Format<owned, Rest...>>::order;
        using Viewed = Format<viewed<order>, Rest...>;
        std::vector<std::byte> scratch(bytes.size());
        const auto document = detail::view_as<Viewed, order>(bytes, {.scratch = scratch});
        if (!document) return {document.error(), ""};
        if (Agreement agreement; whole && !agreement.holds<Viewed>(*document, *whole))
            return {{}, "view and owned differ at " + agreement.path};
        std::vector<std::byte> again(bytes.size(), std::byte{0xA5});
        if (const auto size = write(*document, std::span(again)); !size)
            return {{}, "the view does not write: " + message(size.error())};
        return {{}, std::equal(again.begin(), again.end(), bytes.begin()) ? "" : "the view writes other bytes"};
    }
};

} // namespace bindery::test
