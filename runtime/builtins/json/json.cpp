// The JSON object, and the reviver's walk.
#include "runtime/builtins/json/json.h"

#include <unordered_map>

#include "frontend/bytecode/bytecode_array.h"
#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/interpreter.h"

namespace seafan {
namespace {

// InternalizeJSONProperty. A source is an index into JsonSources.
class Reviver {
 public:
  Reviver(Runtime& rt, String* text, Value function) : rt_(rt), text_(text), function_(function), sources_(rt.heap) {}

  Value run() {
    // Most revivers cannot see a third argument, and listing the sources would double their time.
    JS_TRY(prepare_function(rt_, function_.as<JSFunction>()));
    const BytecodeArray* bytecode = function_.as<JSFunction>()->info->bytecode;
    wants_context_ = !bytecode || bytecode->parameter_count > 2 || bytecode->reads_arguments;
    const Value value = JS_TRY(parse_json(rt_, text_, wants_context_ ? &sources_ : nullptr));
    JSObject* holder = JSObject::make(rt_);
    holder->put(rt_, rt_.name<"">(), value);
    return revive(holder, rt_.name<"">(), wants_context_ ? 0 : kNoSource);
  }

 private:
  static constexpr uint32_t kNoSource = UINT32_MAX;

  Value revive(JSObject* holder, PropertyKey key, uint32_t source) {
    JS_TRY(check_stack(rt_));
    const Value value = JS_TRY(holder->get(rt_, key));
    // An earlier call may have put something else here.
    if (source != kNoSource && !same_value(rt_, value, sources_.values[source])) source = kNoSource;
    const Value context = wants_context_ ? JSObject::make(rt_) : Value::undefined();
    if (auto* object = value.try_as<JSObject>()) {
      const std::vector<uint32_t> members = members_of(source);
      JS_TRY(JS_TRY(is_array(rt_, value)) ? revive_elements(object, members) : revive_properties(object, members));
    } else if (source != kNoSource) {
      const JsonSources::Place place = sources_.places[source];
      context.as<JSObject>()->put(rt_, rt_.name<"source">(), text_->substring(rt_, place.begin, place.end));
    }
    return call(rt_, function_, holder, {key.to_value(rt_), value, context});
  }

  std::vector<uint32_t> members_of(uint32_t source) const {
    std::vector<uint32_t> members;
    if (source == kNoSource) return members;
    for (uint32_t i = source + 1; i < sources_.places[source].after; i = sources_.places[i].after) members.push_back(i);
    return members;
  }

  Status revive_elements(JSObject* array, const std::vector<uint32_t>& members) {
    const uint64_t length = JS_TRY(length_of_array_like(rt_, array));
    for (uint64_t i = 0; i < length; ++i) {
      JS_TRY(revive_member(array, PropertyKey::from_number(rt_, i), i < members.size() ? members[i] : kNoSource));
    }
    return Done{};
  }

  Status revive_properties(JSObject* object, const std::vector<uint32_t>& members) {
    std::unordered_map<String*, uint32_t> by_name;
    for (const uint32_t member : members) by_name[sources_.names[member]] = member;
    const FixedArray* names = JS_TRY(object->enumerable_own_names(rt_));
    for (uint32_t i = 0; i < names->length(); ++i) {
      String* name = names->get(i).as<String>()->intern(rt_);
      const auto found = by_name.find(name);
      JS_TRY(revive_member(object, PropertyKey::from_string(rt_, name),
                           found == by_name.end() ? kNoSource : found->second));
    }
    return Done{};
  }

  Status revive_member(JSObject* object, PropertyKey key, uint32_t source) {
    const Value revived = JS_TRY(revive(object, key, source));
    JS_TRY(revived.is_undefined() ? object->delete_property(rt_, key, OnRefusal::ReturnFalse)
                                  : object->create_data_property(rt_, key, revived, OnRefusal::ReturnFalse));
    return Done{};
  }

  Runtime& rt_;
  String* text_;
  Value function_;
  JsonSources sources_;
  bool wants_context_ = false;
};

Value parse(Runtime& rt, const NativeCall& call) {
  String* text = JS_TRY(to_string(rt, call[0]));
  return call[1].is_callable() ? Reviver(rt, text, call[1]).run() : parse_json(rt, text);
}

Value raw_json(Runtime& rt, const NativeCall& call) {
  String* text = JS_TRY(to_string(rt, call[0]));
  const FlatView units = text->flatten(rt);
  if (JS_TRY(parse_json(rt, text)).is_object() || units[0] <= ' ' || units[units.length - 1] <= ' ')
    return throw_error(rt, Builtin::SyntaxError, "Invalid value for JSON.rawJSON");
  auto* raw = JSObject::make<JSObject>(rt, nullptr, CellKind::RawJson);
  raw->put(rt, rt.name<"rawJSON">(), text);
  JS_TRY(raw->set_integrity_level(rt, IntegrityLevel::Frozen));
  return raw;
}

Value is_raw_json(Runtime&, const NativeCall& call) { return Value::boolean(call[0].has_kind(CellKind::RawJson)); }

Value stringify(Runtime& rt, const NativeCall& call) { return stringify_json(rt, call[0], call[1], call[2]); }

}  // namespace

void install_json(Runtime& rt) {
  Installer::for_namespace(rt, "JSON")
      .methods(
          {{"parse", 2, parse}, {"stringify", 3, stringify}, {"rawJSON", 1, raw_json}, {"isRawJSON", 1, is_raw_json}})
      .to_string_tag("JSON");
}

}  // namespace seafan
