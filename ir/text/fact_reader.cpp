#include "ir/text/fact_reader.h"

#include <algorithm>
#include <bit>

#include "support/unicode.h"

namespace seafan {
namespace {

std::optional<Field> built_in_field(std::string_view name) {
  for (const Field& field : {fields::properties(), fields::elements(), fields::array_length(),
                             fields::function_context(), fields::context_previous(), fields::view_data()}) {
    if (field.name == name) return field;
  }
  return name == "view_length" ? std::optional(fields::view_length()) : std::nullopt;
}

bool is_word_offset(int64_t offset) {
  constexpr int64_t kLargestCell = 1 << 30;
  return offset >= layout::kWord && offset < kLargestCell && offset % layout::kWord == 0;
}

}  // namespace

void check_keys(const Datum& record, std::span<const std::string_view> names) {
  if (record.kind != Datum::Kind::Record) reject(record, "expected a record in braces");
  for (const Datum& item : record.items) {
    read_name({.text = item.key, .offset = item.offset}, names, "key");
    if (record.find(item.key) != &item) reject(item, "'{}' is given twice", item.key);
  }
}

const char* contradiction(const ConstantFact& fact) {
  if (!std::has_single_bit(static_cast<uint16_t>(fact.type))) return "a constant's type must be exactly one class";
  if (overlaps(fact.type, TypeMask::Number | TypeMask::Oddball | TypeMask::Hole)) {
    return "numbers, undefined, null, true, false and hole are written as they are, not declared";
  }
  return nullptr;
}

const char* contradiction(const ShapeFact& fact) {
  constexpr uint32_t kMostWords = 1 << 16;
  if (fact.prototype == ConstantId::None) return "a shape's prototype is a constant or null";
  if (!is_object_kind(fact.kind)) return nullptr;
  if (fact.size / layout::kWord > kMostWords || fact.overflow_capacity > kMostWords) return "the shape is too large";
  const bool holds_object = is_word_offset(fact.size) && fact.size >= layout::kObjectSize;
  return holds_object ? nullptr : "an object's size is a multiple of 8, and at least 24";
}

const char* contradiction(const FunctionFact& fact) {
  if (fact.parameter_count > UINT16_MAX || fact.register_count > UINT16_MAX) return "the function's frame is too large";
  return fact.begin > fact.end ? "the function ends before it begins" : nullptr;
}

const char* contradiction(const Field& field) {
  constexpr Rep kStorable[] = {Rep::Tagged, Rep::Int32, Rep::Float64, Rep::Bool, Rep::Word};
  if (!std::ranges::count(kStorable, field.rep)) return "a field's rep is Tagged, Int32, Float64, Bool or Word";
  return field.offset <= 0 ? "a field needs an offset past the cell's header" : nullptr;
}

const char* contradiction(const PropertyFact& fact) {
  using enum PropertyFact::Kind;
  if (fact.kind == Field && !is_word_offset(fact.offset)) return "a Field needs an offset, a multiple of 8 from 8 up";
  if ((fact.kind == Constant || fact.kind == Accessor) && fact.value == ConstantId::None) {
    return "a Constant or an Accessor needs a value";
  }
  return nullptr;
}

const char* contradiction(const Site& site) { return site.frequency >= 0 ? nullptr : "a frequency is 0 or more"; }

void FactReader::bind(Table table, const std::string& name, int32_t id) {
  ids_[{table, name}] = id;
  names_.facts.emplace(FactKey{table, id}, name);
}

std::optional<ConstantId> FactReader::literal(const Datum& datum) {
  if (datum.kind == Datum::Kind::String) {
    const auto [entry, is_new] = strings_.try_emplace(datum.text);
    const auto length = static_cast<uint32_t>(to_utf16(datum.text).size());
    if (is_new) entry->second = facts.declare({.type = TypeMask::InternedString, .text = datum.text, .length = length});
    return entry->second;
  }
  for (const ConstantId id : kOddballs) {
    if (datum.is_word(facts[id].text)) return id;
  }
  const std::optional<double> number = parse_double(datum.text);
  return number ? std::optional(facts.number(*number)) : std::nullopt;
}

// A function's name also stands for a closure of it, and the fields of built-in layouts need no declaration.
std::optional<int32_t> FactReader::imply(Table table, const std::string& name) {
  const std::string bare = name.substr(1);
  if (const auto function = ids_.find({Table::Function, name}); table == Table::Constant && function != ids_.end()) {
    const ConstantFact closure{.type = TypeMask::Callable, .text = bare, .function = FunctionId{function->second}};
    return static_cast<int32_t>(facts.declare(closure));
  }
  const std::optional<Field> field = table == Table::Field ? built_in_field(bare) : std::nullopt;
  return field ? std::optional(static_cast<int32_t>(facts.field(*field))) : std::nullopt;
}

int32_t FactReader::look_up(Table table, const Datum& datum) {
  const std::string_view what = kTableWords[static_cast<size_t>(table)];
  if (datum.is_word("none") && table != Table::Field && table != Table::Site) return -1;
  if (datum.kind == Datum::Kind::Record) {
    const int32_t id = reserve(table, datum, {});
    fill({table, id}, datum, {});
    return id;
  }
  if (const auto constant = table == Table::Constant ? literal(datum) : std::nullopt) {
    return static_cast<int32_t>(*constant);
  }
  if (!datum.text.starts_with('@')) reject(datum, "expected a {}, found {}", what, to_text(datum));
  if (const auto found = ids_.find({table, datum.text}); found != ids_.end()) return found->second;
  if (const std::optional<int32_t> id = imply(table, datum.text)) {
    bind(table, datum.text, *id);
    return *id;
  }
  std::vector<std::string_view> known;
  for (const auto& [key, id] : ids_) {
    if (key.first == table) known.push_back(key.second);
  }
  reject(datum, "no {} is declared as {}{}", what, datum.text, suggest(datum.text, known));
}

// Gives a fact its id. Fields and assumptions name nothing else, and so are complete at once.
int32_t FactReader::reserve(Table table, const Datum& fields, std::string_view name) {
  switch (table) {
    case Table::Function: return static_cast<int32_t>(facts.add(FunctionFact()));
    case Table::Constant: return static_cast<int32_t>(facts.declare(ConstantFact()));
    case Table::Shape: return static_cast<int32_t>(facts.add(ShapeFact()));
    case Table::Site: return static_cast<int32_t>(facts.add(Site()));
    case Table::Field: return static_cast<int32_t>(facts.field(read_fields<Field>(fields, name)));
    case Table::Assumption: break;
  }
  check_keys(fields, split_fields("description"));
  return static_cast<int32_t>(
      facts.add_assumption(fields.items.empty() ? std::string(name) : read<std::string>(fields.items[0])));
}

void FactReader::fill(FactKey key, const Datum& fields, std::string_view name) {
  const auto fill_in = [&]<class Fact>(Fact& fact) { fact = read_fields<Fact>(fields, name); };
  const auto [table, id] = key;
  if (table == Table::Function) fill_in(*facts.functions[id]);
  if (table == Table::Constant) fill_in(*facts.constants[id]);
  if (table == Table::Shape) fill_in(*facts.shapes[id]);
  if (table == Table::Site) fill_in(*facts.sites[id]);
}

template <class Key, class Answer>
void FactReader::declare_answer(const Declaration& declaration, std::map<Key, Answer>& answers) {
  Key key{};
  visit_parts(key, [&](auto&... parts) {
    if (declaration.subject.size() != sizeof...(parts)) {
      reject(declaration.table, "'{}' takes {} subjects, not {}", declaration.table.text, sizeof...(parts),
             declaration.subject.size());
    }
    const Datum* next = declaration.subject.data();
    (read(*next++, parts), ...);
  });
  if (answers.contains(key)) reject(declaration.subject[0], "this {} is declared twice", declaration.table.text);
  if constexpr (FactId<Answer>) {
    check_keys(declaration.fields, split_fields("shape"));
    if (declaration.fields.items.empty()) reject(declaration.table, "'{}' needs a shape", declaration.table.text);
    answers[key] = read<Answer>(declaration.fields.items[0]);
  } else {
    answers[key] = read_fields<Answer>(declaration.fields);
  }
}

void FactReader::declare(std::span<const Declaration> declarations) {
  std::vector<std::string_view> words(std::begin(kTableWords), std::end(kTableWords));
  visit_answers(facts, [&](std::string_view word, const auto&) { words.push_back(word); });

  std::vector<std::pair<FactKey, const Declaration*>> reserved;
  for (const Declaration& declaration : declarations) {
    const size_t index = read_name(declaration.table, words, "declaration");
    if (index >= std::size(kTableWords)) continue;
    const auto table = static_cast<Table>(index);
    if (declaration.subject.size() != 1 || !is_fact_name(declaration.subject[0].text)) {
      reject(declaration.subject.empty() ? declaration.table : declaration.subject.back(),
             "a {} has one name, such as @name", words[index]);
    }
    const Datum& name = declaration.subject[0];
    if (ids_.contains({table, name.text})) reject(name, "the {} {} is declared twice", words[index], name.text);
    reserved.push_back({{table, reserve(table, declaration.fields, name.text.substr(1))}, &declaration});
    bind(table, name.text, reserved.back().first.second);
  }
  for (const auto& [key, declaration] : reserved)
    fill(key, declaration->fields, declaration->subject[0].text.substr(1));
  for (const Declaration& declaration : declarations) {
    visit_answers(facts, [&](std::string_view word, auto& answers) {
      if (declaration.table.text == word) declare_answer(declaration, answers);
    });
  }
}

Parameter FactReader::read_parameter(ParameterKind kind, const Datum& datum) {
  switch (kind) {
    case ParameterKind::Int: return read_integer(datum, INT32_MIN, INT32_MAX);
    case ParameterKind::Bits: return read_word(datum);
    case ParameterKind::Float: return read<double>(datum);
    case ParameterKind::Text: return facts.text(read<std::string>(datum));
    case ParameterKind::Constant: return require<ConstantId>(datum);
    case ParameterKind::Shape: return read<ShapeId>(datum);
    case ParameterKind::Function: return require<FunctionId>(datum);
    case ParameterKind::Field: return read<FieldId>(datum);
    case ParameterKind::Site: return read<SiteId>(datum);
    case ParameterKind::Mask: return read<TypeMask>(datum);
    case ParameterKind::Hints: return read_bits(datum, BitSet::Hints);
    case ParameterKind::Shapes: return facts.shape_list(read<std::vector<ShapeId>>(datum));
    case ParameterKind::Register:
      if (const std::optional<int32_t> reg = parse_register(datum.text)) return *reg;
      reject(datum, "expected a register such as a0, r0 or this, found {}", to_text(datum));
    case ParameterKind::Ints:
    case ParameterKind::Registers: {
      std::vector<int32_t> items;
      for (const Datum& item : datum.elements()) items.push_back(read_parameter(item_kind(kind), item).bits);
      return facts.list(items);
    }
    default: return read_name(datum, enumerators(kind), name_of(kind));
  }
}

}  // namespace seafan
