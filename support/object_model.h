// What the compiler must know of the heap's objects without including the runtime: kinds and offsets.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace seafan {

enum class CellKind : uint8_t {
#define CELL_KIND(name) name,
#include "support/object_model.def"
};

inline constexpr std::string_view kCellKindNames[] = {
#define CELL_KIND(name) #name,
#include "support/object_model.def"
};

// The kinds lie in ranges, so that native code tells a group with one comparison.
constexpr bool is_internal_kind(CellKind kind) { return kind < CellKind::HeapNumber; }
constexpr bool is_object_kind(CellKind kind) { return kind >= CellKind::Object; }
constexpr bool is_callable_kind(CellKind kind) { return kind >= CellKind::CallableProxy; }
constexpr bool is_exotic_kind(CellKind kind) { return kind >= CellKind::TypedArray && kind <= CellKind::CallableProxy; }

enum class ElementsKind : uint8_t {
#define ELEMENTS_KIND(name, ...) name,
#include "support/object_model.def"
};

inline constexpr std::string_view kElementsKindNames[] = {
#define ELEMENTS_KIND(name, v8_name, size) v8_name,
#include "support/object_model.def"
};

inline constexpr uint8_t kElementSizes[] = {
#define ELEMENTS_KIND(name, v8_name, size) size,
#include "support/object_model.def"
};

constexpr uint32_t element_size(ElementsKind kind) { return kElementSizes[static_cast<int>(kind)]; }
constexpr bool is_fast(ElementsKind kind) { return kind <= ElementsKind::Holey; }
constexpr bool is_typed(ElementsKind kind) { return kind >= ElementsKind::Int8; }
constexpr bool is_holey(ElementsKind kind) { return is_fast(kind) && (static_cast<int>(kind) & 1); }
constexpr bool holds_smis(ElementsKind kind) { return kind <= ElementsKind::HoleySmi; }
constexpr bool holds_doubles(ElementsKind kind) {
  return kind == ElementsKind::PackedDouble || kind == ElementsKind::HoleyDouble;
}
constexpr bool holds_bigints(ElementsKind kind) { return kind >= ElementsKind::BigInt64; }
constexpr ElementsKind to_holey(ElementsKind fast) { return static_cast<ElementsKind>(static_cast<int>(fast) | 1); }

// The narrowest fast kind that can hold the elements of both.
constexpr ElementsKind generalize(ElementsKind a, ElementsKind b) {
  const ElementsKind wider = std::max(a, b);
  return is_holey(a) || is_holey(b) ? to_holey(wider) : wider;
}

// Double is a raw double in the slot itself, and occurs only in in-object slots.
enum class FieldRepresentation : uint8_t { Smi, Double, HeapObject, Tagged };

enum class TypeofResult : uint8_t { Undefined, Boolean, Number, String, Symbol, BigInt, Function, Object };
inline constexpr std::string_view kTypeofNames[] = {"undefined", "boolean", "number",   "string",
                                                    "symbol",    "bigint",  "function", "object"};

// What the operands and the result of an operator have been so far: a union of these bits.
namespace operand_hint {
inline constexpr uint8_t kSmi = 1;          // an operand was a Smi
inline constexpr uint8_t kSmiOverflow = 2;  // Smi operands gave a result that is no Smi
inline constexpr uint8_t kDouble = 4;
inline constexpr uint8_t kOddball = 8;
inline constexpr uint8_t kString = 16;
inline constexpr uint8_t kObject = 32;  // or a symbol
inline constexpr uint8_t kBigInt = 64;
inline constexpr uint8_t kUninternedString = 128;  // with kString; recorded by equality tests
}  // namespace operand_hint

// What the interpreter does first in a frame that a deoptimization rebuilt.
enum class Resumption : uint8_t {
  Reexecute,         // runs the bytecode
  TakeResult,        // the bytecode is done: its result goes to the accumulator
  DropResult,        // it is done and leaves the accumulator alone, as a store does
  TakeObjectResult,  // a constructor returned: the accumulator holds `this`, which only an object replaces
};

// Byte offsets from the start of a cell. The runtime asserts that its structs agree.
namespace layout {
inline constexpr int kWord = 8;
inline constexpr int kShapeId = 0;  // 32 bits; in FixedArray, FixedDoubleArray and Context, the length
inline constexpr int kKind = 4;
inline constexpr int kBarrierState = 5;
inline constexpr int kFlags = 6;
inline constexpr int kFixedArrayItems = 8;
inline constexpr int kHeapNumberValue = 8;
inline constexpr int kContextPrevious = 8;
inline constexpr int kContextSlots = 16;
inline constexpr int kPropertyCellValue = 8;
inline constexpr int kStringLength = 12;  // 32 bits
inline constexpr int kStringCharacters = 16;
inline constexpr int kObjectProperties = 8;
inline constexpr int kObjectElements = 16;
inline constexpr int kObjectSize = 24;
inline constexpr int kArrayLength = 24;
inline constexpr int kArraySize = 32;
inline constexpr int kFunctionInfo = 24;
inline constexpr int kFunctionContext = 32;
inline constexpr int kFunctionPrototype = 40;
inline constexpr int kFunctionSize = 48;
inline constexpr int kBoundTarget = 48;
inline constexpr int kBoundReceiver = 56;
inline constexpr int kBoundArguments = 64;
inline constexpr int kViewBuffer = 24;  // typed arrays and DataView
inline constexpr int kViewData = 32;
inline constexpr int kViewLength = 40;  // as it was at first: see runtime/objects/array_buffer.h
inline constexpr int kViewCurrentLength = 48;
inline constexpr int kGeneratorContext = 24;
inline constexpr int kGeneratorRegisters = 32;
inline constexpr int kGeneratorState = 40;
inline constexpr int kGeneratorInput = 48;
inline constexpr int kGeneratorResumeMode = 56;
inline constexpr int kGeneratorRunning = -1;  // a state; suspend ids count from 0
}  // namespace layout

}  // namespace seafan
