// A JavaScript value in one word, and the fields that hold one inside a cell.
#pragma once

#include <bit>
#include <cstdint>

#include "runtime/heap/cell.h"
#include "support/check.h"
#include "support/numbers.h"
#include "support/tagging.h"

namespace seafan {

class Runtime;

// What a function that has just thrown returns. It converts to Value and to every Maybe.
struct [[nodiscard]] Thrown {};

struct HeapNumber : Cell {
  static constexpr CellKind kKind = CellKind::HeapNumber;
  double number;
};

class Value {
 public:
  Value() = default;
  constexpr Value(Thrown) : bits_(tagging::kException) {}
  Value(const Cell* cell) : bits_(reinterpret_cast<uintptr_t>(cell) + tagging::kStrongTag) {}

  static constexpr Value from_bits(uint64_t bits) { return std::bit_cast<Value>(bits); }
  static constexpr Value undefined() { return from_bits(tagging::kUndefined); }
  static constexpr Value null() { return from_bits(tagging::kNull); }
  static constexpr Value hole() { return from_bits(tagging::kHole); }
  static constexpr Value boolean(bool truth) { return from_bits(truth ? tagging::kTrue : tagging::kFalse); }
  static constexpr Value smi(int32_t integer) {
    return from_bits(static_cast<uint64_t>(integer) << tagging::kSmiShift);
  }
  // The collector turns it into Smi 0 when the cell dies.
  static Value weak(const Cell* cell) { return from_bits(reinterpret_cast<uintptr_t>(cell) + tagging::kWeakTag); }
  // Never a Smi.
  static Value from_double(Runtime& rt, double number) {
    const Value word =
        from_bits(std::rotl(std::bit_cast<uint64_t>(number) + tagging::kDoubleBias, tagging::kDoubleRotation));
    return word.is_immediate_double() ? word : make_heap_number(rt, number);
  }
  // A Smi where it can be.
  static Value number(Runtime& rt, double number) {
    return is_int32(number) ? smi(static_cast<int32_t>(number)) : from_double(rt, number);
  }

  constexpr uint64_t bits() const { return bits_; }
  // The same word, which is not ===.
  constexpr bool operator==(const Value&) const = default;

  constexpr bool is_smi() const { return static_cast<uint32_t>(bits_) == 0; }
  constexpr bool is_immediate_double() const { return has_tag(tagging::kDoubleTag); }
  constexpr bool is_cell() const { return has_tag(tagging::kStrongTag); }
  constexpr bool is_weak() const { return has_tag(tagging::kWeakTag); }
  constexpr bool is_undefined() const { return bits_ == tagging::kUndefined; }
  constexpr bool is_null() const { return bits_ == tagging::kNull; }
  constexpr bool is_nullish() const { return (bits_ | tagging::kPairBit) == tagging::kNull; }
  constexpr bool is_boolean() const { return (bits_ | tagging::kPairBit) == tagging::kTrue; }
  constexpr bool is_true() const { return bits_ == tagging::kTrue; }
  constexpr bool is_hole() const { return bits_ == tagging::kHole; }
  constexpr bool is_exception() const { return bits_ == tagging::kException; }
  bool has_kind(CellKind kind) const { return is_cell() && as_cell()->kind == kind; }
  bool is_number() const { return is_smi() || is_immediate_double() || is<HeapNumber>(); }
  bool is_string() const { return has_kind(CellKind::String); }
  bool is_symbol() const { return has_kind(CellKind::Symbol); }
  bool is_bigint() const { return has_kind(CellKind::BigInt); }
  bool is_object() const { return is_cell() && is_object_kind(as_cell()->kind); }
  bool is_callable() const { return is_cell() && is_callable_kind(as_cell()->kind); }
  template <class T>
  bool is() const {
    return is_cell() && as_cell()->is<T>();
  }

  constexpr int32_t as_smi() const { return static_cast<int32_t>(bits_ >> tagging::kSmiShift); }
  constexpr double as_immediate_double() const {
    return std::bit_cast<double>(std::rotr(bits_, tagging::kDoubleRotation) - tagging::kDoubleBias);
  }
  double as_number() const {
    return is_smi() ? as_smi() : is_immediate_double() ? as_immediate_double() : as<HeapNumber>()->number;
  }
  Cell* as_cell() const { return as<Cell>(); }
  template <class T>
  T* as() const {
    SEAFAN_ASSERT(is_cell());
    return reinterpret_cast<T*>(bits_ - tagging::kStrongTag);
  }
  // Null unless it is a T.
  template <class T>
  T* try_as() const {
    return is<T>() ? as<T>() : nullptr;
  }
  // Null once the cell has died.
  template <class T>
  T* as_weak() const {
    return is_weak() ? reinterpret_cast<T*>(bits_ - tagging::kWeakTag) : nullptr;
  }

 private:
  constexpr bool has_tag(uint64_t tag) const { return ((bits_ - tag) & tagging::kTagMask) == 0; }
  static Value make_heap_number(Runtime& rt, double number);

  uint64_t bits_;
};

// A Value inside a cell. It starts as Smi 0.
class Slot {
 public:
  Value get() const { return value_; }
  operator Value() const { return value_; }
  const Value* operator->() const { return &value_; }

  void set(Cell* host, Value value) {
    value_ = value;
    host->write_barrier(this);
  }
  // For a value that is no pointer, or a host allocated since the last allocation or call.
  void init(Value value) { value_ = value; }

 private:
  Value value_;
};

// A pointer to a T inside a cell. It starts as null.
template <class T>
class Ref {
 public:
  explicit operator bool() const { return slot_->bits() != 0; }
  // Only when it is not null.
  T* get() const { return slot_->template as<T>(); }
  T* operator->() const { return get(); }
  T* get_or_null() const { return *this ? get() : nullptr; }

  void set(Cell* host, T* cell) { slot_.set(host, encode(cell)); }
  void init(T* cell) { slot_.init(encode(cell)); }

 private:
  static Value encode(T* cell) { return cell ? Value(reinterpret_cast<Cell*>(cell)) : Value::smi(0); }

  Slot slot_;
};

// Up to 32 bits of plain data inside a cell, which the collector takes for a Smi.
template <class T = int32_t>
struct alignas(layout::kWord) SmiField {
  static_assert(sizeof(T) <= 4);
  uint32_t zero;
  T value;
};

// The arguments of a call; reading past the last gives undefined.
class Arguments {
 public:
  Arguments() = default;
  Arguments(const Value* first, size_t count) : first_(first), count_(count) {}
  // For `call(rt, f, receiver, {a, b})`: the list lives until that call returns.
  Arguments(std::initializer_list<Value> values) : Arguments(values.begin(), values.size()) {}

  Value operator[](size_t index) const { return index < count_ ? first_[index] : Value::undefined(); }
  size_t size() const { return count_; }
  const Value* begin() const { return first_; }
  const Value* end() const { return first_ + count_; }
  Arguments from(size_t index) const {
    return index < count_ ? Arguments(first_ + index, count_ - index) : Arguments();
  }

 private:
  const Value* first_ = nullptr;
  size_t count_ = 0;
};

}  // namespace seafan
