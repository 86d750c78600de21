// Resizes and detaches buffers, and brings their views up to date.
//
// That takes a list of each buffer's views, which most programs have no use for. So only resizable buffers keep one,
// until a fixed buffer is first detached: that walks the heap once, and from then on every view is listed when it is
// made.
#include <cstdlib>

#include "runtime/objects/array_buffer.h"
#include "runtime/objects/ordinary.h"
#include "runtime/objects/upcalls.h"

namespace seafan {

struct BufferViews : Cell {
  Ref<FixedArray> list;  // weak
  SmiField<uint32_t> count;
};

namespace {

struct ViewListing : RuntimeState {
  explicit ViewListing(Runtime&) {}
  bool covers_fixed_buffers = false;
};

// The bytes of a resizable buffer, at its maximum length. The system commits only the pages that are touched.
struct Reservation final : Payload {
  std::unique_ptr<uint8_t, decltype(&std::free)> bytes{nullptr, std::free};
  uint32_t size = 0;
  uint32_t counted = 0;  // what the collector has been told of
};

Reservation& reservation_of(const JSArrayBuffer* buffer) {
  return static_cast<Foreign*>(buffer->store.get())->as<Reservation>();
}

// Gives the bytes an owner that weighs `length`, with room to spare so that growing byte by byte stays cheap.
void count_reservation(Runtime& rt, JSArrayBuffer* buffer, Reservation& reservation, uint32_t length) {
  auto owner = std::make_unique<Reservation>(std::move(reservation));
  const uint32_t counted = owner->counted = std::min(owner->size, 2 * length);
  buffer->store.set(buffer, rt.heap.allocate_foreign(std::move(owner), counted));
}

void list_view(Runtime& rt, JSArrayBufferView* view) {
  JSArrayBuffer* buffer = view->buffer.get();
  if (!buffer->views) {
    auto* made = rt.heap.allocate<BufferViews>(CellKind::Record);
    made->list.init(rt.empty_fixed_array);
    buffer->views.set(buffer, made);
  }
  BufferViews* views = buffer->views.get();
  uint32_t& count = views->count.value;
  if (const FixedArray* full = views->list.get(); count == full->length()) {
    const std::span<const Value> entries(full->values(), count);
    FixedArray* roomier = FixedArray::make(rt, 2 * std::ranges::count_if(entries, &Value::is_weak) + 1);
    count = 0;
    for (const Value entry : entries) {
      if (entry.is_weak()) roomier->set(count++, entry);
    }
    views->list.set(views, roomier);
  }
  views->list->set(count++, Value::weak(view));
}

void list_views_of_fixed_buffers(Runtime& rt) {
  if (std::exchange(rt.state<ViewListing>().covers_fixed_buffers, true)) return;
  RootedVector<JSArrayBufferView*> views(rt.heap);
  rt.heap.for_each_cell([&](Cell* cell) {
    auto* view = Value(cell).try_as<JSArrayBufferView>();
    if (view && view->buffer && !view->buffer->is_resizable()) views.push_back(view);
  });
  for (JSArrayBufferView* view : views) list_view(rt, view);
}

void update_view(Runtime& rt, JSArrayBufferView* view) {
  const bool is_typed_array = view->is<JSTypedArray>();
  const int64_t unit = is_typed_array ? element_size(view->elements_kind()) : 1;
  const int64_t room = int64_t{view->buffer->byte_length.value} - view->byte_offset();
  const int64_t length = view->tracks_length() ? room / unit : view->first_length.value;
  const bool fits = !view->buffer->is_detached() && room >= 0 && length * unit <= room;
  view->flags = (view->flags & JSArrayBufferView::kTracksLength) | (fits ? 0 : JSArrayBufferView::kOutOfBounds);
  view->length.value = fits ? length : 0;
  if (is_typed_array && view->length.value != view->first_length.value)
    ordinary::restrict(rt, view, Shape::kChangedLength);
}

void update_views(Runtime& rt, const JSArrayBuffer* buffer) {
  const BufferViews* views = buffer->views.get_or_null();
  for (uint32_t i = 0; views && i < views->count.value; ++i) {
    if (auto* view = views->list->get(i).as_weak<JSArrayBufferView>()) update_view(rt, view);
  }
}

// `data` stays, though it dangles: the views' offsets are measured from it.
void detach(Runtime& rt, JSArrayBuffer* buffer) {
  if (!buffer->is_resizable()) list_views_of_fixed_buffers(rt);
  buffer->flags |= JSArrayBuffer::kDetached;
  buffer->byte_length.value = 0;
  update_views(rt, buffer);
  buffer->store.init(nullptr);
  buffer->views.init(nullptr);
}

}  // namespace

void JSArrayBufferView::attach(Runtime& rt, JSArrayBuffer* target, uint32_t offset, uint32_t count,
                               bool tracks_length) {
  buffer.set(this, target);
  data = target->data + offset;
  first_length.value = length.value = count;
  flags = tracks_length ? kTracksLength : 0;
  if (target->is_resizable() || rt.state<ViewListing>().covers_fixed_buffers) [[unlikely]]
    list_view(rt, this);
}

Maybe<JSArrayBuffer*> JSArrayBuffer::make_resizable(Runtime& rt, double byte_length, double max_byte_length,
                                                    JSObject* prototype) {
  Reservation reservation;
  if (max_byte_length <= kMaxByteLength) {
    reservation.size = static_cast<uint32_t>(max_byte_length);
    reservation.bytes.reset(static_cast<uint8_t*>(std::calloc(std::max(reservation.size, 1U), 1)));
  }
  if (!reservation.bytes) return throw_range_error(rt, "Array buffer allocation failed");
  auto* buffer = JSObject::make<JSArrayBuffer>(rt, prototype);
  buffer->flags = kResizable;
  buffer->data = reservation.bytes.get();
  buffer->byte_length.value = static_cast<uint32_t>(byte_length);
  // A small block comes from the allocator's own memory, and costs its whole size at once.
  constexpr uint32_t kLeastCounted = 128 * 1024;
  count_reservation(rt, buffer, reservation, std::max(buffer->byte_length.value, kLeastCounted));
  return buffer;
}

uint32_t JSArrayBuffer::max_byte_length() const {
  return is_resizable() && !is_detached() ? reservation_of(this).size : byte_length.value;
}

// The bytes past the length are always zero.
void JSArrayBuffer::resize(Runtime& rt, uint32_t new_length) {
  if (new_length < byte_length.value) std::memset(data + new_length, 0, byte_length.value - new_length);
  if (new_length > reservation_of(this).counted) count_reservation(rt, this, reservation_of(this), new_length);
  byte_length.value = new_length;
  update_views(rt, this);
}

Maybe<JSArrayBuffer*> JSArrayBuffer::transfer(Runtime& rt, double new_length, bool stays_resizable) {
  JSObject* prototype = rt.prototype(Builtin::ArrayBuffer);
  stays_resizable &= is_resizable();
  if (stays_resizable && new_length > max_byte_length()) return throw_range_error(rt, "Invalid array buffer length");
  JSArrayBuffer* heir = nullptr;
  if (stays_resizable || (!is_resizable() && new_length == byte_length.value)) {
    heir = JSObject::make<JSArrayBuffer>(rt, prototype);
    heir->flags = flags;
    heir->data = data;
    heir->byte_length = byte_length;
    heir->store.set(heir, store.get());
    if (stays_resizable) heir->resize(rt, static_cast<uint32_t>(new_length));
  } else {
    heir = JS_TRY(make(rt, new_length, prototype));
    std::copy_n(data, std::min(byte_length.value, heir->byte_length.value), heir->data);
  }
  detach(rt, this);
  return heir;
}

}  // namespace seafan
