// Global variables. Each lives in a cell that knows how it has changed.
#pragma once

#include "runtime/objects/object.h"

namespace seafan {

class PropertyCell : public Cell {
 public:
  static constexpr CellKind kKind = CellKind::PropertyCell;

  // It only moves down this list, though it may skip a step.
  enum class State : uint8_t {
    Unset,     // the hole, or the undefined of a declaration
    Constant,  // set once
    Smi,
    Number,
    Mutable,
  };

  static PropertyCell* make(Runtime& rt, Value value, Attributes attributes);

  // The hole: a `let` or `const` before its declaration has run, or a retired cell. When a global is deleted,
  // reconfigured or shadowed by a later `let`, its cell is retired and a new one takes over.
  Value value() const { return value_; }
  State state() const { return state_.value.state; }
  Attributes attributes() const { return state_.value.attributes; }
  // Then value() is an AccessorPair.
  bool is_accessor() const { return value().is<AccessorPair>(); }

  // Whether storing `value` leaves the state as it is.
  bool admits(Value value) const {
    return state() == State::Mutable || (state() == State::Smi && value.is_smi()) ||
           (state() == State::Number && value.is_number()) || value == value_.get();
  }
  void store(Runtime& rt, Value value) {
    if (!admits(value)) [[unlikely]]
      widen_for(rt, value);
    value_.set(this, value);
  }
  void retire(Runtime& rt);
  // Holds until the state changes or the cell is retired.
  Watchpoint* watchpoint(Runtime& rt);

 private:
  struct Details {
    State state;
    Attributes attributes;
  };

  void widen_for(Runtime& rt, Value value);

  Slot value_;
  SmiField<Details> state_;
  Ref<Watchpoint> watchpoint_;
};

// The cell of a top-level `let`, `const` or `class`, or null.
PropertyCell* find_global_lexical(Runtime& rt, PropertyKey name);
// Makes one that holds the hole. A constant is not kWritable.
PropertyCell* declare_global_lexical(Runtime& rt, PropertyKey name, Attributes attributes);
// The cell of an own named property of the global object, or null.
PropertyCell* find_global_property(Runtime& rt, PropertyKey name);

}  // namespace seafan
