// Turns Datums into facts. Whatever is malformed, or names what was never declared, throws an InputError.
#pragma once

#include <limits>

#include "ir/text/fact_fields.h"
#include "ir/text/names.h"

namespace seafan {

class FactReader {
 public:
  FactReader(Facts& facts, TextNames& names) : facts(facts), names_(names) {}

  Facts& facts;

  // They may name one another in any order.
  void declare(std::span<const Declaration> declarations);

  template <class T>
  void read(const Datum& datum, T& value);
  template <class T>
  T read(const Datum& datum) {
    T value{};
    read(datum, value);
    return value;
  }
  template <class Fact>
  Fact read_fields(const Datum& record, std::string_view name = {});
  // Rejects `none`.
  template <FactId Id>
  Id require(const Datum& datum) {
    if (datum.is_word("none")) reject(datum, "expected a {}", kTableWords[static_cast<size_t>(table_of(Id{}))]);
    return read<Id>(datum);
  }
  Parameter read_parameter(ParameterKind kind, const Datum& datum);

 private:
  int32_t look_up(Table table, const Datum& datum);
  std::optional<ConstantId> literal(const Datum& datum);
  std::optional<int32_t> imply(Table table, const std::string& name);
  void bind(Table table, const std::string& name, int32_t id);
  int32_t reserve(Table table, const Datum& fields, std::string_view name);
  void fill(FactKey key, const Datum& fields, std::string_view name);
  template <class Key, class Answer>
  void declare_answer(const Declaration& declaration, std::map<Key, Answer>& answers);

  TextNames& names_;
  std::map<std::pair<Table, std::string>, int32_t> ids_;
  std::map<std::string, ConstantId> strings_;
};

// Rejects anything but a record whose keys are among `names`, each at most once.
void check_keys(const Datum& record, std::span<const std::string_view> names);

// What is wrong with a fact that no runtime could have given, and that a pass would trip over; else null.
template <class Fact>
const char* contradiction(const Fact&) {
  return nullptr;
}
const char* contradiction(const ConstantFact& fact);
const char* contradiction(const ShapeFact& fact);
const char* contradiction(const FunctionFact& fact);
const char* contradiction(const Field& field);
const char* contradiction(const PropertyFact& fact);
const char* contradiction(const Site& site);

template <class T>
void FactReader::read(const Datum& datum, T& value) {
  if constexpr (FactId<T>) {
    value = static_cast<T>(look_up(table_of(value), datum));
  } else if constexpr (std::is_same_v<T, bool>) {
    constexpr std::string_view kTruths[] = {"false", "true"};
    value = read_name(datum, kTruths, "truth value");
  } else if constexpr (std::is_integral_v<T>) {
    using Limits = std::numeric_limits<std::conditional_t<sizeof(T) == sizeof(int64_t), int64_t, T>>;
    value = static_cast<T>(read_integer(datum, Limits::min(), Limits::max()));
  } else if constexpr (std::is_same_v<T, double>) {
    value = read_double(datum);
  } else if constexpr (std::is_same_v<T, std::string>) {
    if (!datum.is_scalar()) reject(datum, "expected a string");
    value = datum.text;
  } else if constexpr (std::is_same_v<T, TypeMask>) {
    value = static_cast<TypeMask>(read_bits(datum, BitSet::Types));
  } else if constexpr (std::is_same_v<T, OperandHints>) {
    value.bits = read_bits(datum, BitSet::Hints);
  } else if constexpr (std::is_same_v<T, Reasons>) {
    value.bits = read_bits(datum, BitSet::Reasons);
  } else if constexpr (std::is_same_v<T, Position>) {
    value = read_position(datum);
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(read_name(datum, enumerators<T>(), datum.key.empty() ? "name" : datum.key));
  } else if constexpr (is_a<T, std::shared_ptr>) {
    reject(datum, "'{}' cannot be given", datum.key);
  } else if constexpr (is_a<T, std::optional>) {
    value = datum.is_word("none") ? T() : read<typename T::value_type>(datum);
  } else if constexpr (is_a<T, std::vector>) {
    value.clear();
    for (const Datum& item : datum.elements()) {
      if (item.is_word("none")) reject(item, "a list cannot hold 'none'");
      value.push_back(read<typename T::value_type>(item));
    }
  } else if constexpr (is_a<T, std::map>) {
    if (datum.kind != Datum::Kind::Record) reject(datum, "expected a record in braces");
    for (const Datum& item : datum.items) {
      read(item, value[read<typename T::key_type>({.text = item.key, .offset = item.offset})]);
    }
  } else {
    value = read_fields<T>(datum);
  }
}

template <class Fact>
Fact FactReader::read_fields(const Datum& record, std::string_view name) {
  const auto read_over = [&](Fact fact) {
    visit_fields(fact, [&](const auto& names, auto&... fields) {
      check_keys(record, names);
      auto key = names.begin();
      const auto read_next = [&](auto& field) {
        if (const Datum* given = record.find(*key++)) read(*given, field);
      };
      (read_next(fields), ...);
    });
    return fact;
  };
  Fact fact = read_over(implied_by(read_over({}), name));
  if (const char* fault = contradiction(fact)) reject(record, "{}", fault);
  return fact;
}

}  // namespace seafan
