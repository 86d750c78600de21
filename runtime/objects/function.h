// Functions: a closure is a FunctionInfo, which all closures of one literal share, and a context.
#pragma once

#include <memory>
#include <string_view>

#include "runtime/objects/object.h"

namespace seafan {

class FunctionTemplate;
class JSFunction;
struct BytecodeArray;
struct FeedbackVector;

// How every tier is entered. Without `new`, new_target is undefined. The caller keeps the arguments alive.
// For a base constructor written in JavaScript, the caller has made the receiver and will apply the rule for results
// that are not objects; a derived one gets the hole; a native one makes its own.
using Entry = Value (*)(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                        const Value* arguments);

struct NativeCall {
  JSFunction* callee;
  Value receiver;
  Value new_target;
  Arguments arguments;

  Value operator[](size_t index) const { return arguments[index]; }
};

using NativeFunction = Value (*)(Runtime& rt, const NativeCall& call);

enum class ConstructorKind : uint8_t { None, Base, Derived, Native };

// Which own properties a closure starts with, and what it inherits from.
enum class ClosureFamily : uint8_t { Method, Sloppy, Strict, Class, Generator, Async, AsyncGenerator, Count };

struct FunctionInfo : Cell {
  static constexpr CellKind kKind = CellKind::FunctionInfo;

  // Its entry generates the bytecode at the first call. `outer` is null for the first function of a source.
  static FunctionInfo* make(Runtime& rt, std::shared_ptr<FunctionTemplate> code, const FunctionInfo* outer = nullptr);
  static FunctionInfo* make_native(Runtime& rt, NativeFunction native, String* name, uint32_t length,
                                   ConstructorKind constructor = ConstructorKind::None);

  // The collector does not read these.
  Entry entry;
  intptr_t register_entry;  // how optimized code enters it; the back end knows what this means, and what 0 does
  NativeFunction native;
  FunctionTemplate* code;         // null for a native function
  const BytecodeArray* bytecode;  // null until the first call
  const char* builtin_name;       // such as "Array.prototype.push", by which the compiler knows it; else null
  int32_t budget;                 // bytes of bytecode left to run before Tiering hears of it
  uint32_t invocation_count;      // in the interpreter; it saturates
  uint32_t length;
  ConstructorKind constructor_kind;
  uint8_t closure_count;  // 0, 1, or 2 for many
  bool wants_feedback_for_each_site;
  ClosureFamily family;  // from `code`, which is seldom in the processor's cache

  Ref<String> name;
  Ref<Foreign> code_owner;
  Ref<FixedArray>
      constants;  // the pool: numbers, interned strings, BigInts, FunctionInfos; the rest as the interpreter likes
  Ref<FeedbackVector> feedback;
  Ref<Watchpoint> single_closure;  // made by whoever needs it; revoked by the second closure
  Slot tiering;                    // for Tiering's own use
};

// Also the start of a bound function and of a callable proxy.
class JSFunction : public JSObject {
 public:
  static bool matches(CellKind kind) { return is_callable_kind(kind); }

  static JSFunction* make(Runtime& rt, FunctionInfo* info, Context* context);
  // What `make` gives a closure of `info`.
  static Shape* closure_shape(Runtime& rt, FunctionInfo* info);
  // A native closure, which finds the `captured` values with captured().
  static JSFunction* make_native(Runtime& rt, NativeFunction native, std::string_view name, uint32_t length,
                                 Arguments captured = {});

  Ref<FunctionInfo> info;
  Ref<Context> context;
  // Smi 0 until the `prototype` property is first needed; then the runtime's record of it and of the initial shape.
  Slot prototype_data;

  bool is_constructor() const { return info->constructor_kind != ConstructorKind::None; }
  Slot& captured(uint32_t index) { return context->slots()[index]; }

  // For a constructor of kind Function. The shape in which `new` starts an ordinary object for this new.target.
  Shape* initial_shape(Runtime& rt);
  // Allocates that object, and counts it towards dropping unused in-object slots.
  JSObject* make_instance(Runtime& rt);
  // Drops the unused slots now, so that the instance size is final.
  void finish_slack_tracking(Runtime& rt);
  // Holds while the `prototype` property and initial_shape() stay the same.
  Watchpoint* prototype_watchpoint(Runtime& rt);
};

static_assert(sizeof(JSFunction) == layout::kFunctionSize);

struct JSBoundFunction : JSFunction {
  static constexpr CellKind kKind = CellKind::BoundFunction;

  Ref<JSFunction> target;
  Slot bound_receiver;
  Ref<FixedArray> bound_arguments;
};

// With the kind Proxy or CallableProxy. A revoked one has neither target nor handler.
struct JSProxy : JSFunction {
  static bool matches(CellKind kind) { return kind == CellKind::Proxy || kind == CellKind::CallableProxy; }

  Ref<JSObject> target;
  Ref<JSObject> handler;
};

// The start of the kinds Generator, AsyncGenerator and AsyncFunctionState: a suspended frame.
struct JSSuspendable : JSObject {
  Ref<Context> context;
  Ref<FixedArray> registers;
  SmiField<> state;  // a suspend id, or layout::kGeneratorRunning; lower values are the builtins' own
  Slot input;
  SmiField<> resume_mode;
  Ref<JSFunction> function;
};

}  // namespace seafan
