// The `stack` property of errors: captured as a list of functions and offsets, and put into words when first read.
#include "runtime/interpreter/stack_trace.h"

#include <fmt/core.h>

#include "frontend/bytecode/bytecode_array.h"
#include "frontend/bytecode/function_template.h"
#include "runtime/host/host_scripts.h"
#include "runtime/objects/array.h"
#include "runtime/objects/object.h"
#include "runtime/objects/string_builder.h"

namespace seafan {
namespace {

// A captured trace is a FixedArray with two words for each frame.
class Trace {
 public:
  explicit Trace(const FixedArray* words) : words_(words) {}

  static void append(ValueVector& words, const Activation& activation) {
    words.push_back(activation.function);
    words.push_back(Value::smi(static_cast<int32_t>(activation.bytecode_offset * 2 + activation.is_construct_call)));
  }

  uint32_t size() const { return words_->length() / 2; }
  Activation operator[](uint32_t index) const {
    const Value* frame = words_->values() + index * 2;
    const auto place = static_cast<uint32_t>(frame[1].as_smi());
    return {frame[0].as<FunctionInfo>(), place / 2, place % 2 == 1};
  }

 private:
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

bool is_user_code(const FunctionInfo* function) { return function->bytecode && !function->code->is_builtin; }

// Optimized code calls straight through these, so no tier shows them.
bool is_hidden(const FunctionInfo* function) {
  if (is_user_code(function)) return false;
  if (!function->builtin_name) return true;
  const std::string_view name = function->builtin_name;
  return name == "Function.prototype.call" || name == "Function.prototype.apply" || name == "Reflect.apply" ||
         name == "Reflect.construct";
}

SourceOffset source_offset(const Activation& activation) {
  return activation.function->bytecode->source_offset_at(activation.bytecode_offset);
}

std::string frame_text(const Activation& activation) {
  const FunctionInfo* function = activation.function;
  std::string name = is_user_code(function) ? function->code->debug_name : function->builtin_name;
  constexpr std::string_view kPrototype = ".prototype.";
  if (const size_t at = name.find(kPrototype); at != std::string::npos) name.replace(at, kPrototype.size(), ".");
  if (activation.is_construct_call) name = "new " + (name.empty() ? "<anonymous>" : name);
  if (!is_user_code(function)) return name + " (<anonymous>)";
  const std::string place = function->code->source->describe(source_offset(activation));
  return name.empty() ? place : fmt::format("{} ({})", name, place);
}

Maybe<String*> heading(Runtime& rt, JSObject* error, std::string_view utf8_tail) {
  const Value name = error->peek(rt, rt.name<"name">());
  const Value message = error->peek(rt, rt.name<"message">());
  StringBuilder text(rt);
  text.append(name.is_string() ? name.as<String>() : rt.string<"Error">());
  if (message.is_string() && message.as<String>()->length() > 0) {
    if (text.length() > 0) text.append(std::string_view(": "));
    text.append(message.as<String>());
  }
  text.append(String::from_utf8(rt, utf8_tail));
  return text.finish();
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

// What Error.prepareStackTrace gets: an object for each frame.
Value call_sites(Runtime& rt, Trace trace) {
  JSArray* sites = JSArray::make(rt);
  for (uint32_t i = 0; i < trace.size(); ++i) {
    const Activation frame = trace[i];
    Value facts[] = {String::from_utf8(rt, frame_text(frame)),
                     frame.function->name.get(),
                     Value::boolean(frame.is_construct_call),
                     Value::null(),
                     Value::null(),
                     Value::null()};
    if (is_user_code(frame.function)) {
      const Source& source = *frame.function->code->source;
      const LineColumn place = source.locate(source_offset(frame));
      facts[3] = String::from_utf8(rt, source.name());
      facts[4] = Value::number(rt, place.line);
      facts[5] = Value::number(rt, place.column);
    }
    sites->push(rt, JS_TRY(call_host_script(rt, "call_site", "makeCallSite", {facts, std::size(facts)})));
  }
  return sites;
}

Value format_trace(Runtime& rt, JSObject* error, Trace trace) {
  JSFunction* error_class = rt.constructor(Builtin::Error);
  const Value prepare = error_class->peek(rt, rt.name<"prepareStackTrace">());
  if (bool& is_preparing = rt.state<StackProperty>().is_preparing; prepare.is_callable() && !is_preparing) {
    const Value sites = JS_TRY(call_sites(rt, trace));
    is_preparing = true;
    const Value prepared = call(rt, prepare, error_class, {error, sites});
    is_preparing = false;
    return prepared;
  }
  std::string frames;
  for (uint32_t i = 0; i < trace.size(); ++i) frames += "\n    at " + frame_text(trace[i]);
  return JS_TRY(heading(rt, error, frames));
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
  const FixedArray* trace = FixedArray::copy_of(rt, words);
  words.clear();
  error->put_accessor(rt, rt.name<"stack">(), property.getter, property.setter);
  error->put(rt, property.trace_key, trace);
  error->put(rt, property.text_key, trace);
}

std::string error_heading(Runtime& rt, JSObject* error) {
  Maybe<String*> text = heading(rt, error, "");
  if (!text.is_exception()) return (*text)->to_utf8();
  rt.take_exception();
  return "Error";
}

void note_throw(Runtime& rt, Value exception) {
  LastThrow& last = rt.state<LastThrow>();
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
      if (is_user_code(trace[i].function)) place = trace[i];
    }
  }
  if (!place.function) return "";
  const SourceOffset offset = source_offset(place);
  return place.function->code->source->excerpt(offset, offset + 1);
}

}  // namespace seafan
