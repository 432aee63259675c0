#pragma once

#include <bindery/schema.hpp>

namespace bindery {
namespace detail {

template <class T, class Enter, class Leave> struct tree_tour {
    using node = T;
    Enter& enter;
    Leave& leave;
    const T* open = nullptr;

    /// The walk has come to the children of the open node.
    template <class Pass> constexpr void walk(Pass& pass, arguments_of<T> given, std::size_t count) {
        const T* const parent = open;
        if (parent) enter(*parent);
        for (std::size_t index = 0; index < count; ++index) {
            T child{};
            open = &child;
            walk_element<T>(pass, &child, given, index);
            if (open) enter(std::as_const(child)); // its list is absent
            leave(std::as_const(child));
        }
        open = nullptr;
    }
};

} // namespace detail

/// Visits a viewed list of recursive records and all below them, depth first and in one pass. Nested loops would take
/// the tree's depth times its size, because each step passes over a subtree.
/// `enter(node)` sees the members that are stored before the node's children, and `leave(node)` all of them.
template <class T, std::endian Order, class Enter, class Leave>
constexpr void for_each_node(const view_list<T, Order>& nodes, Enter enter, Leave leave) {
    using Tour = detail::tree_tour<T, Enter, Leave>;
    Tour tour{enter, leave};
    const detail::list_source& source = nodes.source();
    detail::toured<Tour> bytes{{source.origin, source.end}, &tour};
    detail::reader<Order, detail::reading::decode, true, Tour> pass{&bytes, source.first};
    tour.walk(pass, source.arguments_for<T>(), nodes.size());
}

} // namespace bindery
