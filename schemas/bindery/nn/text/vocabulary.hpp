#pragma once

#include <bindery/c_text/form.hpp>
#include <bindery/describe/rules.hpp>
#include <bindery/nn/text/constants.hpp>
#include <bindery/nn/text/types.hpp>
#include <bindery/nn/text/vertices.hpp>

#include <unordered_map>

namespace bindery::nn::text_form {

/// All the C names of one platform, worked out from its description.
class Vocabulary {
public:
    static constexpr std::string_view vertex_origin = "vertex";

    const Type& file;
    ctext::Dialect dialect;
    ctext::Records records{dialect.types, type_name};
    /// What a binary file says outside its records. A text has these only where the records imply something else.
    const ctext::CType* chunk_header;
    const ctext::CType* alignment;

    explicit Vocabulary(const Type& described_file) : file(described_file) {
        add_types();
        add_macros(dialect);
        add_constants(dialect);
        for (const Call& call : calls) add_form(call.type, call.type, tall_call(call.macro, call.arguments));
        add_form(
            old_motion_call.macro, old_motion_call.type, tall_call(old_motion_call.macro, old_motion_call.arguments));
        forms_[old_motion_call.macro][0].fixed.clear(); // a file does not store what that macro supplies
        for (const KeyName& key : key_names) add_form(key.name, key.name, key.pattern);
        for (const Category& each : categories) {
            for (const char* id_macro : {"SMOT_SUBID0_SUBID1", "SMOT_ID"})
                add_form(each.name, "NNS_SUBMOTION", track_call(each.name, id_macro));
            add_purposes(each);
        }
    }

    /// Those of a type, of a category's tracks, or of `old_motion_call`'s macro.
    std::span<const ctext::Form> forms(std::string_view name) const {
        const auto found = forms_.find(name);
        return found == forms_.end() ? std::span<const ctext::Form>() : found->second;
    }

    /// The type that says what a track's keys animate, or else the generic one.
    std::string_view key_type(const Category& of, u32 track_type, const KeyName& key) const {
        const auto found = purposes_.find({of.bit, track_type & channel::value_mask, key.layout});
        return found == purposes_.end() ? key.name : found->second;
    }

private:
    static const Member* member_of(const Type& record, std::string_view name) {
        for (const Member& member : record.members)
            if (member.name == name) return &member;
        return nullptr;
    }

    void add_types() {
        ctext::Types& types = dialect.types;
        const Member& body = *member_of(*member_of(file, "chunks")->type->element, "body");
        for (std::size_t i = 0; i < body.type->alternatives.size(); ++i)
            if (const Member* root = member_of(*body.type->alternatives[i], "root"); root && root->rule(op::pointed))
                records.add_target(*root->type, body.option(i)->name);
        for (const Variant& each : variants) records.add_variant(each.record, each.left_out, each.name);

        constexpr u32 named_format = 0x1740B;
        if (const auto members = decode::directx_members(named_format); records.at("directx"))
            types.structure(vertex_origin,
                            vertex_fields(types, attributes_of(members), members->bytes()),
                            "NNS_VTXTYPE_XB_PW4INCT");
        const ctext::CType* const integer = &types.scalar(ctext::Kind::signed_integer, 4);
        alignment = &types.structure("", {{"bytes", integer}}, "bindery_Alignment");
        chunk_header = &types.structure("",
                                        {{"root", &types.pointer()},
                                         {"id", &types.string()},
                                         {"version", integer},
                                         {"has_vertex_block", integer},
                                         {"vertex_block_size", integer},
                                         {"reserved", &types.array(types.bits(), 2)}},
                                        "bindery_ChunkHeader");
        dialect.name_types();
        for (const KeyName& key : key_names) dialect.add_alias(std::string(key.name), *records.at(key.option));
        for (const auto& [alias, name] : aliases) dialect.add_alias(std::string(alias), *dialect.find_type(name));
    }

    void add_form(std::string_view name, std::string_view type, std::string_view pattern) {
        forms_[name].push_back(ctext::macro_form(dialect, *dialect.find_type(type), pattern));
    }

    /// Each thing that a track can animate names the key layouts that the schema allows it.
    void add_purposes(const Category& of) {
        for (const ctext::Constant& purpose : *dialect.constants(of.name)) {
            std::string_view name = std::string_view(purpose.name).substr(track_type_prefix.size());
            if (!(purpose.value & channel::value_mask) || name == "LIGHT_ALPHA") continue;
            if (name == "QUATERNION") name = "ROTATION_QUAT";
            for (const u32 angle : {channel::angle_32, channel::angle_16})
                for (const u32 interpolation : {curve::linear, curve::bezier, curve::si_spline}) {
                    const i64 layout = evaluate(key_layout::expected.items, [&](const token& fact) -> i64 {
                        return *fact.name == 't' ? purpose.value | angle : *fact.name == 'i' ? interpolation : of.bit;
                    });
                    const KeyName& key = *std::find_if(std::begin(key_names),
                                                       std::end(key_names),
                                                       [layout](auto& each) { return each.layout == layout; });
                    const std::string alias = ctext::joined(key_prefix, name, key.suffix);
                    dialect.add_alias(alias, *records.at(key.option));
                    purposes_.try_emplace({of.bit, purpose.value, key.layout}, dialect.find(alias)->name);
                }
        }
    }

    std::unordered_map<std::string_view, std::vector<ctext::Form>> forms_;
    std::map<std::tuple<u32, u32, int>, std::string_view> purposes_;
};

} // namespace bindery::nn::text_form
