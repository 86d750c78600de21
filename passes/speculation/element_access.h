// The steps of reading and writing fast elements, for keyed accesses and for array builtins.
#pragma once

#include "passes/speculation/speculation.h"

namespace seafan {

// Shapes whose elements one piece of code can reach: all arrays or none, and all doubles or none.
struct ElementGroup {
  std::vector<ShapeId> shapes;
  ElementsKind kind;  // the most general of theirs
  CellKind holder;    // Array, TypedArray, String, or Object for all other objects
};

// Empty if a shape has elements that only the runtime can reach.
std::vector<ElementGroup> group_by_elements(const Facts& facts, std::span<const ShapeId> shapes);
std::vector<std::vector<ShapeId>> shapes_of(const std::vector<ElementGroup>& groups);

// Whether a missing element reads as undefined, and can be stored without a look at the prototypes.
bool inherits_no_elements(const Facts& facts, std::span<const ShapeId> shapes);
void assume_no_inherited_elements(Editor& edit, std::span<const ShapeId> shapes);

// Brings the receivers of a store to one storage that can hold the value.
class StorePreparation {
 public:
  StorePreparation(Facts& facts, Node store, std::span<const ShapeId> shapes, Node value, bool may_grow);

  // Empty if the store has to stay generic.
  const std::vector<ElementGroup>& groups() const { return groups_; }
  void widen_elements(Builder& build, Node receiver) const;

 private:
  std::map<ShapeId, std::vector<ShapeId>> sources_by_target_;
  std::vector<ElementGroup> groups_;
};

// What a store of that fast kind takes for the value.
Node checked_for_elements(Builder& build, Node value, ElementsKind kind);
Node array_length(Builder& build, Node array);
// The tagged value of an element. A hole becomes undefined, or else deoptimizes.
Node load_element(Builder& build, Node elements, Node index, ElementsKind kind, bool allows_hole);

}  // namespace seafan
