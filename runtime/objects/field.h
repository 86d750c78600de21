// One named property of a shape. The shape that added it and all its descendants share the one cell, so what is
// learned of the field through any of them holds for all. Its kind and attributes are in its Dictionary entry.
#pragma once

#include "runtime/objects/shape.h"

namespace seafan {

struct ShapeField : Cell {
  static constexpr CellKind kKind = CellKind::Record;

  struct Traits {
    FieldRepresentation representation;
    FieldRepresentation replacement;  // what the field must also admit in the shape that replaces a deprecated one
    bool is_constant;
    bool is_in_object;
  };

  Ref<Watchpoint> watchpoint;
  SmiField<Traits> traits;

  // These are in the header, where an internal cell has room for them.
  bool is_deprecated() const { return flags; }
  uint32_t offset() const { return shape_id; }
};

// The narrowest representation that holds `value`.
inline FieldRepresentation representation_of(Value value) {
  if (value.is_smi()) return FieldRepresentation::Smi;
  if (value.is_number()) return FieldRepresentation::Double;
  return value.is_cell() ? FieldRepresentation::HeapObject : FieldRepresentation::Tagged;
}

// The word that a field of this representation holds for `value`. False if it cannot hold it.
[[gnu::always_inline]] inline bool encode_field(FieldRepresentation representation, Value value, Value& word) {
  word = value;
  if (representation == FieldRepresentation::Tagged) return true;
  if (representation == FieldRepresentation::Smi) return value.is_smi();
  if (representation == FieldRepresentation::HeapObject) return value.is_cell();
  if (!value.is_number()) return false;
  word = std::bit_cast<Value>(value.as_number());
  return true;
}

// The narrowest representation that holds the values of both.
constexpr FieldRepresentation generalize(FieldRepresentation a, FieldRepresentation b) {
  if (a == b) return a;
  const bool are_numbers = a <= FieldRepresentation::Double && b <= FieldRepresentation::Double;
  return are_numbers ? FieldRepresentation::Double : FieldRepresentation::Tagged;
}

}  // namespace seafan
