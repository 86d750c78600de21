// A FactSource that answers no question, for files whose facts are all in the tables beforehand.
#pragma once

#include "ir/facts.h"

namespace seafan {

class SilentSource : public FactSource {
 public:
  std::optional<PropertyFact> property(ShapeId, ConstantId, Access) override { return {}; }
  std::optional<GlobalFact> global(ConstantId) override { return {}; }
  std::optional<KnownValue> word(ConstantId, int32_t) override { return {}; }
  std::optional<ConstructorFact> constructor(ConstantId) override { return {}; }
  std::optional<KnownValue> root(std::string_view) override { return {}; }
  std::optional<ShapeId> root_shape(std::string_view) override { return {}; }
  std::optional<ShapeId> elements_transition(ShapeId, ElementsKind) override { return {}; }
};

}  // namespace seafan
