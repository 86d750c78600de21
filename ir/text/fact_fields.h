// The fields of each kind of fact, listed once for text IR and for recordings.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "ir/graph.h"
#include "ir/text/spelling.h"

namespace seafan {

// Lists every member, in the struct's order. The binding fails the build when the struct gains one.
#define SEAFAN_FIELDS(Struct, ...)                        \
  template <class Visit>                                  \
  void visit_fields(Struct& whole, Visit visit) {         \
    auto& [__VA_ARGS__] = whole;                          \
    static const auto names = split_fields(#__VA_ARGS__); \
    visit(names, __VA_ARGS__);                            \
  }

std::vector<std::string_view> split_fields(std::string_view list);

SEAFAN_FIELDS(ConstantFact, type, number, text, length, shape, function)
SEAFAN_FIELDS(ShapeFact, description, kind, elements, size, raw_words, overflow_capacity, prototype, is_dictionary,
              has_plain_elements, no_inherited_elements, stability)
SEAFAN_FIELDS(FunctionFact, name, builtin, source, begin, end, parameter_count, register_count, bytecode_size,
              constructor, is_class_constructor, reads_arguments, why_not_inlinable, closure_shape, info_cell, failures)
SEAFAN_FIELDS(Field, space, name, offset, rep, type, is_write_once)
SEAFAN_FIELDS(PropertyFact, kind, why_unknown, holder, value, offset, is_in_object, is_constant, representation,
              transition, assumptions)
SEAFAN_FIELDS(GlobalFact, cell, value, type, is_writable, assumptions)
SEAFAN_FIELDS(KnownValue, value, assumptions)
SEAFAN_FIELDS(ConstructorFact, initial_shape, prototype, assumptions)
SEAFAN_FIELDS(Site, function, slot, is_strict, state, shapes, keys, value, callee, site_copy, applied, elements,
              array_flags, saw_names, saw_double_index, saw_out_of_bounds, saw_hole, frequency)
SEAFAN_FIELDS(Inlining, function, call, is_construct_call, frequency)

struct OperandHints {
  uint8_t bits;
};

struct Reasons {
  uint32_t& bits;
};

template <class Visit>
void visit_fields(Failures& whole, Visit visit) {
  auto& [count, bits, hoisted_count] = whole;
  Reasons reasons{bits};
  visit(split_fields("count, reasons, hoisted_count"), count, reasons, hoisted_count);
}

// The tables of answers, by the word that declares an entry.
template <class AnyFacts, class Visit>
void visit_answers(AnyFacts& facts, Visit visit) {
  visit("property", facts.properties);
  visit("global", facts.globals);
  visit("word", facts.words);
  visit("constructor", facts.constructors);
  visit("root", facts.roots);
  visit("root_shape", facts.root_shapes);
  visit("elements_transition", facts.elements_transitions);
}

// What the fields that a declaration leaves out stand for, given those that it has, and its name without the @.
template <class Fact>
Fact implied_by(const Fact&, std::string_view) {
  return {};
}
ConstantFact implied_by(const ConstantFact& given, std::string_view name);
ShapeFact implied_by(const ShapeFact& given, std::string_view name);
FunctionFact implied_by(const FunctionFact& given, std::string_view name);
Field implied_by(const Field& given, std::string_view name);
Site implied_by(const Site& given, std::string_view name);
inline Inlining implied_by(const Inlining&, std::string_view) { return {FunctionId::None}; }

// The tables whose entries have names, such as @point. Each has its own.
enum class Table : uint8_t { Assumption, Function, Constant, Shape, Field, Site };
inline constexpr std::string_view kTableWords[] = {"assumption", "function", "constant", "shape", "field", "site"};

constexpr Table table_of(AssumptionId) { return Table::Assumption; }
constexpr Table table_of(FunctionId) { return Table::Function; }
constexpr Table table_of(ConstantId) { return Table::Constant; }
constexpr Table table_of(ShapeId) { return Table::Shape; }
constexpr Table table_of(FieldId) { return Table::Field; }
constexpr Table table_of(SiteId) { return Table::Site; }

template <class T>
concept FactId = requires(T id) { table_of(id); };

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

// Calls `visit` with the parts of a table's key.
template <class Key, class Visit>
void visit_parts(Key& key, Visit visit) {
  if constexpr (is_a<std::remove_const_t<Key>, std::tuple> || is_a<std::remove_const_t<Key>, std::pair>) {
    std::apply(visit, key);
  } else {
    visit(key);
  }
}

// Of the kinds that are lists.
constexpr ParameterKind item_kind(ParameterKind list) {
  if (list == ParameterKind::Ints) return ParameterKind::Int;
  return list == ParameterKind::Shapes ? ParameterKind::Shape : ParameterKind::Register;
}

}  // namespace seafan
