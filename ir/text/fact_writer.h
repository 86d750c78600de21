// Turns facts into Datums, and keeps track of the facts that those name in turn.
#pragma once

#include <set>

#include "ir/text/fact_fields.h"
#include "ir/text/names.h"

namespace seafan {

class FactWriter {
 public:
  explicit FactWriter(const Facts& facts, const TextNames* given = nullptr);

  template <class T>
  Datum write(const T& value);
  // Only the fields that `name` and the other fields do not imply.
  template <class Fact>
  Datum write_fields(Fact fact, std::string_view name = {});
  Datum write_parameter(ParameterKind kind, Parameter parameter);

  // Of all that has been named so far, the answers about it, and what those name.
  std::vector<Declaration> declarations();

 private:
  Datum name(FactKey key);
  std::string choose_name(FactKey key);
  std::optional<Datum> literal(ConstantId id);
  void name_properties_of_fields();
  Datum fields_of(FactKey key, std::string_view name);
  template <class Part>
  bool is_named(const Part& part) const;
  template <class Key, class Answer>
  void declare_answers(std::string_view table, const std::map<Key, Answer>& answers, std::vector<Declaration>& out);

  const Facts& facts_;
  const TextNames* given_;
  std::map<FactKey, Datum> named_;
  std::set<std::pair<Table, std::string>> taken_;
  std::set<std::string> literal_strings_;
};

template <class T>
Datum FactWriter::write(const T& value) {
  if constexpr (FactId<T>) {
    return name({table_of(value), static_cast<int32_t>(value)});
  } else if constexpr (std::is_same_v<T, bool>) {
    return Datum::word(value ? "true" : "false");
  } else if constexpr (std::is_integral_v<T>) {
    return Datum::word(std::to_string(value));
  } else if constexpr (std::is_same_v<T, double>) {
    return write_double(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return Datum::string(value);
  } else if constexpr (std::is_same_v<T, TypeMask>) {
    return write_bits(static_cast<uint32_t>(value), BitSet::Types);
  } else if constexpr (std::is_same_v<T, OperandHints>) {
    return write_bits(value.bits, BitSet::Hints);
  } else if constexpr (std::is_same_v<T, Reasons>) {
    return write_bits(value.bits, BitSet::Reasons);
  } else if constexpr (std::is_same_v<T, Position>) {
    return Datum::word(write_position(value));
  } else if constexpr (std::is_enum_v<T>) {
    return Datum::word(name_of(value));
  } else if constexpr (is_a<T, std::shared_ptr>) {
    return Datum::word("none");  // a program's source is no part of the text
  } else if constexpr (is_a<T, std::optional>) {
    return value ? write(*value) : Datum::word("none");
  } else if constexpr (is_a<T, std::vector>) {
    Datum list{Datum::Kind::List};
    for (const auto& item : value) list.items.push_back(write(item));
    return list;
  } else if constexpr (is_a<T, std::map>) {
    Datum record = Datum::record();
    for (const auto& [key, item] : value) record.set(write(key).text, write(item));
    return record;
  } else {
    return write_fields(value);
  }
}

template <class Fact>
Datum FactWriter::write_fields(Fact fact, std::string_view name) {
  const auto write_all = [&](Fact& whole) {
    Datum record = Datum::record();
    visit_fields(whole, [&](const auto& names, const auto&... fields) {
      (record.set(names[record.items.size()], write(fields)), ...);
    });
    return record;
  };
  Fact implied = implied_by(fact, name);
  const Datum usual = write_all(implied);
  Datum record = write_all(fact);
  std::erase_if(record.items, [&](const Datum& field) { return field == *usual.find(field.key); });
  return record;
}

}  // namespace seafan
