// ArrayBuffer.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/binary/views.h"
#include "runtime/operations/stack_trace.h"

namespace seafan {
namespace {

Value buffer_constructor(Runtime& rt, const NativeCall& call) {
  JS_TRY(require_new(rt, call));
  const uint64_t length = JS_TRY(to_index(rt, call[0], "Array buffer allocation failed"));
  constexpr const char* kBadMaximum = "Invalid array buffer max length";
  auto* options = call[1].try_as<JSObject>();
  const Value limit = options ? JS_TRY(options->get(rt, rt.name<"maxByteLength">())) : Value::undefined();
  const uint64_t maximum = limit.is_undefined() ? length : JS_TRY(to_index(rt, limit, kBadMaximum));
  if (length > maximum) return throw_range_error(rt, kBadMaximum);
  JSObject* prototype = JS_TRY(prototype_from_constructor(rt, call.new_target, Builtin::ArrayBuffer));
  if (limit.is_undefined()) return JS_TRY(JSArrayBuffer::make(rt, length, prototype));
  return JS_TRY(JSArrayBuffer::make_resizable(rt, length, maximum, prototype));
}

Value is_view(Runtime&, const NativeCall& call) { return Value::boolean(call[0].is<JSArrayBufferView>()); }

Value byte_length(Runtime& rt, const NativeCall& call) {
  return Value::smi(JS_TRY(receiver_as<JSArrayBuffer>(rt, call))->byte_length.value);
}

Value max_byte_length(Runtime& rt, const NativeCall& call) {
  return Value::smi(JS_TRY(receiver_as<JSArrayBuffer>(rt, call))->max_byte_length());
}

template <bool (JSArrayBuffer::*test)() const>
Value test_buffer(Runtime& rt, const NativeCall& call) {
  return Value::boolean((JS_TRY(receiver_as<JSArrayBuffer>(rt, call))->*test)());
}

Value resize(Runtime& rt, const NativeCall& call) {
  constexpr const char* kBadLength = "ArrayBuffer.prototype.resize: Invalid length parameter";
  auto* buffer = JS_TRY(receiver_as<JSArrayBuffer>(rt, call));
  if (!buffer->is_resizable()) return throw_incompatible_receiver(rt, call);
  const uint64_t length = JS_TRY(to_index(rt, call[0], kBadLength));
  JS_TRY(require_attached(rt, buffer));
  if (length > buffer->max_byte_length()) return throw_range_error(rt, kBadLength);
  buffer->resize(rt, length);
  return Value::undefined();
}

template <bool stays_resizable>
Value transfer(Runtime& rt, const NativeCall& call) {
  auto* buffer = JS_TRY(receiver_as<JSArrayBuffer>(rt, call));
  const uint64_t length =
      call[0].is_undefined() ? buffer->byte_length.value : JS_TRY(to_index(rt, call[0], "Invalid array buffer length"));
  JS_TRY(require_attached(rt, buffer));
  return JS_TRY(buffer->transfer(rt, length, stays_resizable));
}

Value slice(Runtime& rt, const NativeCall& call) {
  auto* buffer = JS_TRY(receiver_as<JSArrayBuffer>(rt, call));
  JS_TRY(require_attached(rt, buffer));
  const auto [begin, count] = JS_TRY(slice_range(rt, call.arguments, buffer->byte_length.value));
  const Value species = JS_TRY(species_constructor(rt, buffer, Builtin::ArrayBuffer));
  auto* result = JS_TRY(construct(rt, species, {Value::smi(count)})).try_as<JSArrayBuffer>();
  if (!result) return throw_type_error(rt, "ArrayBuffer subclass returned what is not an ArrayBuffer");
  JS_TRY(require_attached(rt, result));
  if (result == buffer) return throw_type_error(rt, "ArrayBuffer subclass returned this from species constructor");
  if (result->byte_length.value < count) {
    return throw_type_error(rt, "ArrayBuffer subclass returned a buffer that is too small");
  }
  JS_TRY(require_attached(rt, buffer));
  const uint64_t length = buffer->byte_length.value;
  if (begin < length) std::copy_n(buffer->data + begin, std::min(count, length - begin), result->data);
  return result;
}

}  // namespace

Thrown throw_lost_bytes(Runtime& rt, const JSArrayBuffer* buffer) {
  const char* method = nullptr;
  visit_stack(rt, [&](const Activation& innermost) {
    method = innermost.function->builtin_name;
    return false;
  });
  return throw_type_error(rt, "Cannot perform {} on {}", method ? method : "this operation",
                          buffer->is_detached() ? "a detached ArrayBuffer" : "a view that is out of bounds");
}

Maybe<uint64_t> to_index(Runtime& rt, Value value, const char* complaint) {
  const double index = value.is_smi() ? value.as_smi() : JS_TRY(to_integer_or_infinity(rt, value));
  if (index < 0 || index > kMaxSafeInteger) return throw_range_error(rt, complaint, number_to_string(index));
  return static_cast<uint64_t>(index);
}

void install_array_buffer(Runtime& rt) {
  Installer::for_constructor(rt, Builtin::ArrayBuffer, 1, buffer_constructor)
      .methods({{"isView", 1, is_view}})
      .species();
  Installer::for_prototype(rt, Builtin::ArrayBuffer)
      .accessors({{"byteLength", byte_length},
                  {"maxByteLength", max_byte_length},
                  {"resizable", test_buffer<&JSArrayBuffer::is_resizable>},
                  {"detached", test_buffer<&JSArrayBuffer::is_detached>}})
      .methods({{"slice", 2, slice},
                {"resize", 1, resize},
                {"transfer", 0, transfer<true>},
                {"transferToFixedLength", 0, transfer<false>}})
      .to_string_tag("ArrayBuffer");
}

}  // namespace seafan
