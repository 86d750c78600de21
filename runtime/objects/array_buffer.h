// Array buffers and their views. ES2023 can neither detach nor resize a buffer, so data and lengths never change.
#pragma once

#include "runtime/objects/object.h"

namespace seafan {

struct JSArrayBuffer : JSObject {
  static constexpr CellKind kKind = CellKind::ArrayBuffer;
  static constexpr uint32_t kMaxByteLength = INT32_MAX;

  // Zeroed. Throws a RangeError if it is too large.
  static Maybe<JSArrayBuffer*> make(Runtime& rt, double byte_length, JSObject* prototype);

  uint8_t* data;
  SmiField<uint32_t> byte_length;
  Ref<ByteArray> small_store;  // holds `data`, unless that is outside the heap
};

// A typed array, whose elements kind says which, or a DataView.
struct JSArrayBufferView : JSObject {
  static constexpr uint64_t kRawWords = 1 << (layout::kViewData / layout::kWord);
  static bool matches(CellKind kind) { return kind == CellKind::TypedArray || kind == CellKind::DataView; }

  Ref<JSArrayBuffer> buffer;
  uint8_t* data;
  SmiField<uint32_t> length;  // in elements; for a DataView, in bytes
};

struct JSTypedArray : JSArrayBufferView {
  static constexpr CellKind kKind = CellKind::TypedArray;

  // Over a new buffer, with the built-in prototype.
  static Maybe<JSTypedArray*> make(Runtime& rt, ElementsKind kind, double length);

  // Both for an index below the length. The value is already a number, or a BigInt for the BigInt kinds.
  Value element(Runtime& rt, uint32_t index);
  void set_element(uint32_t index, Value numeric);
};

}  // namespace seafan
