// Makes the bare realm: the built-in prototypes, still empty, and the shapes that the engine refers to.
#include "runtime/runtime.h"

#include "runtime/heap/native_stack.h"
#include "runtime/heap/region.h"
#include "runtime/objects/arguments.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/ordinary.h"
#include "runtime/objects/prototype.h"
#include "runtime/objects/tables.h"
#include "support/code_layout.h"
#include "support/flags.h"

namespace seafan {
namespace {

// Left below the limit for native code that does not check, and for throwing the RangeError.
constexpr uintptr_t kStackReserve = 256 * kKilobyte;
constexpr uint32_t kEmptyObjectSlots = 4;

constexpr Builtin kPrototypeParents[] = {
    Builtin::Object,
#define PROTOTYPE(name, parent) Builtin::parent,
#include "runtime/realm.def"
};

constexpr const char* kSymbolDescriptions[] = {
#define WELL_KNOWN_SYMBOL(name) "Symbol." #name,
#include "runtime/realm.def"
};

uintptr_t find_stack_limit(const NativeStack& stack, int64_t kilobytes) {
  const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  const uintptr_t room = here - stack.low;
  const uintptr_t usable = room - std::min(kStackReserve, room / 2);
  return here - std::clamp<int64_t>(kilobytes, 0, usable / kKilobyte) * kKilobyte;
}

// String.prototype's string is empty, so it needs no exotic behaviour, and chains through it can be cached.
ObjectLayout prototype_layout(Builtin builtin) {
  switch (builtin) {
    case Builtin::Function: return ObjectLayout::of<JSFunction>(CellKind::Function);
    case Builtin::Array: return ObjectLayout::of<JSArray>(CellKind::Array);
    case Builtin::String:
    case Builtin::Number:
    case Builtin::Boolean: return ObjectLayout::of<JSPrimitiveWrapper>(CellKind::PrimitiveWrapper);
    default: return ObjectLayout::of<JSObject>(CellKind::Object);
  }
}

Value return_undefined(Runtime&, const NativeCall&) { return Value::undefined(); }

Value throw_restricted_access(Runtime& rt, const NativeCall&) {
  return throw_type_error(rt,
                          "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions "
                          "or the arguments objects for calls to them");
}

// The few prototypes that are more than plain objects.
void complete_prototypes(Runtime& rt) {
  const PropertyKey length = rt.name<"length">();
  auto* function = static_cast<JSFunction*>(rt.prototype(Builtin::Function));
  function->info.set(function, FunctionInfo::make_native(rt, return_undefined, rt.empty_string, 0));
  function->context.set(function, rt.global_context);
  function->put(rt, length, Value::smi(0), kConfigurable);
  function->put(rt, rt.name<"name">(), rt.empty_string, kConfigurable);
  add_own(rt, rt.prototype(Builtin::Array), length, {Value::undefined(), PropertyKind::Computed, kWritable},
          StoreOrigin::Named);
  auto* string = static_cast<JSPrimitiveWrapper*>(rt.prototype(Builtin::String));
  string->primitive.set(string, rt.empty_string);
  string->put(rt, length, Value::smi(0), kReadOnly);
  static_cast<JSPrimitiveWrapper*>(rt.prototype(Builtin::Boolean))->primitive.init(Value::boolean(false));
}

}  // namespace

Runtime::Runtime(const Flags& flags) : flags(flags), heap(*this), names_(name_count_), states_(state_count_) {
  stack_limit = find_stack_limit(heap.stack(), flags.stack_size);
  // Never written, so it takes no memory.
  static Value no_entries[size_t{layout::kCacheEntryCount} * layout::kCacheEntrySize / layout::kWord];
  megamorphic_entries = no_entries;
  empty_fixed_array = FixedArray::make(*this, 0);
  global_context = Context::make(*this, nullptr, 0, 0);
  for (Watchpoint*& protector : protectors_) protector = Watchpoint::make(*this);
  state<ObjectTables>().null_chain_watchpoint = Watchpoint::make(*this);
  state<ObjectTables>().global_lexicals = Dictionary::make(*this, 0);
  make_prototypes();

  empty_string = String::intern(*this, "");
  for (size_t code = 0; code < std::size(one_character_strings); ++code) {
    const auto unit = static_cast<char>(code);
    one_character_strings[code] = String::intern(*this, std::string_view(&unit, 1));
  }
  for (size_t i = 0; i < std::size(symbols_); ++i)
    symbols_[i] = Symbol::make(*this, String::intern(*this, kSymbolDescriptions[i]));
  for (size_t i = 0; i < std::size(type_names); ++i) type_names[i] = String::intern(*this, kTypeofNames[i]);
  complete_prototypes(*this);
  make_shapes();
  global_object = JSObject::make<JSObject>(*this, prototype(Builtin::Object), CellKind::GlobalObject);
  normalize_properties(*this, global_object);
}

Runtime::~Runtime() = default;

// These need no names, which in turn need the shape of strings.
void Runtime::make_prototypes() {
  for (size_t i = 0; i < std::size(prototypes_); ++i) {
    JSObject* parent = i == 0 ? nullptr : prototype(kPrototypeParents[i]);
    prototypes_[i] = JSObject::make(*this, Shape::root(*this, parent, prototype_layout(static_cast<Builtin>(i))));
    ensure_prototype_info(*this, prototypes_[i]);
  }
  const auto primitive_shape = [this](Builtin wrapper, CellKind kind) {
    return Shape::make_root(*this, prototype(wrapper), {kind, sizeof(Cell), 0}, 0);
  };
  string_shape = primitive_shape(Builtin::String, CellKind::String);
  symbol_shape = primitive_shape(Builtin::Symbol, CellKind::Symbol);
  bigint_shape = primitive_shape(Builtin::BigInt, CellKind::BigInt);
  number_shape = primitive_shape(Builtin::Number, CellKind::HeapNumber);
  boolean_shape = primitive_shape(Builtin::Boolean, CellKind::Free);
}

void Runtime::make_shapes() {
  empty_object_shape =
      Shape::root(*this, prototype(Builtin::Object), ObjectLayout::of<JSObject>(CellKind::Object), kEmptyObjectSlots);
  Shape* array = Shape::root(*this, prototype(Builtin::Array), ObjectLayout::of<JSArray>(CellKind::Array), 0,
                             ElementsKind::PackedSmi)
                     ->follow(*this, {Transition::Type::Add, PropertyKind::Computed, kWritable, string<"length">()});
  for (size_t kind = 0; kind < std::size(array_shapes_); ++kind)
    array_shapes_[kind] = array->with_elements_kind(*this, static_cast<ElementsKind>(kind));
  for (const bool is_strict : {false, true})
    arguments_shapes_[is_strict] =
        make_arguments_shape(*this, ObjectLayout::of<JSObject>(CellKind::Arguments), is_strict);
  state<ObjectTables>().mapped_arguments_shape =
      make_arguments_shape(*this, ObjectLayout::of<JSMappedArguments>(CellKind::MappedArguments), /*is_strict=*/false);
}

JSFunction* Runtime::type_error_thrower() {
  AccessorPair*& poison = state<ObjectTables>().poison_accessor;
  if (!poison) {
    JSFunction* thrower = JSFunction::make_native(*this, throw_restricted_access, "", 0);
    ordinary::restrict(*this, thrower, Shape::kNotExtensible | Shape::kSealed | Shape::kFrozen);
    poison = AccessorPair::make(*this, thrower, thrower);
  }
  return poison->getter->as<JSFunction>();
}

void Runtime::arm_protectors() {
  ObjectTables& tables = state<ObjectTables>();
  tables.are_protectors_armed = true;
  if (const Value values = prototype(Builtin::Array)->peek(*this, name<"values">()); !values.is_hole())
    tables.array_values = values;
  heap.start_stressing();
}

String* Runtime::intern_name(uint32_t index, const char* text) { return names_[index] = String::intern(*this, text); }

void Runtime::trace(Tracer& tracer) {
  const auto visit_all = [&](const auto& cells) {
    for (const Cell* cell : cells) tracer.visit_cell(cell);
  };
  tracer.visit(pending_exception);
  visit_all(std::initializer_list<const Cell*>{global_object, global_context, empty_fixed_array, empty_string,
                                               string_shape, symbol_shape, bigint_shape, number_shape, boolean_shape,
                                               empty_object_shape});
  visit_all(one_character_strings);
  visit_all(type_names);
  visit_all(prototypes_);
  visit_all(constructors_);
  visit_all(symbols_);
  visit_all(array_shapes_);
  visit_all(arguments_shapes_);
  visit_all(protectors_);
  visit_all(names_);
}

}  // namespace seafan
