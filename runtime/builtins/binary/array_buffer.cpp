// ArrayBuffer.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/binary/views.h"

namespace seafan {
namespace {

Value buffer_constructor(Runtime& rt, const NativeCall& call) {
  JS_TRY(require_new(rt, call));
  const uint64_t length = JS_TRY(to_index(rt, call[0], "Array buffer allocation failed"));
  JSObject* prototype = JS_TRY(prototype_from_constructor(rt, call.new_target, Builtin::ArrayBuffer));
  return JS_TRY(JSArrayBuffer::make(rt, length, prototype));
}

Value is_view(Runtime&, const NativeCall& call) { return Value::boolean(call[0].is<JSArrayBufferView>()); }

Value byte_length(Runtime& rt, const NativeCall& call) {
  return Value::smi(JS_TRY(receiver_as<JSArrayBuffer>(rt, call))->byte_length.value);
}

Value slice(Runtime& rt, const NativeCall& call) {
  auto* buffer = JS_TRY(receiver_as<JSArrayBuffer>(rt, call));
  const auto [begin, count] = JS_TRY(slice_range(rt, call.arguments, buffer->byte_length.value));
  const Value species = JS_TRY(species_constructor(rt, buffer, Builtin::ArrayBuffer));
  auto* result = JS_TRY(construct(rt, species, {Value::smi(count)})).try_as<JSArrayBuffer>();
  if (!result) return throw_type_error(rt, "ArrayBuffer subclass returned what is not an ArrayBuffer");
  if (result == buffer) return throw_type_error(rt, "ArrayBuffer subclass returned this from species constructor");
  if (result->byte_length.value < count) {
    return throw_type_error(rt, "ArrayBuffer subclass returned a buffer that is too small");
  }
  std::copy_n(buffer->data + begin, count, result->data);
  return result;
}

}  // namespace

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
      .accessors({{"byteLength", byte_length}})
      .methods({{"slice", 2, slice}})
      .to_string_tag("ArrayBuffer");
}

}  // namespace seafan
