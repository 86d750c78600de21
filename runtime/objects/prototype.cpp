// Prototype mode, the watchpoints of prototype chains, and the protectors.
#include "runtime/objects/prototype.h"

#include "runtime/objects/array.h"
#include "runtime/objects/dictionary.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/tables.h"

namespace seafan {
namespace {

// A prototype that keeps losing properties would be rebuilt at every look-up.
constexpr uint32_t kMaxTimesMadeFast = 32;

void revoke(Runtime& rt, Protector protector, const char* reason) {
  if (rt.state<ObjectTables>().are_protectors_armed) rt.protector(protector)->revoke(rt, reason);
}

bool is_inherited_by_arrays(Runtime& rt, const JSObject* object) {
  return object == rt.prototype(Builtin::Array) || object == rt.prototype(Builtin::Object);
}

bool is_inherited_by_array_iterators(Runtime& rt, const JSObject* object) {
  return object == rt.prototype(Builtin::ArrayIterator) || object == rt.prototype(Builtin::Iterator) ||
         object == rt.prototype(Builtin::Object);
}

Watchpoint* valid_chain(const JSObject* prototype) {
  Watchpoint* chain = prototype->shape()->prototype_info()->chain.get_or_null();
  return chain && chain->holds() ? chain : nullptr;
}

}  // namespace

PrototypeInfo* ensure_prototype_info(Runtime& rt, JSObject* prototype_or_null) {
  if (!prototype_or_null) {
    Cell*& info = rt.state<ObjectTables>().null_prototype_info;
    if (!info) info = rt.heap.allocate<PrototypeInfo>(PrototypeInfo::kKind);
    return static_cast<PrototypeInfo*>(info);
  }
  JSObject* object = prototype_or_null;
  if (PrototypeInfo* info = object->shape()->prototype_info()) return info;

  if (is_fast(object->elements_kind())) {
    if (fast_elements_limit(object) > 0) {
      normalize_elements(rt, object);
    } else {
      object->elements.set(object, rt.empty_fixed_array);
    }
  }
  auto* info = rt.heap.allocate<PrototypeInfo>(PrototypeInfo::kKind);
  normalize_properties(rt, object, object->shape()->as_bare_prototype(rt, info, /*is_dictionary=*/true));
  // A base class's static methods are read from it directly, and no chain may ever ask for it.
  if (is_callable_kind(object->kind)) try_to_make_prototype_fast(rt, object);
  return info;
}

void try_to_make_prototype_fast(Runtime& rt, JSObject* prototype) {
  if (!can_make_properties_fast(prototype)) return;
  uint32_t& times = prototype->shape()->prototype_info()->times_made_fast.value;
  if (times == kMaxTimesMadeFast) return;
  ++times;
  make_properties_fast(rt, prototype);
}

void revoke_chains_through(Runtime& rt, const JSObject* object, const char* reason) {
  if (PrototypeInfo* info = object->shape()->prototype_info()) revoke_watchpoint(rt, info->chain, reason);
}

Watchpoint* Shape::prototype_chain_watchpoint(Runtime& rt) {
  if (JSObject* first = prototype(); first && valid_chain(first)) return valid_chain(first);

  RootedVector<JSObject*> unwatched(rt.heap);
  JSObject* object = prototype();
  for (; object && !valid_chain(object); object = object->shape()->prototype()) {
    if (is_exotic_kind(object->kind)) return nullptr;
    unwatched.push_back(object);
  }
  Watchpoint* rest = object ? valid_chain(object) : nullptr;
  for (; !unwatched.empty(); unwatched.pop_back()) {
    try_to_make_prototype_fast(rt, unwatched.back());
    Watchpoint* chain = Watchpoint::make(rt);
    PrototypeInfo* info = unwatched.back()->shape()->prototype_info();
    info->chain.set(info, chain);
    if (rest) rest->add_dependent(rt, chain);
    rest = chain;
  }
  return rest ? rest : rt.state<ObjectTables>().null_chain_watchpoint;
}

void protect_against_array_property(Runtime& rt, PropertyKey name) {
  if (name == rt.name<"constructor">()) revoke(rt, Protector::ArraySpecies, "an array's constructor changed");
  if (name == rt.symbol(WellKnown::iterator)) revoke(rt, Protector::ArrayIteration, "an array's iterator changed");
}

bool is_protected_name(Runtime& rt, PropertyKey name) {
  return name == rt.name<"constructor">() || name == rt.name<"return">() || name == rt.name<"next">() ||
         name == rt.symbol(WellKnown::iterator) || name == rt.symbol(WellKnown::species);
}

void protect_against_property(Runtime& rt, const JSObject* object, PropertyKey name) {
  if (!is_protected_name(rt, name)) return;
  if (object->is<JSArray>()) return protect_against_array_property(rt, name);
  if (object == rt.constructor(Builtin::Array) && name == rt.symbol(WellKnown::species))
    revoke(rt, Protector::ArraySpecies, "Array[Symbol.species] changed");
  if (!is_inherited_by_array_iterators(rt, object)) return;
  if (name == rt.name<"return">() || (name == rt.name<"next">() && object == rt.prototype(Builtin::ArrayIterator)))
    revoke(rt, Protector::ArrayIteration, "the methods of array iterators changed");
}

void protect_against_elements(Runtime& rt, const JSObject* prototype) {
  if (is_inherited_by_arrays(rt, prototype)) revoke(rt, Protector::NoElements, "arrays now inherit elements");
}

void protect_against_new_prototype(Runtime& rt, const JSObject* object) {
  if (is_inherited_by_arrays(rt, object)) revoke(rt, Protector::NoElements, "Array.prototype's prototype changed");
  if (is_inherited_by_array_iterators(rt, object))
    revoke(rt, Protector::ArrayIteration, "the prototypes of array iterators changed");
}

}  // namespace seafan
