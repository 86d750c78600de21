// JSON.stringify.
#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/json/json.h"
#include "runtime/builtins/json/json_strings.h"
#include "runtime/objects/string_builder.h"
#include "runtime/operations/properties.h"

namespace seafan {
namespace {

using namespace std::string_view_literals;

constexpr uint32_t kMaxIndent = 10;

// Number and String objects are converted, which a program can observe; Boolean and BigInt objects are opened.
Value unwrap_primitive(Runtime& rt, Value value) {
  const auto* wrapper = value.try_as<JSPrimitiveWrapper>();
  if (!wrapper || wrapper->primitive->is_symbol()) return value;
  if (wrapper->primitive->is_number()) return Value::number(rt, JS_TRY(to_number(rt, value)));
  if (wrapper->primitive->is_string()) return JS_TRY(to_string(rt, value));
  return wrapper->primitive;
}

bool has_json_form(Value value) { return !value.is_undefined() && !value.is_symbol() && !value.is_callable(); }

class JsonWriter {
 public:
  explicit JsonWriter(Runtime& rt) : rt_(rt), out_(rt) {}

  Value stringify(Value value, Value replacer, Value space) {
    JS_TRY(use_replacer(replacer));
    JS_TRY(use_space(space));
    JSObject* holder = nullptr;
    if (replacer_.is_callable()) {
      holder = JSObject::make(rt_);
      holder->put(rt_, rt_.name<"">(), value);
    }
    value = JS_TRY(prepare(holder, rt_.name<"">(), value));
    if (!has_json_form(value)) return Value::undefined();
    JS_TRY(write(rt_.name<"">(), value));
    return JS_TRY(out_.finish());
  }

 private:
  // An object that is being written, and the key that led to it. These live on the native stack.
  struct Ancestor {
    JSObject* object;
    PropertyKey key;
    const Ancestor* parent;
  };

  struct PlainShape {
    const Shape* shape = nullptr;
    const Watchpoint* prototypes = nullptr;
  };

  Status use_replacer(Value replacer) {
    if (replacer.is_callable()) replacer_ = replacer;
    if (replacer.is_callable() || !JS_TRY(is_array(rt_, replacer))) return Done{};
    ValueVector names(rt_.heap);
    std::unordered_set<String*> seen;
    const uint64_t length = JS_TRY(length_of_array_like(rt_, replacer.as<JSObject>()));
    for (uint64_t index = 0; index < length; ++index) {
      const Value item = JS_TRY(get_property(rt_, replacer, PropertyKey::from_number(rt_, index)));
      const Value primitive = item.is<JSPrimitiveWrapper>() ? item.as<JSPrimitiveWrapper>()->primitive.get() : item;
      if (!primitive.is_string() && !primitive.is_number()) continue;
      String* name = JS_TRY(to_string(rt_, item))->intern(rt_);
      if (seen.insert(name).second) names.push_back(name);
    }
    chosen_names_ = FixedArray::copy_of(rt_, names);
    return Done{};
  }

  Status use_space(Value space) {
    space = JS_TRY(unwrap_primitive(rt_, space));
    if (space.is_string())
      indent_ = space.as<String>()
                    ->substring(rt_, 0, std::min<uint32_t>(space.as<String>()->length(), kMaxIndent))
                    ->to_utf16();
    if (space.is_number() && space.as_number() >= 1)
      indent_.assign(std::min<double>(space.as_number(), kMaxIndent), u' ');
    return Done{};
  }

  // What is written in place of `value`.
  Value prepare(JSObject* holder, PropertyKey key, Value value) {
    const bool stays = value.is_object() ? is_plain_data(value.as<JSObject>()) : !value.is_bigint();
    return stays && replacer_.is_undefined() ? value : convert(holder, key, value);
  }

  // Whether it is an ordinary object or an array, and certain to have no toJSON.
  bool is_plain_data(JSObject* object) {
    Shape* shape = object->shape();
    PlainShape& known = plain_shapes_[shape->serial() % plain_shapes_.size()];
    if (known.shape == shape && known.prototypes->holds()) return true;
    if ((object->kind != CellKind::Object && object->kind != CellKind::Array) || shape->is_dictionary() ||
        shape->is_prototype())
      return false;
    Watchpoint* prototypes = shape->prototype_chain_watchpoint(rt_);
    if (!prototypes || *object->has_property(rt_, rt_.name<"toJSON">())) return false;
    known = {shape, prototypes};
    return true;
  }

  [[gnu::noinline]] Value convert(JSObject* holder, PropertyKey key, Value value) {
    if (value.is_object() || value.is_bigint()) {
      const Value to_json = JS_TRY(get_property(rt_, value, rt_.name<"toJSON">()));
      if (to_json.is_callable()) value = JS_TRY(call(rt_, to_json, value, {key.to_value(rt_)}));
    }
    if (replacer_.is_callable()) value = JS_TRY(call(rt_, replacer_, holder, {key.to_value(rt_), value}));
    return value.is_object() ? unwrap_primitive(rt_, value) : value;
  }

  Status write(PropertyKey key, Value value) {
    if (value.is_string()) {
      append_quoted(out_, value.as<String>()->flatten(rt_));
    } else if (value.is_smi()) {
      out_.append_integer(value.as_smi());
    } else if (value.is_number() && std::isfinite(value.as_number())) {
      out_.append(number_to_string(value.as_number()));
    } else if (value.is_boolean()) {
      value.is_true() ? out_.append("true"sv) : out_.append("false"sv);
    } else if (value.is_bigint()) {
      return throw_type_error(rt_, "Do not know how to serialize a BigInt");
    } else if (value.has_kind(CellKind::RawJson)) {
      out_.append(value.as<JSObject>()->get(rt_, rt_.name<"rawJSON">()).as<String>());
    } else if (value.is_object() && !value.is_callable()) {
      return write_nested(key, value.as<JSObject>());
    } else {
      out_.append("null"sv);
    }
    return Done{};
  }

  Status write_nested(PropertyKey key, JSObject* object) {
    for (const Ancestor* ancestor = innermost_; ancestor; ancestor = ancestor->parent) {
      if (ancestor->object == object) return throw_circular(ancestor, key);
    }
    if (depth_ == kMaxJsonNesting) return throw_range_error(rt_, "JSON is nested more than {} deep", kMaxJsonNesting);
    JS_TRY(check_stack(rt_));
    const bool as_array = object->is<JSProxy>() ? JS_TRY(is_array(rt_, object)) : object->is<JSArray>();
    const Ancestor self{object, key, innermost_};
    innermost_ = &self;
    ++depth_;
    out_.append(as_array ? u'[' : u'{');
    const bool has_members = JS_TRY(as_array ? write_elements(object) : write_properties(object));
    innermost_ = self.parent;
    --depth_;
    if (has_members && !indent_.empty()) break_line();
    out_.append(as_array ? u']' : u'}');
    return Done{};
  }

  void break_line() {
    out_.append(u'\n');
    for (size_t level = 0; level < depth_; ++level) out_.append(std::span<const char16_t>(indent_));
  }

  [[gnu::always_inline]] Status start_member(bool is_first) {
    if (out_.has_overflowed()) JS_TRY(out_.finish());
    if (!is_first) out_.append(u',');
    if (!indent_.empty()) break_line();
    return Done{};
  }

  // Both return whether they wrote anything.
  Maybe<bool> write_elements(JSObject* array) {
    const uint64_t length =
        array->is<JSArray>() ? static_cast<JSArray*>(array)->length() : JS_TRY(length_of_array_like(rt_, array));
    if (length > String::kMaxLength) return throw_range_error(rt_, "Invalid string length");
    for (uint32_t index = 0; index < length; ++index) {
      const PropertyKey key = PropertyKey::index(index);
      JS_TRY(start_member(index == 0));
      JS_TRY(write(key, JS_TRY(prepare(array, key, JS_TRY(get_element(rt_, array, index))))));
    }
    return length > 0;
  }

  Maybe<bool> write_properties(JSObject* object) {
    bool is_first = true;
    const auto write_property = [&](PropertyKey key, Value value) -> Status {
      value = JS_TRY(prepare(object, key, value));
      if (!has_json_form(value)) return Done{};
      JS_TRY(start_member(std::exchange(is_first, false)));
      append_quoted(out_, (key.is_index() ? key.to_value(rt_) : key.as_name()).as<String>()->flatten(rt_), ':');
      if (!indent_.empty()) out_.append(u' ');
      return write(key, value);
    };
    if (!chosen_names_ && is_described_by_shape(object)) {
      JS_TRY(for_each_field(object, write_property));
      return !is_first;
    }
    const FixedArray* names = chosen_names_ ? chosen_names_ : JS_TRY(object->enumerable_own_names(rt_));
    for (uint32_t index = 0; index < names->length(); ++index) {
      const PropertyKey key = PropertyKey::from_string(rt_, names->get(index).as<String>());
      JS_TRY(write_property(key, JS_TRY(object->get(rt_, key))));
    }
    return !is_first;
  }

  // Which properties count is settled first, so one that `visit` deletes is still read, perhaps from a prototype.
  template <class Visit>
  Status for_each_field(JSObject* object, Visit visit) {
    const Shape* shape = object->shape();
    bool has_thrown = false;
    shape->for_each_property([&](PropertyKey key, FieldInfo field) {
      if (has_thrown || !(field.attributes & kEnumerable) || key.is_symbol()) return;
      const bool is_in_place = object->shape() == shape && field.kind == PropertyKind::Data;
      const Value value = is_in_place ? object->read_field(rt_, field) : object->get(rt_, key);
      has_thrown = value.is_exception() || visit(key, value).is_exception();
    });
    shape->keep_alive();
    return has_thrown ? Status(Thrown{}) : Done{};
  }

  std::string describe_object(JSObject* object) {
    const Value constructor = object->peek(rt_, rt_.name<"constructor">());
    const String* name =
        constructor.has_kind(CellKind::Function) ? constructor.as<JSFunction>()->info->name.get_or_null() : nullptr;
    return fmt::format("object with constructor '{}'", name && name->length() > 0 ? name->to_utf8() : "Object");
  }

  static std::string describe_key(PropertyKey key) {
    return key.is_index() ? "index " + key.describe() : "property '" + key.describe() + "'";
  }

  // Shows the first two steps of the circle and the last.
  Thrown throw_circular(const Ancestor* start, PropertyKey closing_key) {
    std::vector<const Ancestor*> steps;
    for (const Ancestor* step = innermost_; step != start; step = step->parent) steps.push_back(step);
    std::reverse(steps.begin(), steps.end());
    std::string path;
    for (size_t index = 0; index < steps.size(); ++index) {
      if (index < 2 || index + 1 == steps.size()) {
        path +=
            fmt::format("\n    |     {} -> {}", describe_key(steps[index]->key), describe_object(steps[index]->object));
      } else if (index == 2) {
        path += "\n    |     ...";
      }
    }
    return throw_type_error(
        rt_, "Converting circular structure to JSON\n    --> starting at {}{}\n    --- {} closes the circle",
        describe_object(start->object), path, describe_key(closing_key));
  }

  Runtime& rt_;
  StringBuilder out_;
  Value replacer_ = Value::undefined();
  const FixedArray* chosen_names_ = nullptr;
  std::u16string indent_;
  const Ancestor* innermost_ = nullptr;
  size_t depth_ = 0;
  std::array<PlainShape, 16> plain_shapes_;  // the writer is on the stack, which keeps them alive
};

}  // namespace

Value stringify_json(Runtime& rt, Value value, Value replacer, Value space) {
  return JsonWriter(rt).stringify(value, replacer, space);
}

}  // namespace seafan
