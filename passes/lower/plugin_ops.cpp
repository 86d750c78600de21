#include "passes/lower/plugin_ops.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <mutex>
#include <stdexcept>

namespace seafan {
namespace {

std::array<OpLowering, kMaxPluginOpCount> lowerings;

OpLowering& lowering_slot(Op op) { return lowerings[static_cast<size_t>(op) - kBuiltInOpCount]; }

bool is_value(Rep rep) {
  return rep == Rep::Tagged || rep == Rep::Int32 || rep == Rep::Float64 || rep == Rep::Bool || rep == Rep::Word;
}

// The proofs of the other needs read the parameters and inputs of particular ops.
bool stands_alone(Need need) {
  using enum Need;
  constexpr Need kNeeds[] = {Smi, Number, String, List, FastObject, Map, Collection};
  return std::ranges::count(kNeeds, need) > 0;
}

// Empty if there is none.
std::string_view fault_of(const OpDefinition& op) {
  const auto is_letter_or_digit = [](unsigned char letter) { return std::isalnum(letter) != 0; };
  if (op.name.empty() || op.name[0] < 'A' || op.name[0] > 'Z' || !std::ranges::all_of(op.name, is_letter_or_digit))
    return "needs a name of letters and digits that starts with a capital";
  if (!op.lower) return "has no lowering";
  if (op.inputs.size() > kMaxInputs || op.parameters.size() > kMaxParameters)
    return "has more than 6 inputs or 4 parameters";
  if (!std::ranges::all_of(op.inputs, is_value) || (op.result != Rep::None && !is_value(op.result)))
    return "has an input or a result that is not Tagged, Int32, Float64, Bool or Word";
  for (size_t i = 0; i < op.needs.size(); ++i) {
    if (i >= op.inputs.size() ||
        (op.needs[i] != Need::Nothing && (op.inputs[i] != Rep::Tagged || !stands_alone(op.needs[i]))))
      return "may need only Smi, Number, String, List, FastObject, Map or Collection, of a Tagged input";
  }
  if (op.reads == alias::OfParameter || op.writes == alias::OfParameter) return "must name its alias classes";
  const bool only_gives = op.result != Rep::None && !op.writes && !op.is_check;
  switch (op.placement) {
    case Placement::Pure: return only_gives && !op.reads ? "" : "is Pure, so it must give a result and do nothing else";
    case Placement::Read:
      return only_gives && op.reads ? "" : "is a Read, so it must read, give a result and do nothing else";
    case Placement::Fixed: return "";
    default: return "must be Pure, Fixed or Read";
  }
}

template <class T, int capacity>
void fill(ShortList<T, capacity>& list, const std::vector<T>& items, size_t size) {
  std::ranges::copy(items, list.items.begin());
  list.size = size;
}

OpInfo row_of(const OpDefinition& op) {
  OpInfo row{.name = op.name,
             .level = Level::Typed,
             .placement = op.placement,
             .result = op.result,
             .reads = op.reads,
             .writes = op.writes,
             .exits = op.is_check ? Exits::Eager : Exits::None,
             .meaning = op.meaning};
  fill(row.inputs, op.inputs, op.inputs.size());
  fill(row.needs, op.needs, op.inputs.size());
  fill(row.parameter_names, op.parameters, op.parameters.size());
  return row;
}

}  // namespace

Op define_op(const OpDefinition& definition) {
  const auto refuse = [&](std::string_view fault) {
    throw std::invalid_argument(fmt::format("the op '{}' {}", definition.name, fault));
  };
  if (const std::string_view fault = fault_of(definition); !fault.empty()) refuse(fault);
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  // Every engine of the process registers the plugin again.
  const std::span<const std::string_view> names = op_names();
  if (const auto same = std::ranges::find(names, definition.name); same != names.end()) {
    const auto known = static_cast<Op>(same - names.begin());
    if (is_built_in(known) || lowering_slot(known) != definition.lower) refuse("has the name of another");
    return known;
  }
  const std::optional<Op> added = add_op(row_of(definition));
  if (!added) refuse(fmt::format("is one too many: plugins may add {}", kMaxPluginOpCount));
  lowering_slot(*added) = definition.lower;
  return *added;
}

OpLowering lowering_of(Op plugin_op) { return lowering_slot(plugin_op); }

}  // namespace seafan
