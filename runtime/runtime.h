// One JavaScript engine: a heap, a realm and one thread of execution.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "runtime/objects/function.h"

namespace seafan {

class Host;
class Tiering;
struct Flags;
struct Frame;

enum class Builtin : uint8_t {
  Object,
#define PROTOTYPE(name, parent) name,
#include "runtime/realm.def"
  Count,
};

enum class WellKnown : uint8_t {
#define WELL_KNOWN_SYMBOL(name) name,
#include "runtime/realm.def"
  Count,
};

template <size_t size>
struct NameLiteral {
  constexpr NameLiteral(const char (&literal)[size]) { std::copy_n(literal, size, text); }
  char text[size];
};

// One part of the engine's state for each runtime, made on first use: `rt.state<JobQueue>()`. It is constructed from
// a Runtime&, and derives from Root too if it holds cells.
class RuntimeState {
 public:
  virtual ~RuntimeState() = default;
};

class Runtime {
 public:
  // Makes the bare realm; install_builtins fills it. The runtime is used only on the thread that made it.
  explicit Runtime(const Flags& flags);
  ~Runtime();

  // Native code reads these at fixed addresses.
  uintptr_t stack_limit = 0;
  Frame* top_frame = nullptr;
  Value pending_exception = Value::hole();

  const Flags& flags;
  Heap heap;
  Tiering* tiering = nullptr;  // null: nothing is optimized
  Host* host = nullptr;        // set before any program runs

  JSObject* global_object = nullptr;
  Context* global_context = nullptr;  // empty; the outermost of every chain
  FixedArray* empty_fixed_array = nullptr;
  String* empty_string = nullptr;
  Shape* string_shape = nullptr;  // each primitive cell has one shape, whose prototype is its wrapper's
  Shape* symbol_shape = nullptr;
  Shape* bigint_shape = nullptr;
  Shape* number_shape = nullptr;   // also stands for Smis and immediate doubles in feedback
  Shape* boolean_shape = nullptr;  // only for feedback
  Shape* empty_object_shape = nullptr;
  String* one_character_strings[256] = {};           // interned
  String* type_names[std::size(kTypeofNames)] = {};  // by TypeofResult
  const Value* megamorphic_entries;  // the MegamorphicCache's, or until there is one, as many empty ones

  JSObject* prototype(Builtin builtin) const { return prototypes_[static_cast<int>(builtin)]; }
  JSFunction* constructor(Builtin builtin) const { return constructors_[static_cast<int>(builtin)]; }
  void set_constructor(Builtin builtin, JSFunction* function) { constructors_[static_cast<int>(builtin)] = function; }
  Symbol* symbol(WellKnown which) const { return symbols_[static_cast<int>(which)]; }
  // Of an array with no named property of its own but `length`; for the six fast kinds.
  Shape* array_shape(ElementsKind kind) const { return array_shapes_[static_cast<int>(kind)]; }
  Shape* arguments_shape(bool is_strict) const { return arguments_shapes_[is_strict]; }
  Watchpoint* protector(Protector which) const { return protectors_[static_cast<int>(which)]; }
  // The strict-mode poison accessor, %ThrowTypeError%.
  JSFunction* type_error_thrower();
  // Called once the builtins are installed: from here on, changing them revokes protectors.
  void arm_protectors();

  // `rt.string<"length">()`: interned at first use, then two loads.
  template <NameLiteral literal>
  String* string() {
    String* known = names_[name_index<literal>];
    return known ? known : intern_name(name_index<literal>, literal.text);
  }
  template <NameLiteral literal>
  PropertyKey name() {
    return PropertyKey::name(string<literal>());
  }

  template <class State>
  State& state() {
    std::unique_ptr<RuntimeState>& known = states_[state_index<State>];
    if (!known) [[unlikely]]
      known = std::make_unique<State>(*this);
    return static_cast<State&>(*known);
  }

  bool is_stack_exhausted() const { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < stack_limit; }
  Value take_exception() { return std::exchange(pending_exception, Value::hole()); }

 private:
  // Indices are handed out while the program loads, so no central list has to name them.
  static inline uint32_t name_count_ = 0;
  static inline uint32_t state_count_ = 0;
  template <NameLiteral literal>
  static inline const uint32_t name_index = name_count_++;
  template <class State>
  static inline const uint32_t state_index = state_count_++;

  friend class Collector;

  String* intern_name(uint32_t index, const char* text);
  void make_prototypes();
  void make_shapes();
  void trace(Tracer& tracer);

  JSObject* prototypes_[static_cast<int>(Builtin::Count)] = {};
  JSFunction* constructors_[static_cast<int>(Builtin::Count)] = {};
  Symbol* symbols_[static_cast<int>(WellKnown::Count)] = {};
  Shape* array_shapes_[6] = {};
  Shape* arguments_shapes_[2] = {};
  Watchpoint* protectors_[static_cast<int>(Protector::Count)] = {};
  std::vector<String*> names_;
  std::vector<std::unique_ptr<RuntimeState>> states_;
};

}  // namespace seafan
