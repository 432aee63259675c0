#pragma once

#include <bindery/c_text/output.hpp>

/// A dialect as a header for C99 and C++.
namespace bindery::ctext {

inline void put_declarator(Output& out, const CType& type, std::string_view name) {
    if (type.kind == Kind::array) return out.put(joined(type.element->name, " ", name, "[", type.length, "];\n"));
    out.put(type.name, " ", name, ";\n");
}

inline void put_structure(Output& out, const CType& type) {
    out.put("typedef const struct ", type.name, "_tag\n{\n");
    for (const Field& field : type.fields) {
        out.put("\t");
        put_declarator(out, *field.type, field.name);
    }
    out.put("} ", type.name, ";\n\n");
}

inline void put_type(Output& out, const CType& type) {
    const std::string width = std::to_string(8 * type.size);
    switch (type.kind) {
    case Kind::signed_integer: return out.put("typedef const int", width, "_t ", type.name, ";\n");
    case Kind::unsigned_integer: return out.put("typedef const uint", width, "_t ", type.name, ";\n");
    case Kind::floating: return out.put("typedef const float ", type.name, ";\n");
    case Kind::array: return out.put("typedef "), put_declarator(out, type, type.name);
    case Kind::structure: return out.put("\n"), put_structure(out, type);
    default: return;
    }
}

inline void put_macro(Output& out, const Symbol& macro) {
    std::string parameters, body;
    char parameter = 'a';
    for (const char c : macro.body) {
        if (c == '$') parameters.append(parameters.empty() ? "" : ", ").push_back(parameter);
        body += c == '$' ? parameter++ : c;
    }
    out.put("#define ", macro.name, "( ", parameters, " ) ", body, "\n");
}

inline void put_scale(Output& out, const Symbol& scale) {
    const u32 width = scale.scaling.width;
    out.put("#define ", scale.name, "( a ) ( ", width == 2 ? "(int16_t)" : "", width ? "(int32_t)" : "", "( ( a ) * ");
    out.floating(std::bit_cast<u32>(scale.scaling.factor));
    out.put(" ) )\n");
}

inline constexpr std::string_view header_start = R"(#pragma once

#include <stddef.h>
#include <stdint.h>

#define BINDERY_INFINITY __builtin_huge_valf()
#define BINDERY_NAN( payload ) __builtin_nanf( #payload )
#define BINDERY_SIGNALLING_NAN( payload ) __builtin_nansf( #payload )

/* The first half lies at the lower address. */
#if defined( __BYTE_ORDER__ ) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define BINDERY_HALVES( a, b ) ( (int32_t)( (uint32_t)( a ) << 16 | (uint16_t)( b ) ) )
#else
#define BINDERY_HALVES( a, b ) ( (int32_t)( (uint32_t)( b ) << 16 | (uint16_t)( a ) ) )
#endif

typedef const void* bindery_pointer;
typedef const char* bindery_string;
)";

/// Every type is constant, so that every definition is.
inline std::string header_of(const Dialect& dialect) {
    Output out;
    out.put(header_start);
    for (const CType& type : dialect.types.all()) put_type(out, type);
    for (const Symbol& each : dialect.symbols()) {
        if (each.sort == Symbol::type && each.name != each.named_type->name)
            out.put("typedef ", each.named_type->name, " ", each.name, ";\n");
        if (each.sort == Symbol::macro) put_macro(out, each);
        if (each.sort == Symbol::scale) put_scale(out, each);
        if (each.sort != Symbol::constant) continue;
        out.put("#define ", each.name, " ");
        out.hexadecimal(each.value);
        out.put("U\n");
    }
    return std::move(out).finish();
}

} // namespace bindery::ctext
