// A handler is what a cache remembers for one shape: how to do the access without a lookup. It is data, not code.
#pragma once

#include "runtime/objects/array.h"
#include "runtime/objects/array_buffer.h"

namespace seafan {

enum class Action : uint8_t {
  // Own properties
  InObjectField,
  OverflowField,
  DoubleField,
  OwnAccessor,
  ArrayLength,
  StringLength,
  FunctionPrototype,
  // Nothing is known but that the object has a hash table, or nothing at all.
  Dictionary,
  Generic,
  Miss,
  // These rest on the prototype chain, so they come in a Guarded.
  Constant,
  PrototypeField,
  PrototypeAccessor,
  TypedArrayLength,
  Absent,
  AddField,
  GrowAndAddField,
  Keys,
  CopyPlan,
  // Elements. The typed kinds follow in the order of ElementsKind.
  StringElement,
  SmiElement,
  TaggedElement,
  DoubleElement,
  FirstTypedElement,
};

// One word. Its low two bits are zero, so the collector passes over it, unless it points to a Guarded.
//
//   bits 2-7  Action    bits 8-9  FieldRepresentation    bit 10  the field is in the overflow store
//   bits 16-23  key_flag, in the second word of a keyed site    bits 32-63  the field's offset
class Handler {
 public:
  static constexpr int kActionShift = 2;
  static constexpr int kKeyFlagsShift = 16;

  constexpr Handler() : Handler(Action::Miss) {}
  constexpr explicit Handler(Value word) : word_(word) {}
  constexpr Handler(Action action, uint32_t offset = 0)
      : word_(Value::from_bits(uint64_t{offset} << 32 | static_cast<uint64_t>(action) << kActionShift)) {}
  // For stores, and for loads from a prototype.
  Handler(Action action, FieldInfo field)
      : word_(Value::from_bits(Handler(action, field.offset).word().bits() |
                               static_cast<uint64_t>(field.representation) << kRepresentationShift |
                               (field.is_in_object ? 0 : kOverflowBit))) {}

  constexpr Value word() const { return word_; }
  explicit operator bool() const { return !is(Action::Miss); }
  bool is_guarded() const { return word_.bits() & tagging::kStrongTag; }
  // False for a guarded one, whatever it holds.
  bool is(Action action) const { return low_byte() == static_cast<uint8_t>(action) << kActionShift; }
  Action action() const { return static_cast<Action>(low_byte() >> kActionShift); }
  uint32_t offset() const { return word_.bits() >> 32; }
  FieldRepresentation representation() const {
    return static_cast<FieldRepresentation>(word_.bits() >> kRepresentationShift & 3);
  }
  bool is_in_overflow() const { return word_.bits() & kOverflowBit; }

  Slot& slot_in(Cell* host) const { return *reinterpret_cast<Slot*>(reinterpret_cast<char*>(host) + offset()); }
  Cell* host_in(JSObject* object) const { return is_in_overflow() ? object->properties.get() : object; }

 private:
  static constexpr int kRepresentationShift = 8;
  static constexpr uint64_t kOverflowBit = 1 << 10;

  uint8_t low_byte() const { return static_cast<uint8_t>(word_.bits()); }

  Value word_;
};

// A handler that is right only while the prototype chain stays as it was. To the collector it is a FixedArray.
struct Guarded : Cell {
  static Handler make(Runtime& rt, Watchpoint* guard, Handler inner, Value target = Value::smi(0));
  static const Guarded& of(Handler handler) { return *handler.word().as<Guarded>(); }

  // Without a test: the receiver's shape keeps its prototypes, and all that they hold, alive.
  template <class T>
  T* live_target() const {
    return reinterpret_cast<T*>(target.bits() - tagging::kWeakTag);
  }

  Ref<Watchpoint> guard;
  Handler inner;
  Value target;  // weakly: the constant, the holder, the AccessorPair or the next shape; strongly: a key list or a plan
};

}  // namespace seafan
