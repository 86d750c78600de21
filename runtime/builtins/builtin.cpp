// Installs built-in functions, and checks what they are called on.
#include "runtime/builtins/builtin.h"

#include <deque>

#include "runtime/builtins/self_hosted.h"
#include "runtime/operations/iteration.h"
#include "runtime/operations/properties.h"

namespace seafan {

#define INSTALLER(name) void install_##name(Runtime& rt);
#include "runtime/builtins/installers.def"

namespace {

struct ClassRow {
  const char* name;
  Builtin parent;
};

constexpr ClassRow kClasses[] = {
    {"Object", Builtin::Object},
#define PROTOTYPE(name, parent) {#name, Builtin::parent},
#include "runtime/realm.def"
};

constexpr std::string_view kSymbolNames[] = {
#define WELL_KNOWN_SYMBOL(name) #name,
#include "runtime/realm.def"
};

// Owns the text that each FunctionInfo::builtin_name points to.
struct BuiltinNames : RuntimeState {
  explicit BuiltinNames(Runtime&) {}
  std::deque<std::string> texts;
};

const ClassRow& row(Builtin builtin) { return kClasses[static_cast<int>(builtin)]; }

bool names_symbol(std::string_view name) { return name.starts_with("@@"); }

PropertyKey key_for(Runtime& rt, std::string_view name) {
  if (!names_symbol(name)) return PropertyKey::name(String::intern(rt, name));
  const auto* found = std::find(std::begin(kSymbolNames), std::end(kSymbolNames), name.substr(2));
  SEAFAN_CHECK(found != std::end(kSymbolNames));
  return rt.symbol(static_cast<WellKnown>(found - kSymbolNames));
}

std::string function_name(std::string_view name) {
  return names_symbol(name) ? "[Symbol." + std::string(name.substr(2)) + "]" : std::string(name);
}

JSFunction* make_builtin(Runtime& rt, NativeFunction native, std::string_view name, uint32_t length,
                         ConstructorKind kind = ConstructorKind::None) {
  FunctionInfo* info = FunctionInfo::make_native(rt, native, String::intern(rt, name), length, kind);
  return JSFunction::make(rt, info, rt.global_context);
}

}  // namespace

Installer Installer::for_hidden_constructor(Runtime& rt, Builtin builtin, uint32_t length, NativeFunction function) {
  const auto [name, parent] = row(builtin);
  JSFunction* constructor = make_builtin(rt, function, name, length, ConstructorKind::Native);
  constructor->info->builtin_name = name;
  rt.set_constructor(builtin, constructor);
  if (parent != Builtin::Object && rt.constructor(parent)) {
    SEAFAN_CHECK(*constructor->set_prototype_of(rt, rt.constructor(parent), OnRefusal::ReturnFalse));
  }
  constructor->put(rt, rt.name<"prototype">(), rt.prototype(builtin), kReadOnly);
  rt.prototype(builtin)->put(rt, rt.name<"constructor">(), constructor, kMethodAttributes);
  return {rt, constructor, name};
}

Installer Installer::for_constructor(Runtime& rt, Builtin builtin, uint32_t length, NativeFunction function) {
  Installer installer = for_hidden_constructor(rt, builtin, length, function);
  for_globals(rt).value(row(builtin).name, installer.target(), kMethodAttributes);
  return installer;
}

Installer Installer::for_prototype(Runtime& rt, Builtin builtin) {
  return {rt, rt.prototype(builtin), std::string(row(builtin).name) + ".prototype"};
}

Installer Installer::for_namespace(Runtime& rt, const char* name) {
  JSObject* object = JSObject::make(rt);
  for_globals(rt).value(name, object, kMethodAttributes);
  return {rt, object, name};
}

Installer Installer::for_globals(Runtime& rt) { return {rt, rt.global_object, ""}; }

void Installer::set_builtin_name(JSFunction* function, std::string_view name) {
  std::string& text = rt_.state<BuiltinNames>().texts.emplace_back();
  text.reserve(path_.size() + 1 + name.size());
  text.append(path_).append(path_.empty() ? "" : ".").append(name);
  function->info->builtin_name = text.c_str();
}

void Installer::add(const char* name, JSFunction* function) {
  set_builtin_name(function, name);
  // The specification keeps these from being overwritten by a careless assignment.
  const std::string_view text = name;
  const bool is_fixed = text == "@@hasInstance";
  const Attributes attributes = is_fixed ? kReadOnly : text == "@@toPrimitive" ? kConfigurable : kMethodAttributes;
  const PropertyKey key =
      names_symbol(text) ? key_for(rt_, text) : PropertyKey::name(function->info->name->intern(rt_));
  target_->put(rt_, key, function, attributes);
}

Installer& Installer::methods(std::initializer_list<NativeMethod> methods) {
  for (const auto& [name, length, native] : methods) add(name, make_builtin(rt_, native, function_name(name), length));
  return *this;
}

Installer& Installer::self_hosted(const char* path, std::initializer_list<SelfHostedMethod> methods) {
  for (const auto& [name, length] : methods) add(name, make_self_hosted(rt_, path, name, length));
  return *this;
}

Installer& Installer::accessors(std::initializer_list<NativeAccessor> accessors) {
  for (const NativeAccessor& accessor : accessors) {
    const auto make_half = [&](NativeFunction native, const char* prefix, uint32_t length) {
      if (!native) return Value::undefined();
      JSFunction* function = make_builtin(rt_, native, prefix + function_name(accessor.name), length);
      set_builtin_name(function, accessor.name);
      return Value(function);
    };
    const Value getter = make_half(accessor.getter, "get ", 0);
    target_->put_accessor(rt_, key_for(rt_, accessor.name), getter, make_half(accessor.setter, "set ", 1));
  }
  return *this;
}

Installer& Installer::value(const char* name, Value value, Attributes attributes) {
  target_->put(rt_, key_for(rt_, name), value, attributes);
  return *this;
}

Installer& Installer::alias(const char* name, const char* existing) {
  return value(name, target_->get(rt_, key_for(rt_, existing)), kMethodAttributes);
}

Installer& Installer::to_string_tag(const char* tag) {
  return value("@@toStringTag", String::intern(rt_, tag), kConfigurable);
}

Installer& Installer::species() { return accessors({{"@@species", return_receiver}}); }

Thrown throw_incompatible_receiver(Runtime& rt, const NativeCall& call) {
  const FunctionInfo* info = call.callee->info.get();
  return throw_type_error(rt, "Method {} called on incompatible receiver {}",
                          info->builtin_name ? info->builtin_name : info->name->to_utf8(), describe(rt, call.receiver));
}

Thrown throw_not_a_function(Runtime& rt, Value value) {
  return throw_type_error(rt, "{} is not a function", describe(rt, value));
}

Maybe<JSObject*> object_argument(Runtime& rt, const NativeCall& call) {
  if (call[0].is_object()) return call[0].as<JSObject>();
  return throw_type_error(rt, "{} called on non-object", call.callee->info->builtin_name);
}

Status iterate_entries(Runtime& rt, Value iterable, FunctionRef<Status(Value key, Value value)> visit) {
  return iterate(rt, iterable, [&](Value item) -> Status {
    auto* entry = item.try_as<JSObject>();
    if (!entry) return throw_type_error(rt, "Iterator value {} is not an entry object", describe(rt, item));
    const Value key = JS_TRY(get_element(rt, entry, 0));
    return visit(key, JS_TRY(get_element(rt, entry, 1)));
  });
}

Status require_coercible_receiver(Runtime& rt, const NativeCall& call) {
  if (!call.receiver.is_nullish()) return Done{};
  return throw_type_error(rt, "{} called on null or undefined", call.callee->info->builtin_name);
}

Status require_new(Runtime& rt, const NativeCall& call) {
  if (!call.new_target.is_undefined()) return Done{};
  return throw_type_error(rt, "Constructor {} requires 'new'", call.callee->info->name->to_utf8());
}

void install_builtins(Runtime& rt) {
#define INSTALLER(name) install_##name(rt);
#include "runtime/builtins/installers.def"
  rt.arm_protectors();
}

}  // namespace seafan
