// The `stack` property of errors: captured as a list of functions and offsets, and put into words when first read.
#include "runtime/operations/stack_trace.h"

#include "frontend/bytecode/bytecode_array.h"
#include "frontend/bytecode/function_template.h"
#include "runtime/objects/array.h"
#include "runtime/objects/frame.h"
#include "runtime/objects/object.h"
#include "runtime/objects/string_builder.h"
#include "runtime/operations/call_site.h"
#include "runtime/operations/calls.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "support/source_map.h"

namespace seafan {
namespace {

uint32_t offset_of_suspension(const BytecodeArray& bytecode, uint32_t suspend_id) {
  for (uint32_t offset = 0; offset < bytecode.code.size(); offset = bytecode.at(offset).next_offset()) {
    const Instruction instruction = bytecode.at(offset);
    if (instruction.bytecode == Bytecode::SuspendGenerator && std::cmp_equal(instruction.operands[3], suspend_id))
      return offset;
  }
  return 0;
}

bool is_at_plain_call(const Activation& caller) {
  if (!is_user_code(caller.function)) return false;
  const Bytecode bytecode = caller.function->bytecode->at(caller.bytecode_offset).bytecode;
  return bytecode >= Bytecode::CallUndefinedReceiver && bytecode <= Bytecode::CallUndefinedReceiver2;
}

// A captured trace is a FixedArray with a few words for each frame.
class Trace {
 public:
  explicit Trace(const FixedArray* words) : words_(words) {}

  static void append(ValueVector& words, const Activation& activation) {
    const Frame* frame = activation.frame;
    words.push_back(activation.function);
    words.push_back(place_word(activation.bytecode_offset, activation.is_construct_call ? kConstructing : kCalled));
    words.push_back(frame ? Value(frame->function) : Value::hole());
    words.push_back(frame ? (*frame)[Register::receiver()] : Value::hole());
  }
  static void append(ValueVector& words, Waiter waiter) {
    words.insert(words.end(),
                 {waiter.function->info.get(), place_word(waiter.place, kWaiting), waiter.function, Value::hole()});
  }

  uint32_t size() const { return words_->length() / kWordsForEachFrame; }
  CallSite operator[](uint32_t index) const {
    CallSite site = read(index);
    site.is_plain_call = !site.is_async && index + 1 < size() && is_at_plain_call(read(index + 1).activation);
    return site;
  }

 private:
  static constexpr uint32_t kWordsForEachFrame = 4;
  enum Role : uint8_t { kCalled, kConstructing, kWaiting, kRoleCount };

  static Value place_word(uint32_t place, Role role) {
    return Value::smi(static_cast<int32_t>(place * kRoleCount + role));
  }

  CallSite read(uint32_t index) const {
    const Value* frame = words_->values() + index * kWordsForEachFrame;
    auto* function = frame[0].as<FunctionInfo>();
    const auto word = static_cast<uint32_t>(frame[1].as_smi());
    const uint32_t role = word % kRoleCount;
    uint32_t place = word / kRoleCount;
    if (role == kWaiting && function->bytecode) place = offset_of_suspension(*function->bytecode, place);
    return {{function, place, role == kConstructing}, frame[2], frame[3], role == kWaiting};
  }

  const FixedArray* words_;
};

Value get_stack(Runtime& rt, const NativeCall& call);
Value set_stack(Runtime& rt, const NativeCall& call);

struct StackProperty : RuntimeState, Root {
  explicit StackProperty(Runtime& rt) : Root(rt.heap), scratch(rt.heap) {
    trace_key = Symbol::make(rt, nullptr, Symbol::kPrivateFlag);
    text_key = Symbol::make(rt, nullptr, Symbol::kPrivateFlag);
    getter = JSFunction::make_native(rt, get_stack, "", 0);
    setter = JSFunction::make_native(rt, set_stack, "", 1);
  }
  void trace(Tracer& tracer) override {
    for (const Cell* cell : std::initializer_list<Cell*>{trace_key, text_key, getter, setter}) tracer.visit_cell(cell);
  }

  Symbol* trace_key = nullptr;
  Symbol* text_key = nullptr;  // the trace itself, until `stack` is read or written
  JSFunction* getter = nullptr;
  JSFunction* setter = nullptr;
  ValueVector scratch;
  bool is_preparing = false;  // within Error.prepareStackTrace
};

struct LastThrow : RuntimeState, Root {
  explicit LastThrow(Runtime& rt) : Root(rt.heap) {}
  void trace(Tracer& tracer) override {
    tracer.visit(exception);
    tracer.visit_cell(place.function);
  }

  static Value weakened(Value value) { return value.is_cell() ? Value::weak(value.as_cell()) : value; }

  Value exception = Value::hole();
  Activation place{};
};

// Optimized code calls straight through these, so no tier shows them.
bool is_hidden(const FunctionInfo* function) {
  if (is_user_code(function)) return false;
  if (!function->builtin_name) return true;
  const std::string_view name = function->builtin_name;
  return name == "Function.prototype.call" || name == "Function.prototype.apply" || name == "Reflect.apply" ||
         name == "Reflect.construct";
}

// An object that inherits from an error reads that error's stack.
JSObject* trace_holder(Runtime& rt, Value receiver) {
  const PropertyKey key = rt.state<StackProperty>().trace_key;
  for (JSObject* object = receiver.try_as<JSObject>(); object; object = object->shape()->prototype()) {
    while (object->is<JSProxy>() && static_cast<JSProxy*>(object)->target) {
      object = static_cast<JSProxy*>(object)->target.get();
    }
    if (*object->has_own_property(rt, key)) return object;
  }
  return nullptr;
}

constexpr std::string_view kFrameStart = "\n    at ";

// The heading that Error.prototype.toString gives, and then `frames`.
Value stack_text(Runtime& rt, Value error, String* frames) {
  String* heading = JS_TRY(error_to_string(rt, JS_TRY(to_object(rt, error))));
  return JS_TRY(String::concat(rt, heading, frames));
}

Value call_site_objects(Runtime& rt, Trace trace) {
  JSArray* sites = JSArray::make(rt);
  bool follows_strict_code = false;
  for (uint32_t i = 0; i < trace.size(); ++i) {
    sites->push(rt, JS_TRY(make_call_site_object(rt, trace[i], follows_strict_code)));
    follows_strict_code |= is_strict_code(trace[i].activation.function);
  }
  return sites;
}

Value default_text(Runtime& rt, JSObject* error, Trace trace) {
  std::string frames;
  for (uint32_t i = 0; i < trace.size(); ++i) frames.append(kFrameStart).append(call_site_text(trace[i]));
  return stack_text(rt, error, String::from_utf8(rt, frames));
}

Value prepared_text(Runtime& rt, JSObject* error, Trace trace) {
  JSFunction* error_class = rt.constructor(Builtin::Error);
  const Value prepare = JS_TRY(error_class->get(rt, rt.name<"prepareStackTrace">()));
  if (!prepare.is_callable() || prepare.as<JSFunction>()->info->native == default_prepare_stack_trace) {
    return default_text(rt, error, trace);
  }
  return call(rt, prepare, error_class, {error, JS_TRY(call_site_objects(rt, trace))});
}

// A stack that the hook itself reads does not call it again.
Value format_trace(Runtime& rt, JSObject* error, Trace trace) {
  bool& is_preparing = rt.state<StackProperty>().is_preparing;
  if (std::exchange(is_preparing, true)) return default_text(rt, error, trace);
  const Value text = prepared_text(rt, error, trace);
  is_preparing = false;
  return text;
}

Value get_stack(Runtime& rt, const NativeCall& call) {
  const StackProperty& property = rt.state<StackProperty>();
  JSObject* holder = trace_holder(rt, call.receiver);
  if (!holder) return Value::undefined();
  const Value words = holder->get(rt, property.trace_key);
  const Value known = holder->get(rt, property.text_key);
  if (known != words) return known;
  const Value text = JS_TRY(format_trace(rt, holder, Trace(words.as<FixedArray>())));
  holder->put(rt, property.text_key, text);
  return text;
}

Value set_stack(Runtime& rt, const NativeCall& call) {
  JSObject* object = call.receiver.try_as<JSObject>();
  if (object && trace_holder(rt, object) == object) {
    object->put(rt, rt.state<StackProperty>().text_key, call[0]);
  } else if (object) {
    JS_TRY(object->create_data_property(rt, rt.name<"stack">(), call[0], OnRefusal::ReturnFalse));
  }
  return Value::undefined();
}

}  // namespace

bool is_user_code(const FunctionInfo* function) { return function->bytecode && !function->code->is_builtin; }

bool is_strict_code(const FunctionInfo* function) { return !is_user_code(function) || function->code->is_strict; }

SourceOffset source_offset(const Activation& activation) {
  return activation.function->bytecode->source_offset_at(activation.bytecode_offset);
}

// The innermost function that the user wrote, unless it has called more than a builtin that it can name: what the
// host does for console.log is not the program's doing.
CodePlace find_shape_origin(Runtime& rt) {
  CodePlace origin;
  visit_stack(rt, [&](const Activation& activation) {
    if (activation.function->code && !activation.function->code->is_builtin)
      origin = {activation.function, activation.bytecode_offset};
    return !origin.function && activation.function->builtin_name;
  });
  return origin;
}

void capture_stack_trace(Runtime& rt, JSObject* error, Value skip_through) {
  JSFunction* error_class = rt.constructor(Builtin::Error);
  const Value limit = error_class ? error_class->peek(rt, rt.name<"stackTraceLimit">()) : Value::hole();
  if (!limit.is_number()) return error->put(rt, rt.name<"stack">(), Value::undefined(), kMethodAttributes);

  StackProperty& property = rt.state<StackProperty>();
  ValueVector& words = property.scratch;
  const FunctionInfo* awaited = skip_through.is_callable() ? skip_through.as<JSFunction>()->info.get() : nullptr;
  double room = limit.as_number();
  visit_stack(rt, [&](const Activation& activation) {
    if (awaited) {
      if (activation.function == awaited) awaited = nullptr;
    } else if (room >= 1 && !is_hidden(activation.function)) {
      Trace::append(words, activation);
      --room;
    }
    return room >= 1;
  });
  if (!awaited && room >= 1) {
    visit_waiters(rt, [&](Waiter waiter) {
      if (is_hidden(waiter.function->info.get())) return true;
      Trace::append(words, waiter);
      return --room >= 1;
    });
  }
  const FixedArray* trace = FixedArray::copy_of(rt, words);
  words.clear();
  error->put_accessor(rt, rt.name<"stack">(), property.getter, property.setter);
  error->put(rt, property.trace_key, trace);
  error->put(rt, property.text_key, trace);
}

Value default_prepare_stack_trace(Runtime& rt, const NativeCall& call) {
  JSObject* sites = JS_TRY(to_object(rt, call[1]));
  const double count = JS_TRY(to_length(rt, JS_TRY(sites->get(rt, rt.name<"length">()))));
  StringBuilder frames(rt);
  for (uint32_t i = 0; i < std::min<double>(count, String::kMaxLength); ++i) {
    String* site = JS_TRY(to_string(rt, JS_TRY(sites->get(rt, PropertyKey::index(i)))));
    frames.append(kFrameStart);
    frames.append(site);
  }
  return stack_text(rt, call[0], JS_TRY(frames.finish()));
}

Maybe<String*> error_to_string(Runtime& rt, JSObject* error) {
  const auto text_of = [&](PropertyKey key, String* fallback) -> Maybe<String*> {
    const Value value = JS_TRY(error->get(rt, key));
    return value.is_undefined() ? fallback : to_string(rt, value);
  };
  String* name = JS_TRY(text_of(rt.name<"name">(), rt.string<"Error">()));
  String* message = JS_TRY(text_of(rt.name<"message">(), rt.empty_string));
  if (name->length() > 0 && message->length() > 0) name = JS_TRY(String::concat(rt, name, rt.string<": ">()));
  return String::concat(rt, name, message);
}

std::string error_heading(Runtime& rt, JSObject* error) {
  const auto text_of = [&](PropertyKey key, const char* fallback) -> std::string {
    const Value value = error->peek(rt, key);
    return value.is_string() ? value.as<String>()->to_utf8() : fallback;
  };
  const std::string name = text_of(rt.name<"name">(), "Error");
  const std::string message = text_of(rt.name<"message">(), "");
  return name + (name.empty() || message.empty() ? "" : ": ") + message;
}

void note_throw(Runtime& rt, Value exception) {
  LastThrow& last = rt.state<LastThrow>();
  if (last.exception == LastThrow::weakened(exception)) {
    // A builtin that passes an exception on, as an iterator helper does, leaves its place alone.
    const FunctionInfo* thrower = calling_bytecode(rt).function;
    if (thrower && !is_user_code(thrower)) return;
  }
  last.exception = LastThrow::weakened(exception);
  last.place = {};
  visit_stack(rt, [&](const Activation& activation) {
    if (is_user_code(activation.function)) last.place = activation;
    return !last.place.function;
  });
}

std::string throw_excerpt(Runtime& rt, Value exception) {
  const LastThrow& last = rt.state<LastThrow>();
  Activation place = last.exception == LastThrow::weakened(exception) ? last.place : Activation{};
  if (JSObject* holder = trace_holder(rt, exception)) {
    const Trace trace(holder->get(rt, rt.state<StackProperty>().trace_key).as<FixedArray>());
    for (uint32_t i = 0; i < trace.size() && !place.function; ++i) {
      if (is_user_code(trace[i].activation.function)) place = trace[i].activation;
    }
  }
  if (!place.function) return "";
  return excerpt_as_written(*place.function->code->source, source_offset(place));
}

}  // namespace seafan
