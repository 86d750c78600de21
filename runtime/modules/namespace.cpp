// Module namespace objects, whose string-keyed properties are a module's live exports.
#include "runtime/builtins/builtin.h"
#include "runtime/modules/module.h"
#include "runtime/objects/exotic.h"
#include "support/unicode.h"

namespace seafan {
namespace {

struct Exports final : Payload {
  explicit Exports(Module& module) : module(module) {}

  Module& module;
  ExportTable table;
  bool is_complete = false;
};

struct JSModuleNamespace : JSObject {
  static constexpr CellKind kKind = CellKind::ModuleNamespace;

  Ref<Foreign> exports;
};

const ExportTable& table_of(Runtime& rt, JSObject* object) {
  auto& exports = static_cast<JSModuleNamespace*>(object)->exports->as<Exports>();
  if (!exports.is_complete) exports.table = resolve_exports(rt, exports.module);
  exports.is_complete = exports.module.program || !exports.module.foreign_value.is_hole();
  return exports.table;
}

const ExportedBinding* find_export(Runtime& rt, JSObject* object, PropertyKey key) {
  const ExportTable& table = table_of(rt, object);
  const auto found = table.find(key.to_value(rt).as<String>()->to_utf16());
  return found == table.end() ? nullptr : &found->second;
}

Maybe<bool> refuse(Runtime& rt, OnRefusal refusal, fmt::string_view message, PropertyKey key) {
  if (refusal == OnRefusal::Throw) return throw_type_error(rt, message, key.describe());
  return false;
}

class NamespaceBehaviour final : public ExoticBehaviour {
 public:
  Maybe<std::optional<PropertyDescriptor>> get_own_property(Runtime& rt, JSObject* object,
                                                            PropertyKey key) const override {
    if (key.is_symbol()) return ExoticBehaviour::get_own_property(rt, object, key);
    const ExportedBinding* binding = find_export(rt, object, key);
    if (!binding) return std::optional<PropertyDescriptor>();
    if (binding->slot()->is_hole()) {
      return throw_error(rt, Builtin::ReferenceError, "Cannot access '{}' before initialization", key.describe());
    }
    return std::optional(PropertyDescriptor::data(binding->slot(), kWritable | kEnumerable));
  }

  Maybe<bool> define_own_property(Runtime& rt, JSObject* object, PropertyKey key, const PropertyDescriptor& wanted,
                                  OnRefusal refusal) const override {
    if (key.is_symbol()) return ExoticBehaviour::define_own_property(rt, object, key, wanted, refusal);
    const std::optional<PropertyDescriptor> current = JS_TRY(get_own_property(rt, object, key));
    const bool changes_nothing = current && is_compatible_descriptor(rt, /*extensible=*/false, wanted, current) &&
                                 wanted.writable != false &&
                                 (wanted.value.is_hole() || same_value(rt, wanted.value, current->value));
    return changes_nothing ? true : refuse(rt, refusal, "Cannot redefine property: {}", key);
  }

  Maybe<bool> has_property(Runtime& rt, JSObject* object, PropertyKey key) const override {
    return key.is_symbol() ? ExoticBehaviour::has_property(rt, object, key) : find_export(rt, object, key) != nullptr;
  }

  Maybe<bool> set(Runtime& rt, JSObject*, PropertyKey key, Value, Value, OnRefusal refusal) const override {
    return refuse(rt, refusal, "Cannot assign to read only property '{}' of object '[object Module]'", key);
  }

  Maybe<bool> delete_property(Runtime& rt, JSObject* object, PropertyKey key, OnRefusal refusal) const override {
    if (!JS_TRY(has_property(rt, object, key))) return true;
    return refuse(rt, refusal, "Cannot delete property '{}' of [object Module]", key);
  }

  Status own_keys(Runtime& rt, JSObject* object, KeyVector& keys) const override {
    for (const auto& [name, binding] : table_of(rt, object)) {
      keys.push_back(PropertyKey::from_string(rt, String::from_utf16(rt, name)));
    }
    keys.push_back(rt.symbol(WellKnown::toStringTag));
    return Done{};
  }
};

}  // namespace

const ExoticBehaviour& module_namespace_behaviour() {
  static const NamespaceBehaviour behaviour;
  return behaviour;
}

JSObject* namespace_of(Runtime& rt, Module& module) {
  if (module.namespace_object) return module.namespace_object;
  Foreign* exports = rt.heap.allocate_foreign(std::make_unique<Exports>(module));
  auto* object = JSObject::make<JSModuleNamespace>(rt, nullptr);
  object->exports.init(exports);
  object->put(rt, rt.symbol(WellKnown::toStringTag), rt.string<"Module">(), kReadOnly);
  // The ordinary method, which cannot fail.
  (void)object->prevent_extensions(rt, OnRefusal::Throw);
  return module.namespace_object = object;
}

}  // namespace seafan
