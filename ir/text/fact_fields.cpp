#include "ir/text/fact_fields.h"

#include <algorithm>

namespace seafan {

std::vector<std::string_view> split_fields(std::string_view list) {
  std::vector<std::string_view> names;
  while (!list.empty()) {
    names.push_back(list.substr(0, list.find(", ")));
    list.remove_prefix(std::min(list.size(), names.back().size() + 2));
  }
  return names;
}

ConstantFact implied_by(const ConstantFact& given, std::string_view name) {
  const bool is_closure = given.function != FunctionId::None;
  return {.type = is_closure ? TypeMask::Callable : TypeMask::OtherObject, .text = std::string(name)};
}

ShapeFact implied_by(const ShapeFact& given, std::string_view name) {
  return {.description = std::string(name),
          .size = static_cast<uint32_t>(given.kind == CellKind::Array ? layout::kArraySize : layout::kObjectSize)};
}

FunctionFact implied_by(const FunctionFact&, std::string_view name) { return {.name = std::string(name)}; }

Field implied_by(const Field&, std::string_view name) { return {.name = std::string(name)}; }

Site implied_by(const Site& given, std::string_view) {
  const bool has_seen = !given.shapes.empty() || given.value != ConstantId::None || given.callee != FunctionId::None;
  return {.state = has_seen ? Site::State::Specific : Site::State::Megamorphic};
}

}  // namespace seafan
