// Values on their way between C++ and the heap.
#include "driver/embedding/vm_state.h"
#include "runtime/operations/calls.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/properties.h"

namespace seafan {
namespace {

using Type = JsValue::Type;

void require(const JsValue& value, bool is_fit, std::string_view wanted) {
  constexpr std::string_view kNames[] = {"undefined", "null",     "a boolean", "a number", "a string",
                                         "a symbol",  "a BigInt", "an object", "an array", "a function"};
  if (!is_fit) throw VmError(fmt::format("expected {}, but got {}", wanted, kNames[static_cast<size_t>(value.type())]));
}

Type type_of_cell(Value cell) {
  if (cell.is_object()) return cell.is_callable() ? Type::Function : cell.is<JSArray>() ? Type::Array : Type::Object;
  return cell.is_string() ? Type::String : cell.is_symbol() ? Type::Symbol : Type::BigInt;
}

std::shared_ptr<VmState> owner_of_object(const JsValue& value) {
  require(value, value.type() >= Type::Object, "an object");
  return VmState::owner_of(value);
}

}  // namespace

JsValue::Reference::~Reference() {
  if (const std::shared_ptr<VmState> vm = owner.lock()) {
    vm->kept[index] = Value::undefined();
    vm->free_places.push_back(index);
  }
}

std::shared_ptr<VmState> VmState::owner_of(const JsValue& value) {
  const auto* reference = std::get_if<std::shared_ptr<const JsValue::Reference>>(&value.held_);
  if (!reference) return nullptr;
  if (!*reference) throw VmError("the value has been moved from");
  std::shared_ptr<VmState> owner = (*reference)->owner.lock();
  if (!owner) throw VmError("the value's Vm has been destroyed");
  return owner;
}

// A string stays in the heap, since UTF-8 cannot hold a lone surrogate.
JsValue VmState::keep(Value value) {
  if (value.is_number()) return value.as_number();
  if (value.is_boolean()) return value.is_true();
  if (!value.is_cell()) return value.is_null() ? JsValue(nullptr) : JsValue();
  if (free_places.empty()) {
    free_places.push_back(kept.size());
    kept.push_back(Value::undefined());
  }
  JsValue result;
  result.type_ = type_of_cell(value);
  result.held_ = std::make_shared<const JsValue::Reference>(weak_from_this(), free_places.back());
  kept[free_places.back()] = value;
  free_places.pop_back();
  return result;
}

Value VmState::open(const JsValue& value) {
  if (const std::shared_ptr<VmState> owner = owner_of(value)) {
    if (owner.get() != this) throw VmError("the value belongs to another Vm");
    return kept[std::get<std::shared_ptr<const JsValue::Reference>>(value.held_)->index];
  }
  if (const auto* text = std::get_if<std::string>(&value.held_)) {
    if (text->size() > String::kMaxLength) throw VmError("the string is too long for JavaScript");
    return String::from_utf8(rt, *text);
  }
  if (value.type_ == Type::Number) return Value::number(rt, value.as_number());
  if (value.type_ == Type::Boolean) return Value::boolean(value.as_boolean());
  return value.type_ == Type::Null ? Value::null() : Value::undefined();
}

void VmState::open_all(const std::vector<JsValue>& values, ValueVector& opened) {
  for (const JsValue& value : values) opened.push_back(open(value));
}

PropertyKey VmState::key(const JsValue& name) { return checked(to_property_key(rt, open(name))); }

void VmState::fail() {
  const Value exception = rt.take_exception();
  const std::string report = describe_uncaught(rt, exception);
  const Value stack =
      exception.is_object() ? exception.as<JSObject>()->get(rt, rt.name<"stack">()) : Value::undefined();
  if (stack.is_exception()) rt.take_exception();
  throw JsError(keep(exception), report, stack.is_string() ? stack.as<String>()->to_utf8() : "");
}

bool JsValue::as_boolean() const {
  require(*this, type_ == Type::Boolean, "a boolean");
  return std::get<bool>(held_);
}

double JsValue::as_number() const {
  require(*this, type_ == Type::Number, "a number");
  return std::get<double>(held_);
}

std::string JsValue::as_string() const {
  require(*this, type_ == Type::String, "a string");
  const std::shared_ptr<VmState> vm = VmState::owner_of(*this);
  return vm ? vm->open(*this).as<String>()->to_utf8() : std::get<std::string>(held_);
}

bool JsValue::operator==(const JsValue& other) const {
  std::shared_ptr<VmState> vm = VmState::owner_of(*this);
  if (!vm) vm = VmState::owner_of(other);
  return vm ? strictly_equal(vm->rt, vm->open(*this), vm->open(other)) : held_ == other.held_;
}

JsValue JsValue::get(const JsValue& key) const {
  const std::shared_ptr<VmState> vm = owner_of_object(*this);
  return vm->keep(vm->checked(vm->open(*this).as<JSObject>()->get(vm->rt, vm->key(key))));
}

void JsValue::set(const JsValue& key, const JsValue& value) const {
  const std::shared_ptr<VmState> vm = owner_of_object(*this);
  vm->checked(vm->open(*this).as<JSObject>()->set(vm->rt, vm->key(key), vm->open(value)));
}

std::vector<std::string> JsValue::keys() const {
  const std::shared_ptr<VmState> vm = owner_of_object(*this);
  const FixedArray* names = vm->checked(vm->open(*this).as<JSObject>()->enumerable_own_names(vm->rt));
  std::vector<std::string> keys(names->length());
  for (uint32_t i = 0; i < keys.size(); ++i) keys[i] = names->get(i).as<String>()->to_utf8();
  return keys;
}

std::vector<JsValue> JsValue::items() const {
  const std::shared_ptr<VmState> vm = owner_of_object(*this);
  auto* object = vm->open(*this).as<JSObject>();
  // A sparse array or a made-up length may stand for more than memory holds.
  constexpr uint64_t kMostItems = uint64_t{1} << 26;
  const uint64_t length = vm->checked(length_of_array_like(vm->rt, object));
  if (length > kMostItems)
    throw VmError(fmt::format("{} items are more than {}; read them with get", length, kMostItems));
  std::vector<JsValue> items(length);
  for (uint32_t i = 0; i < length; ++i) items[i] = vm->keep(vm->checked(get_element(vm->rt, object, i)));
  return items;
}

JsValue JsValue::call(const std::vector<JsValue>& arguments, const JsValue& receiver) const {
  require(*this, type_ == Type::Function, "a function");
  const std::shared_ptr<VmState> vm = VmState::owner_of(*this);
  ValueVector values(vm->rt.heap);
  vm->open_all(arguments, values);
  return vm->keep(vm->checked(seafan::call(vm->rt, vm->open(*this), vm->open(receiver), values)));
}

JsValue JsValue::construct(const std::vector<JsValue>& arguments) const {
  require(*this, type_ == Type::Function, "a function");
  const std::shared_ptr<VmState> vm = VmState::owner_of(*this);
  ValueVector values(vm->rt.heap);
  vm->open_all(arguments, values);
  return vm->keep(vm->checked(seafan::construct(vm->rt, vm->open(*this), values)));
}

}  // namespace seafan
