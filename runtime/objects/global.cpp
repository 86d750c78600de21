// The cells of global variables.
#include "runtime/objects/global.h"

#include "runtime/objects/named_properties.h"
#include "runtime/objects/tables.h"

namespace seafan {
namespace {

using State = PropertyCell::State;

State first_state(Value value) { return value.is_hole() || value.is_undefined() ? State::Unset : State::Constant; }

PropertyCell* find_cell(Dictionary* cells, PropertyKey name) {
  const Dictionary::Entry* entry = cells->find(name);
  return entry ? entry->value->as<PropertyCell>() : nullptr;
}

Dictionary* lexicals(Runtime& rt) { return static_cast<Dictionary*>(rt.state<ObjectTables>().global_lexicals); }

}  // namespace

PropertyCell* PropertyCell::make(Runtime& rt, Value value, Attributes attributes) {
  static_assert(offsetof(PropertyCell, value_) == layout::kPropertyCellValue);
  auto* cell = rt.heap.allocate<PropertyCell>(kKind);
  cell->value_.init(value);
  cell->state_.value = {first_state(value), attributes};
  return cell;
}

void PropertyCell::widen_for(Runtime& rt, Value next) {
  State& state = state_.value.state;
  if (state == State::Unset) {
    state = first_state(next);
  } else if (value().is_number() && next.is_number()) {
    state = state == State::Constant && value().is_smi() && next.is_smi() ? State::Smi : State::Number;
  } else {
    state = State::Mutable;
  }
  revoke_watchpoint(rt, watchpoint_, "a global variable changed");
}

void PropertyCell::retire(Runtime& rt) {
  value_.init(Value::hole());
  state_.value.state = State::Mutable;
  revoke_watchpoint(rt, watchpoint_, "a global variable was deleted, reconfigured or shadowed");
}

Watchpoint* PropertyCell::watchpoint(Runtime& rt) { return ensure_watchpoint(rt, this, watchpoint_); }

PropertyCell* find_global_lexical(Runtime& rt, PropertyKey name) { return find_cell(lexicals(rt), name); }

PropertyCell* find_global_property(Runtime& rt, PropertyKey name) {
  return find_cell(named_dictionary(rt.global_object), name);
}

PropertyCell* declare_global_lexical(Runtime& rt, PropertyKey name, Attributes attributes) {
  // Code that found the property's cell must look again.
  if (const OwnProperty shadowed = find_own(rt, rt.global_object, name)) {
    reconfigure_named(rt, rt.global_object, name,
                      {read_own(rt, rt.global_object, name, shadowed), shadowed.kind, shadowed.attributes});
  }
  PropertyCell* cell = PropertyCell::make(rt, Value::hole(), attributes);
  rt.state<ObjectTables>().global_lexicals = lexicals(rt)->add(rt, name, cell);
  return cell;
}

}  // namespace seafan
