#include "ir/machine.h"

#include <string>
#include <vector>

#include "support/code_layout.h"

namespace seafan {
namespace {

// The words of the table of helpers.
namespace word {
constexpr Rep None = Rep::None, Tagged = Rep::Tagged, Int32 = Rep::Int32, Float64 = Rep::Float64, Bool = Rep::Bool,
              Word = Rep::Word, Runtime = Rep::State;
constexpr bool Often = false, Seldom = true;

constexpr HelperInfo row(std::string_view name, bool is_seldom, Rep result, ShortList<Rep, kMaxInputs> arguments) {
  const bool takes_runtime = arguments[0] == Runtime;
  if (takes_runtime) arguments.items[0] = Word;
  return {name, is_seldom, takes_runtime, result, arguments};
}

#define SEAFAN_LIST(...) {__VA_ARGS__}
constexpr HelperInfo kHelpers[] = {
#define HELPER(name, frequency, result, arguments) row(#name, frequency, result, SEAFAN_LIST arguments),
#include "ir/helpers.def"
};
}  // namespace word

}  // namespace

Rep rep_of(Width width) {
  switch (width) {
    case Width::Int8:
    case Width::Uint8:
    case Width::Int16:
    case Width::Uint16:
    case Width::Int32: return Rep::Int32;
    case Width::Word: return Rep::Word;
    case Width::Tagged: return Rep::Tagged;
    case Width::Float32:
    case Width::Float64: return Rep::Float64;
  }
  SEAFAN_UNREACHABLE();
}

uint32_t size_of(Width width) {
  switch (width) {
    case Width::Int8:
    case Width::Uint8: return 1;
    case Width::Int16:
    case Width::Uint16: return 2;
    case Width::Int32:
    case Width::Float32: return 4;
    case Width::Word:
    case Width::Tagged:
    case Width::Float64: return 8;
  }
  SEAFAN_UNREACHABLE();
}

std::span<const std::string_view> alias_class_names() {
  static const std::vector<std::string> kNames = [] {
    std::vector<std::string> names(1 + std::bit_width(alias::All));
    for (size_t i = 0; i < names.size(); ++i)
      names[i] = "Fields" + std::to_string(static_cast<int>(i) - alias::kFirstFieldBit);
#define SEAFAN_NAME(name) names[static_cast<size_t>(class_in(alias::name))] = #name
    SEAFAN_NAME(Shape), SEAFAN_NAME(ArrayLength), SEAFAN_NAME(ElementsPointer), SEAFAN_NAME(PropertiesPointer);
    SEAFAN_NAME(TaggedElements), SEAFAN_NAME(DoubleElements), SEAFAN_NAME(TypedData), SEAFAN_NAME(Collections);
    SEAFAN_NAME(Other);
    names[static_cast<size_t>(AliasClass::Any)] = "Any";
    return names;
  }();
  static const std::vector<std::string_view> kViews(kNames.begin(), kNames.end());
  return kViews;
}

bool has_index(Landmark landmark, int32_t index) {
  if (landmark == Landmark::AllocationRun)
    return index > 0 && index <= layout::kLargestRunCell && index % layout::kWord == 0;
  return static_cast<uint32_t>(index) <= (landmark == Landmark::CallAny ? kRegisterArguments : 0);
}

const HelperInfo& info(Helper helper) { return word::kHelpers[static_cast<size_t>(helper)]; }

std::optional<Helper> find_helper(std::string_view name) {
  for (const HelperInfo& row : word::kHelpers) {
    if (row.name == name) return static_cast<Helper>(&row - word::kHelpers);
  }
  return std::nullopt;
}

Convention convention_of(const Graph& graph) {
  if (graph.osr_offset) return Convention::Loop;
  return takes_registers(graph.facts[graph.function]) ? Convention::Registers : Convention::Entry;
}

}  // namespace seafan
