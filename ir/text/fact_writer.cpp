#include "ir/text/fact_writer.h"

#include <algorithm>

#include "support/unicode.h"

namespace seafan {
namespace {

// The last run of a description that can be a name: "Math.floor" of "function Math.floor".
std::string name_within(std::string_view description, std::string_view otherwise) {
  constexpr size_t kLongest = 32;
  std::string name;
  bool has_ended = false;
  for (const char letter : description.substr(0, kLongest * 2)) {
    const bool fits = is_name_letter(letter);
    if (fits && has_ended) name.clear();
    if (fits && name.size() < kLongest) name += letter;
    has_ended = !fits;
  }
  return name.empty() ? std::string(otherwise) : name;
}

}  // namespace

FactWriter::FactWriter(const Facts& facts, const TextNames* given) : facts_(facts), given_(given) {
  if (!given) return;
  for (const auto& [key, name] : given->facts) taken_.emplace(key.first, name);
}

Datum FactWriter::name(FactKey key) {
  if (key.second < 0) return Datum::word("none");
  if (const auto found = named_.find(key); found != named_.end()) return found->second;
  if (given_ && given_->facts.contains(key)) return named_[key] = Datum::word(given_->facts.at(key));
  const std::optional<Datum> plain = key.first == Table::Constant ? literal(ConstantId{key.second}) : std::nullopt;
  return named_[key] = plain ? *plain : Datum::word(choose_name(key));
}

std::optional<Datum> FactWriter::literal(ConstantId id) {
  const ConstantFact& fact = facts_[id];
  if (std::ranges::count(kOddballs, id)) return Datum::word(fact.text);
  if (is_within(fact.type, TypeMask::Number)) return write_double(fact.number);
  const bool is_plain_string =
      fact.type == TypeMask::InternedString && fact.shape == ShapeId::None && fact.length == to_utf16(fact.text).size();
  // Two strings have one text if they differ only in lone surrogates.
  if (is_plain_string && literal_strings_.insert(fact.text).second) return Datum::string(fact.text);
  return std::nullopt;
}

std::string FactWriter::choose_name(FactKey key) {
  const auto [table, id] = key;
  std::string name = "@";
  switch (table) {
    case Table::Assumption: name += fmt::format("a{}", id); break;
    case Table::Function: name += name_within(facts_[FunctionId{id}].name, "anonymous"); break;
    case Table::Constant: name += name_within(facts_[ConstantId{id}].text, "cell"); break;
    case Table::Shape: name += fmt::format("s{}", id); break;
    case Table::Field: name += name_within(facts_[FieldId{id}].name, "field"); break;
    case Table::Site: name += fmt::format("site{}", id); break;
  }
  std::string unique = name;
  for (int count = 2; !taken_.emplace(table, unique).second; ++count) unique = fmt::format("{}.{}", name, count);
  return unique;
}

Datum FactWriter::fields_of(FactKey key, std::string_view name) {
  const auto [table, id] = key;
  switch (table) {
    case Table::Function: return write_fields(facts_[FunctionId{id}], name);
    case Table::Constant: return write_fields(facts_[ConstantId{id}], name);
    case Table::Shape: return write_fields(facts_[ShapeId{id}], name);
    case Table::Field: return write_fields(facts_[FieldId{id}], name);
    case Table::Site: return write_fields(facts_[SiteId{id}], name);
    case Table::Assumption: break;
  }
  Datum record = Datum::record();
  if (facts_.assumptions[id] != name) record.set("description", write(facts_.assumptions[id]));
  return record;
}

Datum FactWriter::write_parameter(ParameterKind kind, Parameter parameter) {
  const auto id = static_cast<int32_t>(parameter.bits);
  Datum list{kind == ParameterKind::Shapes ? Datum::Kind::Choice : Datum::Kind::List};
  switch (kind) {
    case ParameterKind::Int: return write(parameter.bits);
    case ParameterKind::Bits: return Datum::word(fmt::format("{:#x}", static_cast<uint64_t>(parameter.bits)));
    case ParameterKind::Float: return write(std::bit_cast<double>(parameter.bits));
    case ParameterKind::Text: return Datum::string(facts_[TextId{id}]);
    case ParameterKind::Constant: return write(ConstantId{id});
    case ParameterKind::Shape: return write(ShapeId{id});
    case ParameterKind::Function: return write(FunctionId{id});
    case ParameterKind::Field: return write(FieldId{id});
    case ParameterKind::Site: return write(SiteId{id});
    case ParameterKind::Mask: return write_bits(id, BitSet::Types);
    case ParameterKind::Hints: return write_bits(id, BitSet::Hints);
    case ParameterKind::Register: return Datum::word(write_register(id));
    case ParameterKind::Ints:
    case ParameterKind::Shapes:
    case ParameterKind::Registers:
      for (const int32_t item : facts_[ListId{id}]) list.items.push_back(write_parameter(item_kind(kind), item));
      return list;
    default: return Datum::word(enumerators(kind)[id]);
  }
}

template <class Part>
bool FactWriter::is_named(const Part& part) const {
  if constexpr (FactId<Part>) {
    return named_.contains({table_of(part), static_cast<int32_t>(part)});
  } else {
    return true;
  }
}

template <class Key, class Answer>
void FactWriter::declare_answers(std::string_view table, const std::map<Key, Answer>& answers,
                                 std::vector<Declaration>& out) {
  // By their text, since reading it back may give the subjects other ids.
  std::map<std::string, Declaration> sorted;
  for (const auto& [key, answer] : answers) {
    Declaration entry{Datum::word(table)};
    visit_parts(key, [&](const auto&... parts) {
      if ((is_named(parts) && ...)) entry.subject = {write(parts)...};
    });
    if (entry.subject.empty()) continue;
    if constexpr (FactId<Answer>) {
      entry.fields.set("shape", write(answer));
    } else {
      entry.fields = write_fields(answer);
    }
    sorted.emplace(to_text(entry.subject, " "), entry);
  }
  for (auto& [text, entry] : sorted) out.push_back(std::move(entry));
}

// A field's access no longer names its property, but the proof that a shape has the field is that property's answer.
void FactWriter::name_properties_of_fields() {
  std::set<std::string_view> field_names;
  for (const auto& [key, name] : named_) {
    if (key.first == Table::Field) field_names.insert(facts_[FieldId{key.second}].name);
  }
  for (const auto& [key, property] : facts_.properties) {
    const auto [shape, name, access] = key;
    if (property.kind != PropertyFact::Kind::Field) continue;
    const bool adds_field = property.transition != ShapeId::None;
    const bool is_reached = is_named(shape) || is_named(property.transition) || is_named(property.holder);
    if (!is_reached || (!adds_field && !field_names.contains(facts_[name].text))) continue;
    write(shape);
    write(name);
  }
}

std::vector<Declaration> FactWriter::declarations() {
  std::vector<Declaration> all;
  std::map<FactKey, Declaration> declared;
  // Writing a fact may name others, which may have answers.
  for (size_t named_count = 0; named_count != named_.size();) {
    named_count = named_.size();
    name_properties_of_fields();
    for (const auto& [key, name] : named_) {
      if (name.kind != Datum::Kind::Word || !name.text.starts_with('@') || declared.contains(key)) continue;
      const Datum table = Datum::word(kTableWords[static_cast<size_t>(key.first)]);
      declared[key] = {table, {name}, fields_of(key, std::string_view(name.text).substr(1))};
    }
    all.clear();
    for (const auto& [key, declaration] : declared) all.push_back(declaration);
    visit_answers(facts_, [&](std::string_view table, const auto& answers) { declare_answers(table, answers, all); });
  }
  return all;
}

}  // namespace seafan
