// Keeps a watchpoint's dependents, and tells them when it is revoked.
#include "runtime/objects/watchpoint.h"

#include "runtime/runtime.h"
#include "runtime/tiering.h"

namespace seafan {

Watchpoint* Watchpoint::make(Runtime& rt) { return rt.heap.allocate<Watchpoint>(kKind); }

// Leaves out the dependents that have died or were revoked.
void Watchpoint::make_room(Runtime& rt) {
  const auto is_needed = [this](uint32_t index) {
    const Cell* dependent = dependents_->get(index).as_weak<Cell>();
    return dependent && (!dependent->is<Watchpoint>() || static_cast<const Watchpoint*>(dependent)->holds());
  };
  uint32_t needed = 0;
  for (uint32_t i = 0; i < dependent_count_.value; ++i) needed += is_needed(i);
  FixedArray* larger = FixedArray::make(rt, 2 * needed + 2);
  uint32_t count = 0;
  for (uint32_t i = 0; i < dependent_count_.value; ++i) {
    if (is_needed(i)) larger->slots()[count++].init(dependents_->get(i));
  }
  dependents_.set(this, larger);
  dependent_count_.value = count;
}

void Watchpoint::add_dependent(Runtime& rt, Cell* code) {
  if (!dependents_ || dependent_count_.value == dependents_->length()) make_room(rt);
  dependents_->set(dependent_count_.value++, Value::weak(code));
}

void Watchpoint::revoke(Runtime& rt, const char* reason) {
  // Prototype chains, and so chains of watchpoints, can be too long to recurse along.
  std::vector<Watchpoint*> pending;
  for (Watchpoint* next = this;; pending.pop_back()) {
    next->flags = 1;
    for (uint32_t i = 0; i < next->dependent_count_.value; ++i) {
      Cell* dependent = next->dependents_->get(i).as_weak<Cell>();
      if (dependent && dependent->is<Watchpoint>()) {
        pending.push_back(static_cast<Watchpoint*>(dependent));
      } else if (dependent && rt.tiering) {
        rt.tiering->invalidate(dependent, reason);
      }
    }
    next->dependents_.init(nullptr);
    next->dependent_count_.value = 0;
    if (pending.empty()) return;
    next = pending.back();
  }
}

Watchpoint* ensure_watchpoint(Runtime& rt, Cell* host, Ref<Watchpoint>& field) {
  if (!field) field.set(host, Watchpoint::make(rt));
  return field.get();
}

void revoke_watchpoint(Runtime& rt, Ref<Watchpoint>& field, const char* reason) {
  if (!field) return;
  field->revoke(rt, reason);
  field.init(nullptr);
}

}  // namespace seafan
