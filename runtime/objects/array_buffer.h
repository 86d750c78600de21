// Array buffers and their views.
//
// Resizing or detaching a buffer never moves its bytes, and updates `length` in each of its views at once. Optimized
// code reads `data` and `first_length` instead, which never change, and so may keep them and the bounds checks on them
// across calls. That is sound because a typed array leaves its shape for good when its length first changes, and the
// compiler is not told that the new shape is a typed array's.
#pragma once

#include "runtime/objects/object.h"

namespace seafan {

struct BufferViews;
struct JSArrayBufferView;

struct JSArrayBuffer : JSObject {
  static constexpr CellKind kKind = CellKind::ArrayBuffer;
  static constexpr uint64_t kRawWords = 1 << (layout::kObjectSize / layout::kWord);
  static constexpr uint32_t kMaxByteLength = INT32_MAX;
  // Up to here the bytes of a fixed buffer are a cell, which is cheaper to allocate and to free than external memory.
  static constexpr uint32_t kMaxSmallStore = 4000;
  enum : uint16_t { kResizable = 1, kDetached = 2 };  // the bits of `flags`

  // Zeroed. These throw a RangeError if it is too large.
  static Maybe<JSArrayBuffer*> make(Runtime& rt, double byte_length, JSObject* prototype);
  static Maybe<JSArrayBuffer*> make_resizable(Runtime& rt, double byte_length, double max_byte_length,
                                              JSObject* prototype);

  bool is_resizable() const { return flags & kResizable; }
  bool is_detached() const { return flags & kDetached; }
  uint32_t max_byte_length() const;
  // For a resizable one, up to its maximum.
  void resize(Runtime& rt, uint32_t new_length);
  // Detaches it, and gives a buffer with its bytes: without copying them, unless a fixed length has to change.
  Maybe<JSArrayBuffer*> transfer(Runtime& rt, double new_length, bool stays_resizable);

  uint8_t* data;
  SmiField<uint32_t> byte_length;
  Ref<Cell> store;         // owns `data`; null once it is detached
  Ref<BufferViews> views;  // see buffer_changes.cpp
};

// A typed array, whose elements kind says which, or a DataView.
struct JSArrayBufferView : JSObject {
  static constexpr uint64_t kRawWords = 1 << (layout::kViewData / layout::kWord);
  static bool matches(CellKind kind) { return kind == CellKind::TypedArray || kind == CellKind::DataView; }
  enum : uint16_t { kTracksLength = 1, kOutOfBounds = 2 };  // the bits of `flags`

  // Points a new view at a part that the buffer has. One that tracks the length ends wherever its buffer does.
  void attach(Runtime& rt, JSArrayBuffer* target, uint32_t offset, uint32_t count, bool tracks_length = false);

  bool tracks_length() const { return flags & kTracksLength; }
  // Its buffer is detached, or too short for it. Its length is then 0.
  bool is_out_of_bounds() const { return flags & kOutOfBounds; }
  uint32_t byte_offset() const { return data - buffer->data; }

  Ref<JSArrayBuffer> buffer;
  uint8_t* data;
  SmiField<uint32_t> first_length;
  SmiField<uint32_t> length;  // in elements; for a DataView, in bytes. Any JavaScript that runs may change it.
};

struct JSTypedArray : JSArrayBufferView {
  static constexpr CellKind kKind = CellKind::TypedArray;

  // Over a new buffer, with the built-in prototype.
  static Maybe<JSTypedArray*> make(Runtime& rt, ElementsKind kind, double length);

  // Past the length, these give undefined and do nothing. The value is already a number, or a BigInt for those kinds.
  Value element(Runtime& rt, uint32_t index);
  void set_element(uint32_t index, Value numeric);
};

// Whether its objects are typed arrays that optimized code may read and write by itself. No op converts a half float.
inline bool is_steady_typed_array(const Shape* shape) {
  return shape->instance_kind() == CellKind::TypedArray && !(shape->restrictions() & Shape::kChangedLength) &&
         shape->elements_kind() != ElementsKind::Float16;
}

}  // namespace seafan
