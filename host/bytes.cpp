// Comparing and searching bytes, for Buffer and for deep equality.
#include <algorithm>
#include <cstring>

#include "host/host_scripts.h"
#include "runtime/objects/array_buffer.h"

namespace seafan {
namespace {

// -1, 0 or 1.
Value compare_bytes(Runtime& rt, const NativeCall& call) {
  const int order = JS_TRY(bytes_of(rt, call[0])).compare(JS_TRY(bytes_of(rt, call[1])));
  return Value::smi((order > 0) - (order < 0));
}

// (haystack, needle): where the first match starts, or -1.
Value find_bytes(Runtime& rt, const NativeCall& call) {
  const std::string_view haystack = JS_TRY(bytes_of(rt, call[0]));
  const std::string_view needle = JS_TRY(bytes_of(rt, call[1]));
  const auto* found = static_cast<const char*>(memmem(haystack.data(), haystack.size(), needle.data(), needle.size()));
  return Value::number(rt, found ? static_cast<double>(found - haystack.data()) : -1);
}

// The same for the last match.
Value find_last_bytes(Runtime& rt, const NativeCall& call) {
  const std::string_view haystack = JS_TRY(bytes_of(rt, call[0]));
  const std::string_view needle = JS_TRY(bytes_of(rt, call[1]));
  // memmem takes linear time but runs forwards only, so it is given reversed copies of ever longer tails.
  constexpr size_t kShortestTail = 64;
  const std::string reversed_needle(needle.rbegin(), needle.rend());
  std::string tail;
  while (tail.size() < haystack.size()) {
    const size_t length = std::min(haystack.size(), 2 * std::max(tail.size(), needle.size()) + kShortestTail);
    tail.assign(haystack.rbegin(), haystack.rbegin() + static_cast<ptrdiff_t>(length));
    if (const void* found = memmem(tail.data(), length, reversed_needle.data(), needle.size())) {
      const size_t bytes_after = static_cast<const char*>(found) - tail.data();
      return Value::number(rt, static_cast<double>(haystack.size() - bytes_after - needle.size()));
    }
  }
  return Value::smi(-1);
}

Value size_limits(Runtime& rt, const NativeCall&) {
  JSObject* limits = JSObject::make(rt);
  limits->put(rt, rt.name<"maxByteLength">(), Value::number(rt, JSArrayBuffer::kMaxByteLength));
  limits->put(rt, rt.name<"maxStringLength">(), Value::number(rt, String::kMaxLength));
  return limits;
}

}  // namespace

Maybe<std::string_view> bytes_of(Runtime& rt, Value value) {
  if (const auto* buffer = value.try_as<JSArrayBuffer>()) {
    return std::string_view(reinterpret_cast<const char*>(buffer->data), buffer->byte_length.value);
  }
  const auto* view = value.try_as<JSArrayBufferView>();
  if (!view) return throw_type_error(rt, "{} is not an ArrayBuffer or a view of one", describe(rt, value));
  const size_t unit = value.is<JSTypedArray>() ? element_size(view->elements_kind()) : 1;
  return std::string_view(reinterpret_cast<const char*>(view->data), view->length.value * unit);
}

void add_byte_natives(Installer& native) {
  native.methods({{"compareBytes", 2, compare_bytes},
                  {"findBytes", 2, find_bytes},
                  {"findLastBytes", 2, find_last_bytes},
                  {"sizeLimits", 0, size_limits}});
}

}  // namespace seafan
