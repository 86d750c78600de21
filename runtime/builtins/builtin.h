// What a file of builtins needs: the runtime's operations, and tables that install functions.
#pragma once

#include <initializer_list>

#include "runtime/objects/array.h"
#include "runtime/operations/calls.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace seafan {

// A name such as "@@iterator" stands for that well-known symbol.
struct NativeMethod {
  const char* name;
  uint32_t length;
  NativeFunction function;
};

struct SelfHostedMethod {
  const char* name;
  uint32_t length;
};

struct NativeAccessor {
  const char* name;
  NativeFunction getter;
  NativeFunction setter = nullptr;
};

// Adds properties to one built-in object. Its `path`, such as "Array.prototype", starts each function's builtin_name.
class Installer {
 public:
  Installer(Runtime& rt, JSObject* target, std::string path) : rt_(rt), target_(target), path_(std::move(path)) {}

  // Makes the constructor of a built-in class, ties it to its prototype, and defines it globally.
  // If the prototype inherits from that of another class but Object, the constructor inherits from that class's.
  static Installer for_constructor(Runtime& rt, Builtin builtin, uint32_t length, NativeFunction function);
  // The same for a class such as TypedArray or GeneratorFunction, which has no global name.
  static Installer for_hidden_constructor(Runtime& rt, Builtin builtin, uint32_t length, NativeFunction function);
  static Installer for_prototype(Runtime& rt, Builtin builtin);
  // Makes a global object such as Math.
  static Installer for_namespace(Runtime& rt, const char* name);
  static Installer for_globals(Runtime& rt);

  JSObject* target() const { return target_; }
  Installer& methods(std::initializer_list<NativeMethod> methods);
  // Functions of an embedded file: see self_hosted.h.
  Installer& self_hosted(const char* path, std::initializer_list<SelfHostedMethod> methods);
  Installer& accessors(std::initializer_list<NativeAccessor> accessors);
  Installer& value(const char* name, Value value, Attributes attributes = kReadOnly);
  // A second name for a method that is already there.
  Installer& alias(const char* name, const char* existing);
  Installer& to_string_tag(const char* tag);
  // `get [Symbol.species]() { return this; }`
  Installer& species();

 private:
  void add(const char* name, JSFunction* function);
  void set_builtin_name(JSFunction* function, std::string_view name);

  Runtime& rt_;
  JSObject* target_;
  std::string path_;
};

// The receiver as a T, or a TypeError that names the method being called.
[[gnu::cold]] Thrown throw_incompatible_receiver(Runtime& rt, const NativeCall& call);
template <class T>
Maybe<T*> receiver_as(Runtime& rt, const NativeCall& call) {
  if (T* receiver = call.receiver.try_as<T>()) return receiver;
  return throw_incompatible_receiver(rt, call);
}

// A TypeError if the receiver is null or undefined.
Status require_coercible_receiver(Runtime& rt, const NativeCall& call);
// The first argument, or a TypeError if it is no object.
Maybe<JSObject*> object_argument(Runtime& rt, const NativeCall& call);

// Shows the two halves of each `[key, value]` that the iterable yields.
Status iterate_entries(Runtime& rt, Value iterable, FunctionRef<Status(Value key, Value value)> visit);

inline Value return_receiver(Runtime&, const NativeCall& call) { return call.receiver; }
// Object.prototype.toString.
Value object_to_string(Runtime& rt, const NativeCall& call);

// A TypeError unless the constructor was called with `new`.
Status require_new(Runtime& rt, const NativeCall& call);

// `new`, then OrdinaryCreateFromConstructor, for a built-in class T.
template <class T>
Maybe<T*> create_from_constructor(Runtime& rt, const NativeCall& call, Builtin builtin, CellKind kind = T::kKind) {
  JS_TRY(require_new(rt, call));
  return JSObject::make<T>(rt, JS_TRY(prototype_from_constructor(rt, call.new_target, builtin)), kind);
}

// For an argument that should have been a function. The message shows its value, not the call's source.
[[gnu::cold]] Thrown throw_not_a_function(Runtime& rt, Value value);

// Runs every row of installers.def, then arms the protectors.
void install_builtins(Runtime& rt);

}  // namespace seafan
