#include <core/converter.hpp>

namespace bindery::tool {
namespace {

std::vector<Converter>& registered() {
    static std::vector<Converter> converters;
    return converters;
}

} // namespace

Registration::Registration(Converter converter) { registered().push_back(std::move(converter)); }

const std::vector<Converter>& all_converters() { return registered(); }

} // namespace bindery::tool
