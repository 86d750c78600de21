// The op table as data.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace seafan {

enum class Op : uint16_t {
#define OP(name, ...) name,
#include "ir/ops.def"
};

enum class DeoptReason : uint8_t {
#define REASON(name, words) name,
#include "ir/deopt_reasons.def"
};

enum class Need : uint8_t {
  Nothing,
#define NEED(name, ...) name,
#include "ir/needs.def"
};

enum class ParameterName : uint8_t {
#define PARAMETER(name, ...) name,
#include "ir/parameters.def"
};

// ir/machine.h has these.
enum class Landmark : uint8_t;
enum class Width : uint8_t;
enum class AliasClass : uint8_t;
enum class Helper : uint8_t;

enum class Level : uint8_t { Generic, Typed, Machine };
enum class Placement : uint8_t { Pure, Phi, Head, Fixed, Read, Tail };
enum class Exits : uint8_t { None, State, Eager, Throws, Call, Generic };
enum class Likelihood : uint8_t { Unknown, Likely, Unlikely };

constexpr Likelihood opposite(Likelihood likelihood) {
  if (likelihood == Likelihood::Unknown) return likelihood;
  return likelihood == Likelihood::Likely ? Likelihood::Unlikely : Likelihood::Likely;
}

// How a value is held. Word is an address, or any 64 bits. The last four occur only in the table.
enum class Rep : uint8_t { None, Tagged, Int32, Float64, Bool, Word, State, Any, Rest, OfParameter, OfInput };

// What a parameter's 64 bits mean. Lists, fields, sites and text are indices into tables of the Facts.
enum class ParameterKind : uint8_t {
  Int,
  Float,
  Text,
  Ints,
  Constant,
  Shape,
  Shapes,
  Function,
  Field,
  Site,
  Elements,
  Kind,
  Mask,
  Hints,
  Reason,
  Resumption,
  Register,
  Registers,
  Rep,
  Likelihood,
  Bits,
  Landmark,
  Width,
  Alias,
  Helper,
};

// A set of alias classes: memory that one class names is never reached through another.
using AliasSet = uint64_t;

namespace alias {
inline constexpr AliasSet None = 0;
inline constexpr AliasSet Shape = 1 << 0;
inline constexpr AliasSet ArrayLength = 1 << 1;
inline constexpr AliasSet ElementsPointer = 1 << 2;
inline constexpr AliasSet PropertiesPointer = 1 << 3;
inline constexpr AliasSet TaggedElements = 1 << 4;  // Smi elements too, since a store can widen them in place
inline constexpr AliasSet DoubleElements = 1 << 5;
inline constexpr AliasSet TypedData = 1 << 6;
inline constexpr AliasSet Collections = 1 << 7;
inline constexpr AliasSet Other = 1 << 8;
// Properties, context slots and globals share the bits from here up: see alias_class.
inline constexpr int kFirstFieldBit = 9;
inline constexpr AliasSet Elements = Shape | ElementsPointer | TaggedElements | DoubleElements;
inline constexpr AliasSet ShapeAndStore = Shape | ElementsPointer;
inline constexpr AliasSet All = ~AliasSet{0};
inline constexpr AliasSet OfParameter = All - 1;
}  // namespace alias

inline constexpr int kMaxInputs = 6;
inline constexpr int kMaxParameters = 4;

template <class T, int capacity>
struct ShortList {
  template <class... Items>
  constexpr ShortList(Items... given) : items{given...}, size(sizeof...(Items)) {}

  constexpr T operator[](size_t index) const { return items[index]; }
  constexpr const T* begin() const { return items.data(); }
  constexpr const T* end() const { return items.data() + size; }

  std::array<T, capacity> items;
  uint8_t size;
};

struct OpInfo {
  std::string_view name;
  Level level;
  Placement placement;
  Rep result;
  ShortList<Rep, kMaxInputs> inputs;
  ShortList<Need, kMaxInputs> needs;  // one for each of those
  ShortList<ParameterKind, kMaxParameters> parameters;
  ShortList<ParameterName, kMaxParameters> parameter_names;
  AliasSet reads;
  AliasSet writes;
  Exits exits;
  std::string_view meaning;

  constexpr bool is_variadic() const { return inputs.size && inputs[inputs.size - 1] == Rep::Rest; }
  constexpr size_t min_value_count() const { return is_variadic() ? inputs.size - 2 : inputs.size; }
  constexpr Rep input_rep(size_t index) const { return inputs[index < min_value_count() ? index : min_value_count()]; }
  constexpr size_t state_count() const { return exits == Exits::None ? 0 : exits == Exits::Generic ? 2 : 1; }
  constexpr bool can_throw() const { return exits == Exits::Throws || exits == Exits::Call || exits == Exits::Generic; }
  constexpr bool can_exit() const { return exits == Exits::Eager || can_throw(); }
  // It may deoptimize, and otherwise goes on.
  constexpr bool is_check() const { return exits == Exits::Eager && placement != Placement::Tail; }
  // The count of parameters if it has none of that name.
  constexpr size_t index_of(ParameterName wanted) const {
    size_t index = 0;
    while (index < parameter_names.size && parameter_names[index] != wanted) ++index;
    return index;
  }
  constexpr bool has(ParameterName wanted) const { return index_of(wanted) < parameter_names.size; }
};

inline constexpr size_t kBuiltInOpCount = 0
#define OP(...) +1  // NOLINT(bugprone-macro-parentheses)
#include "ir/ops.def"
    ;
inline constexpr size_t kMaxPluginOpCount = 64;
// Every Op is below this, so it is the size of any table by op.
inline constexpr size_t kOpCount = kBuiltInOpCount + kMaxPluginOpCount;

// Only add_op writes it.
extern std::array<OpInfo, kOpCount> op_rows;

inline const OpInfo& info(Op op) { return op_rows[static_cast<size_t>(op)]; }
constexpr bool is_built_in(Op op) { return static_cast<size_t>(op) < kBuiltInOpCount; }
// The built-in rows, then those that plugins have added.
std::span<const OpInfo> all_ops();
std::span<const std::string_view> op_names();
// For the rest of the process, and from one thread at a time. Fills in `parameters`. Empty if the table is full.
std::optional<Op> add_op(OpInfo row);

std::string_view describe(DeoptReason reason);
std::string_view describe(Need need);

}  // namespace seafan
