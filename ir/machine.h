// The vocabulary of the machine level: widths, landmarks, helpers and calling conventions. docs/machine-level.md is the
// guide.
#pragma once

#include <bit>
#include <optional>
#include <span>
#include <string_view>

#include "ir/schedule.h"

namespace seafan {

// How memory holds an item.
enum class Width : uint8_t { Int8, Uint8, Int16, Uint16, Int32, Word, Tagged, Float32, Float64 };

Rep rep_of(Width width);
uint32_t size_of(Width width);

// One bit of an AliasSet, counted from 1.
enum class AliasClass : uint8_t { Any };

constexpr AliasClass class_in(AliasSet single) { return static_cast<AliasClass>(std::bit_width(single)); }
constexpr AliasSet set_of(AliasClass one) {
  return one == AliasClass::Any ? alias::All : AliasSet{1} << (static_cast<int>(one) - 1);
}
std::span<const std::string_view> alias_class_names();

enum class Landmark : uint8_t {
  Runtime,
  Region,  // where the shape with number 0 would be
  PendingException,
  StackLimit,
  AllocationRun,  // for cells of `index` bytes
  OneCharacterStrings,
  MegamorphicCache,
  CallAny,     // the stub that calls any value with `index` arguments
  ValidMask,   // of the running code: all ones until it is invalidated
  HeatBudget,  // of the running code
  ChecksUntilForcedExit,
};

// Whether Address takes that index with the landmark.
bool has_index(Landmark landmark, int32_t index);

enum class Helper : uint8_t {
#define HELPER(name, ...) name,
#include "ir/helpers.def"
};

struct HelperInfo {
  std::string_view name;
  bool is_seldom;
  bool takes_runtime;
  Rep result;
  ShortList<Rep, kMaxInputs> arguments;
};

const HelperInfo& info(Helper helper);
std::optional<Helper> find_helper(std::string_view name);

// How code is entered.
enum class Convention : uint8_t {
  Registers,  // by CallRegisters. The caller pads the arguments with undefined, and keeps nothing in a register
  Entry,      // by CallEntry, as the interpreter and builtins are
  Loop,       // by on-stack replacement, with the address of the frame's registers
};

inline constexpr size_t kRegisterArguments = 6;

inline bool takes_registers(const FunctionFact& function) {
  return !function.reads_arguments && function.parameter_count <= kRegisterArguments;
}
Convention convention_of(const Graph& graph);

// What lowering may know of a graph that is about to be run, and not of one that a pipeline lowers.
class Target {
 public:
  virtual uint64_t bits_of(ConstantId constant) const = 0;
  virtual uint64_t address_of(Landmark landmark, int32_t index = 0) const = 0;
  virtual uint64_t address_of(ShapeId shape) const = 0;
  virtual uint32_t number_of(ShapeId shape) const = 0;
  virtual uint64_t cell_of(FunctionId function) const = 0;
  // Storing what has already survived a collection needs no write barrier.
  virtual bool is_young(ConstantId constant) const = 0;
  virtual bool is_young(ShapeId shape) const = 0;
  // Of a LoadImmutable of a raw word from a constant, such as a typed array's data.
  virtual std::optional<uint64_t> known_word(Node load) const = 0;

  // Empty, or by node id: null, or a counter that goes up just before the node runs.
  std::span<uint64_t* const> counters;
  bool reports_operands = false;
  bool forces_exits = false;  // for --stress-deopt

 protected:
  ~Target() = default;
};

// Leaves only machine ops, generic ops, and boxes that frame states hold. Back ends are given passes/lower's.
// It tells where it has put the floating nodes, unless they need a Schedule of their own.
using Lowerer = std::optional<std::vector<Anchored>> (*)(Graph& graph, const Target& target);

}  // namespace seafan
