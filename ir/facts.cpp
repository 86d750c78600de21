#include "ir/facts.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "ir/misuse.h"
#include "support/numbers.h"
#include "support/unicode.h"

namespace seafan {
namespace {

template <class Id, class Fact>
Id append(std::vector<std::unique_ptr<Fact>>& table, Fact fact) {
  table.push_back(std::make_unique<Fact>(std::move(fact)));
  return static_cast<Id>(table.size() - 1);
}

// Looks in `table`, then asks the source. What neither knows is `unknown`, and is noted.
template <class Key, class Answer, class Ask, class Describe>
const Answer& recall(Facts& facts, std::map<Key, Answer>& table, const Key& key, const Answer& unknown, Ask ask,
                     Describe describe) {
  if (const auto known = table.find(key); known != table.end()) return known->second;
  std::optional<Answer> answer = facts.source ? ask(*facts.source) : std::nullopt;
  if (answer) return table.emplace(key, std::move(*answer)).first->second;
  facts.note_missing(describe());
  return unknown;
}

constexpr ShapeId kNoShape = ShapeId::None;
const KnownValue kNoValue;

// The same on every platform, as printed graphs must be.
uint32_t hash_name(std::string_view name) {
  uint32_t hash = 0;
  for (unsigned char letter : name) hash = hash * 31 + letter;
  return hash;
}

}  // namespace

Facts::Facts() {
  declare(ConstantFact{.type = TypeMask::Undefined, .text = "undefined"});
  declare(ConstantFact{.type = TypeMask::Null, .text = "null"});
  declare(ConstantFact{.type = TypeMask::Boolean, .text = "false"});
  declare(ConstantFact{.type = TypeMask::Boolean, .text = "true"});
  declare(ConstantFact{.type = TypeMask::Hole, .text = "hole"});
}

ConstantId Facts::add(const ConstantFact& fact) {
  if (fact.type != TypeMask::None) {
    if (is_within(fact.type, TypeMask::Number)) return number(fact.number);
    if (is_within(fact.type, TypeMask::String)) return string(fact.text);
  }
  for (const ConstantId id :
       {ConstantId::Undefined, ConstantId::Null, ConstantId::False, ConstantId::True, ConstantId::Hole}) {
    if (fact.type == (*this)[id].type && (fact.type != TypeMask::Boolean || fact.text == (*this)[id].text)) return id;
  }
  refuse_misuse(
      fmt::format("the constant \"{}\" stands for no value: a pass can make numbers, strings and oddballs", fact.text));
}

ConstantId Facts::declare(ConstantFact fact) { return append<ConstantId>(constants, std::move(fact)); }
ShapeId Facts::add(ShapeFact fact) { return append<ShapeId>(shapes, std::move(fact)); }
FunctionId Facts::add(FunctionFact fact) { return append<FunctionId>(functions, std::move(fact)); }
SiteId Facts::add(Site site) { return append<SiteId>(sites, std::move(site)); }

AssumptionId Facts::add_assumption(std::string description) {
  assumptions.push_back(std::move(description));
  return static_cast<AssumptionId>(assumptions.size() - 1);
}

ConstantId Facts::number(double number) {
  if (number != number) number = __builtin_nan("");
  const auto bits = std::bit_cast<uint64_t>(number);
  ConstantId& id = number_ids_.entry(mix_hash(mix_hash(0, bits), 0), [&](ConstantId known) {
    return std::bit_cast<uint64_t>((*this)[known].number) == bits;
  });
  if (id == ConstantId::None) id = declare(ConstantFact{is_int32(number) ? TypeMask::Smi : TypeMask::Double, number});
  return id;
}

ConstantId Facts::string(std::string_view text) {
  if (const std::optional<ConstantId> known = source ? source->string(text) : std::nullopt) return *known;
  const auto length = static_cast<uint32_t>(to_utf16(text).size());
  const auto same = std::ranges::find_if(constants, [&](const auto& fact) {
    return fact->type == TypeMask::InternedString && fact->text == text && fact->length == length;
  });
  if (same != constants.end()) return static_cast<ConstantId>(same - constants.begin());
  return declare({.type = TypeMask::InternedString, .text = std::string(text), .length = length});
}

FieldId Facts::field(const Field& field) {
  FieldId& id = field_ids_.entry(mix_hash(hash_name(field.name), field.offset),
                                 [&](FieldId known) { return (*this)[known] == field; });
  if (id == IdTable<FieldId>::kAbsent) id = append<FieldId>(fields_, KnownField{field, alias_class(field)});
  return id;
}

TextId Facts::text(std::string_view text) {
  const auto [entry, is_new] = text_ids_.try_emplace(std::string(text), static_cast<TextId>(texts_.size()));
  if (is_new) texts_.push_back(&entry->first);
  return entry->second;
}

ListId Facts::list(const std::vector<int32_t>& items) { return list_of(items); }

ListId Facts::list_of(std::span<const int32_t> items) {
  uint64_t hash = 0;
  for (int32_t item : items) hash = hash * 31 + item;
  ListId& id = list_ids_.entry(mix_hash(items.size(), hash),
                               [&](ListId known) { return std::ranges::equal((*this)[known], items); });
  if (id == IdTable<ListId>::kAbsent) {
    id = static_cast<ListId>(lists_.size());
    lists_.emplace_back(items.begin(), items.end());
  }
  return id;
}

ListId Facts::shape_list(std::span<const ShapeId> members) {
  if (members.size() == 1) return list_of(std::array{static_cast<int32_t>(members[0])});
  std::vector<int32_t> items;
  for (ShapeId shape : members) items.push_back(static_cast<int32_t>(shape));
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return list(items);
}

std::span<const ShapeId> Facts::shapes_in(ListId id) const {
  const std::span<const int32_t> items = (*this)[id];
  return {reinterpret_cast<const ShapeId*>(items.data()), items.size()};
}

const PropertyFact& Facts::property(ShapeId shape, ConstantId name, Access access) {
  static const PropertyFact unknown{.why_unknown = "nothing is known of it"};
  return recall(
      *this, properties, {shape, name, access}, unknown, [&](FactSource& s) { return s.property(shape, name, access); },
      [&] { return fmt::format("the property {} of shape {}", (*this)[name].text, static_cast<int>(shape)); });
}

const GlobalFact& Facts::global(ConstantId name) {
  static const GlobalFact unknown;
  return recall(
      *this, globals, name, unknown, [&](FactSource& s) { return s.global(name); },
      [&] { return fmt::format("the global {}", (*this)[name].text); });
}

const KnownValue& Facts::word(ConstantId cell, int32_t offset) {
  return recall(
      *this, words, {cell, offset}, kNoValue, [&](FactSource& s) { return s.word(cell, offset); },
      [&] { return fmt::format("the word at {} of {}", offset, (*this)[cell].text); });
}

const ConstructorFact& Facts::constructor(ConstantId function) {
  static const ConstructorFact unknown;
  return recall(
      *this, constructors, function, unknown, [&](FactSource& s) { return s.constructor(function); },
      [&] { return fmt::format("the instances of {}", (*this)[function].text); });
}

const KnownValue& Facts::root(std::string_view name) {
  return recall(
      *this, roots, std::string(name), kNoValue, [&](FactSource& s) { return s.root(name); },
      [&] { return fmt::format("the root {}", name); });
}

ShapeId Facts::root_shape(std::string_view name) {
  return recall(
      *this, root_shapes, std::string(name), kNoShape, [&](FactSource& s) { return s.root_shape(name); },
      [&] { return fmt::format("the root shape {}", name); });
}

ShapeId Facts::elements_transition(ShapeId shape, ElementsKind kind) {
  return recall(
      *this, elements_transitions, {shape, kind}, kNoShape,
      [&](FactSource& s) { return s.elements_transition(shape, kind); },
      [&] { return fmt::format("an elements transition of shape {}", static_cast<int>(shape)); });
}

void Facts::note_missing(std::string question) {
  if (std::ranges::find(missing, question) == missing.end()) missing.push_back(std::move(question));
}

AliasSet alias_class(const Field& field) {
  constexpr int kPropertyBits = 32, kSlotBits = 12,
                kGlobalBits = 64 - alias::kFirstFieldBit - kPropertyBits - kSlotBits;
  const auto bit = [](uint32_t index) { return AliasSet{1} << (alias::kFirstFieldBit + index); };
  switch (field.space) {
    case Field::Space::Property: return bit(hash_name(field.name) % kPropertyBits);
    case Field::Space::ContextSlot: return bit(kPropertyBits + field.offset / layout::kWord % kSlotBits);
    case Field::Space::Global: return bit(kPropertyBits + kSlotBits + hash_name(field.name) % kGlobalBits);
    case Field::Space::ArrayLength: return alias::ArrayLength;
    case Field::Space::ElementsPointer: return alias::ElementsPointer;
    case Field::Space::PropertiesPointer: return alias::PropertiesPointer;
    case Field::Space::Internal: return alias::Other;
  }
  return alias::All;
}

AliasSet alias_class(ElementsKind kind) {
  return is_typed(kind) ? alias::TypedData : holds_doubles(kind) ? alias::DoubleElements : alias::TaggedElements;
}

bool may_alias(const Field& a, const Field& b) {
  if (a.space != b.space || a.offset != b.offset) return false;
  return a.name == b.name || (a.space != Field::Space::Property && a.space != Field::Space::Global);
}

Field field_of(const Facts& facts, ConstantId name, const PropertyFact& property) {
  constexpr TypeMask kTypes[] = {TypeMask::Smi, TypeMask::Number, TypeMask::Value & TypeMask::Cell, TypeMask::Value};
  const Rep rep = property.representation == FieldRepresentation::Double ? Rep::Float64 : Rep::Tagged;
  return {Field::Space::Property,
          facts[name].text,
          property.offset,
          rep,
          kTypes[static_cast<size_t>(property.representation)],
          property.is_constant};
}

namespace fields {

using enum Field::Space;

Field properties() {
  return {PropertiesPointer, "properties", layout::kObjectProperties, Rep::Tagged, TypeMask::Internal};
}
Field elements() { return {ElementsPointer, "elements", layout::kObjectElements, Rep::Tagged, TypeMask::Internal}; }
Field array_length() { return {ArrayLength, "length", layout::kArrayLength, Rep::Tagged, TypeMask::Smi}; }
Field function_context() { return {Internal, "context", layout::kFunctionContext, Rep::Tagged, TypeMask::Internal}; }
Field context_previous() { return {Internal, "previous", layout::kContextPrevious, Rep::Tagged, TypeMask::Internal}; }
Field view_data() { return {Internal, "data", layout::kViewData, Rep::Word, TypeMask::None}; }
Field view_length() { return {Internal, "length", layout::kViewLength, Rep::Tagged, TypeMask::Smi}; }

Field context_slot(uint32_t slot, bool is_write_once) {
  const auto offset = static_cast<int32_t>(layout::kContextSlots + slot * layout::kWord);
  return {ContextSlot, "slot" + std::to_string(slot), offset, Rep::Tagged, TypeMask::Any, is_write_once};
}

}  // namespace fields

}  // namespace seafan
