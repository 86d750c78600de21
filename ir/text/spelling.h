// How enumerators, sets of bits, numbers, registers and positions are written, and read back.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ir/graph.h"
#include "ir/text/datum.h"

namespace seafan {

// The compiler spells the enumerator in this function's name, so no list of names can fall behind its enum.
template <auto value>
constexpr std::string_view enumerator_name() {
  const std::string_view function = __PRETTY_FUNCTION__;  // "... [value = seafan::Rep::Int32]"
  if (function.find("= (") != std::string_view::npos) return {};
  const size_t begin = function.rfind(':') + 1;
  return function.substr(begin, function.size() - begin - 1);
}

template <class Enum, int index = 0>
void collect_enumerators(std::vector<std::string_view>& names) {
  if constexpr (constexpr std::string_view name = enumerator_name<static_cast<Enum>(index)>(); !name.empty()) {
    names.push_back(name);
    collect_enumerators<Enum, index + 1>(names);
  }
}

// Of an enum that counts from 0.
template <class Enum>
std::span<const std::string_view> enumerators() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> collected;
    collect_enumerators<Enum>(collected);
    return collected;
  }();
  return names;
}

template <class Enum>
std::string_view name_of(Enum value) {
  return enumerators<Enum>()[static_cast<size_t>(value)];
}

// Empty unless the kind is an enum.
std::span<const std::string_view> enumerators(ParameterKind kind);
// The index of a name; `what` names the thing in an error.
size_t read_name(const Datum& datum, std::span<const std::string_view> names, std::string_view what = "name");

enum class BitSet : uint8_t { Types, Hints, Reasons };

Datum write_bits(uint32_t bits, BitSet set);
uint32_t read_bits(const Datum& datum, BitSet set);

Datum write_double(double number);
std::optional<double> parse_double(std::string_view text);
double read_double(const Datum& datum);
int64_t read_integer(const Datum& datum, int64_t min, int64_t max);
// An integer, or 0x and its bits.
uint64_t read_word(const Datum& datum);

bool is_name_letter(char letter);
// An @ and then letters, digits, _, $ or dots.
bool is_fact_name(std::string_view text);

// a0, r0, this, context, closure, new_target or acc.
std::string write_register(int32_t reg);
std::optional<int32_t> parse_register(std::string_view text);

// !BYTECODE:SOURCE, or !iINLINING:BYTECODE:SOURCE.
std::string write_position(const Position& position);
Position read_position(const Datum& datum);

// What a parameter is if the text leaves it out. Empty if it is required, or depends on more than the op.
std::optional<Parameter> default_parameter(Op op, size_t index);
// For a node's first or second frame state: the key that it is written under, and how it resumes if it is left out.
std::string_view state_key(Node user, size_t index);
Resumption default_resumption(Node user, size_t index);

}  // namespace seafan
