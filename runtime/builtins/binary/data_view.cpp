// DataView.
#include "runtime/builtins/binary/views.h"
#include "runtime/objects/bigint.h"

namespace seafan {
namespace {

constexpr const char* kOutOfBounds = "Offset is outside the bounds of the DataView";

struct JSDataView : JSArrayBufferView {
  static constexpr CellKind kKind = CellKind::DataView;
};

template <class T>
constexpr bool kIsBigInt = std::is_integral_v<T> && sizeof(T) == 8;

Value view_constructor(Runtime& rt, const NativeCall& call) {
  JS_TRY(require_new(rt, call));
  auto* buffer = call[0].try_as<JSArrayBuffer>();
  if (!buffer) return throw_type_error(rt, "First argument to DataView constructor must be an ArrayBuffer");
  constexpr const char* kBadOffset = "Start offset {} is outside the bounds of the buffer";
  const uint64_t offset = JS_TRY(to_index(rt, call[1], kBadOffset));
  const auto find_room = [&]() -> Maybe<uint64_t> {
    JS_TRY(require_attached(rt, buffer));
    if (offset > buffer->byte_length.value) return throw_range_error(rt, kBadOffset, offset);
    return buffer->byte_length.value - offset;
  };
  constexpr const char* kBadLength = "Invalid DataView length {}";
  uint64_t room = JS_TRY(find_room());
  const bool takes_rest = call[2].is_undefined();
  const uint64_t length = takes_rest ? 0 : JS_TRY(to_index(rt, call[2], kBadLength));
  if (length > room) return throw_range_error(rt, kBadLength, length);
  auto* view = JS_TRY(create_from_constructor<JSDataView>(rt, call, Builtin::DataView));
  // Converting the length and reading the prototype may have changed the buffer.
  room = JS_TRY(find_room());
  if (length > room) return throw_range_error(rt, kBadLength, length);
  view->attach(rt, buffer, offset, takes_rest ? room : length, takes_rest && buffer->is_resizable());
  return view;
}

Value view_buffer(Runtime& rt, const NativeCall& call) {
  return JS_TRY(receiver_as<JSDataView>(rt, call))->buffer.get();
}

Value view_byte_length(Runtime& rt, const NativeCall& call) {
  const auto* view = JS_TRY(receiver_as<JSDataView>(rt, call));
  JS_TRY(require_in_bounds(rt, view));
  return Value::smi(view->length.value);
}

Value view_byte_offset(Runtime& rt, const NativeCall& call) {
  const auto* view = JS_TRY(receiver_as<JSDataView>(rt, call));
  JS_TRY(require_in_bounds(rt, view));
  return Value::smi(view->byte_offset());
}

[[gnu::cold]] Thrown throw_past_the_end(Runtime& rt, const JSDataView* view) {
  return view->is_out_of_bounds() ? throw_lost_bytes(rt, view->buffer.get()) : throw_range_error(rt, kOutOfBounds);
}

template <size_t size>
void copy_in_order(void* target, const void* source, Value little_endian) {
  static_assert(std::endian::native == std::endian::little);
  const auto* bytes = static_cast<const uint8_t*>(source);
  if (to_boolean(little_endian)) {
    std::memcpy(target, bytes, size);
  } else {
    std::reverse_copy(bytes, bytes + size, static_cast<uint8_t*>(target));
  }
}

template <class T>
Value get(Runtime& rt, const NativeCall& call) {
  const auto* view = JS_TRY(receiver_as<JSDataView>(rt, call));
  const uint64_t index = JS_TRY(to_index(rt, call[0], kOutOfBounds));
  if (index + sizeof(T) > view->length.value) return throw_past_the_end(rt, view);
  T element;
  copy_in_order<sizeof(T)>(&element, view->data + index, call[1]);
  if constexpr (kIsBigInt<T>) {
    return std::is_signed_v<T> ? BigInt::from_int64(rt, element) : BigInt::from_uint64(rt, element);
  } else {
    return Value::number(rt, element);
  }
}

template <class T>
Value set(Runtime& rt, const NativeCall& call) {
  const auto* view = JS_TRY(receiver_as<JSDataView>(rt, call));
  const uint64_t index = JS_TRY(to_index(rt, call[0], kOutOfBounds));
  T element;
  if constexpr (kIsBigInt<T>) {
    element = JS_TRY(to_bigint(rt, call[1]))->to_uint64();
  } else if constexpr (std::is_integral_v<T>) {
    element = wrap_to_int32(JS_TRY(to_number(rt, call[1])));
  } else {
    element = JS_TRY(to_number(rt, call[1]));
  }
  if (index + sizeof(T) > view->length.value) return throw_past_the_end(rt, view);
  copy_in_order<sizeof(T)>(view->data + index, &element, call[2]);
  return Value::undefined();
}

template <class T>
void install_accessors(Installer& prototype, const std::string& type) {
  prototype.methods({{("get" + type).c_str(), 1, get<T>}, {("set" + type).c_str(), 2, set<T>}});
}

}  // namespace

void install_data_view(Runtime& rt) {
  Installer::for_constructor(rt, Builtin::DataView, 1, view_constructor);
  Installer prototype = Installer::for_prototype(rt, Builtin::DataView);
  prototype.accessors({{"buffer", view_buffer}, {"byteLength", view_byte_length}, {"byteOffset", view_byte_offset}})
      .to_string_tag("DataView");
  install_accessors<int8_t>(prototype, "Int8");
  install_accessors<uint8_t>(prototype, "Uint8");
  install_accessors<int16_t>(prototype, "Int16");
  install_accessors<uint16_t>(prototype, "Uint16");
  install_accessors<int32_t>(prototype, "Int32");
  install_accessors<uint32_t>(prototype, "Uint32");
  install_accessors<_Float16>(prototype, "Float16");
  install_accessors<float>(prototype, "Float32");
  install_accessors<double>(prototype, "Float64");
  install_accessors<int64_t>(prototype, "BigInt64");
  install_accessors<uint64_t>(prototype, "BigUint64");
}

}  // namespace seafan
