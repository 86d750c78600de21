#include "backend/helpers.h"

#include <cmath>
#include <cstdio>
#include <tuple>

#include "backend/probes.h"
#include "ir/arithmetic.h"
#include "ir/type.h"
#include "ir/values.h"
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/string/string_iterator.h"
#include "runtime/interpreter/caches/named_access.h"
#include "runtime/objects/array.h"
#include "runtime/objects/bigint.h"
#include "runtime/objects/operator_names.h"
#include "runtime/objects/string_join.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "support/bigint_model.h"
#include "support/numbers.h"

namespace seafan {
namespace {
namespace helpers {

void* allocate(Runtime& rt, size_t size) { return rt.heap.allocate_slowly(size); }
void remember_store(Value host, const void* slot) { Cell::remember_store(host.as_cell(), slot); }

Value new_array(Runtime& rt, int32_t length, int32_t kind, int32_t flags) {
  constexpr uint32_t kCapacityOfEmptyArray = 4;
  const auto elements = static_cast<ElementsKind>(kind);
  JSArray* array =
      length ? JSArray::with_length(rt, length, elements) : JSArray::make(rt, elements, kCapacityOfEmptyArray);
  array->flags = flags;
  return array;
}

Value grow_elements(Runtime& rt, Value object, int32_t index) {
  if (!object.as<JSObject>()->grow_elements_for(rt, index)) return Thrown{};
  return object.as<JSObject>()->elements.get();
}

void grow_properties(Runtime& rt, Value object, Shape* next) { object.as<JSObject>()->grow_overflow_for(rt, next); }

void transition_elements(Runtime& rt, Value object, Shape* target) {
  object.as<JSObject>()->transition_elements(rt, target->elements_kind());
}

template <auto look_up, auto... options>
[[gnu::noinline, clang::preserve_most]] Value look_up_slowly(Runtime& rt, Value object, Value key,
                                                             const uint64_t* valid_mask) {
  const Value found = look_up(rt, object, key, options...);
  return *valid_mask ? found : Thrown{};
}

[[gnu::always_inline]] inline Value load_property(Runtime& rt, Value receiver, Value name, const uint64_t* valid_mask) {
  Value found;
  if (receiver.is_cell() && load_shared_quickly(rt, receiver.as_cell(), PropertyKey::name(name), found)) return found;
  return look_up_slowly<load_keyed_without_effects>(rt, receiver, name, valid_mask);
}

[[gnu::always_inline]] inline Value load_keyed_property(Runtime& rt, Value receiver, Value key,
                                                        const uint64_t* valid_mask) {
  // A string that is an index needs no test: no cache or table of names has it.
  const Cell* name = key.is_string() ? key.as<String>()->known_interned() : key.is_symbol() ? key.as_cell() : nullptr;
  if (Value found;
      name && receiver.is_cell() && load_shared_quickly(rt, receiver.as_cell(), PropertyKey::name(Value(name)), found))
    return found;
  if (key.is_smi() && receiver.is_object()) {
    const Value element = peek_element(receiver.as<JSObject>(), static_cast<uint32_t>(key.as_smi()));
    if (!element.is_hole()) return element;
  }
  return look_up_slowly<load_keyed_without_effects>(rt, receiver, key, valid_mask);
}

template <LookIn look_in>
[[gnu::always_inline]] inline Value has(Runtime& rt, Value object, Value key, const uint64_t* valid_mask) {
  if (PropertyKey name; object.is_object() && is_known_name(key, name)) {
    if (const auto known = has_shared_quickly(rt, object.as<JSObject>(), name, look_in)) return Value::boolean(*known);
  }
  return look_up_slowly<has_without_effects, look_in>(rt, object, key, valid_mask);
}
constexpr auto has_property = has<LookIn::Chain>, has_own_property = has<LookIn::Own>;

Value heap_number(Runtime& rt, double number) { return Value::number(rt, number); }
bool is_truthy(Value value) { return to_boolean_slowly(value); }

[[gnu::noinline, clang::preserve_most]] bool strictly_equal_slowly(Runtime& rt, Value left, Value right) {
  if (left.is_string()) return right.is_string() && left.as<String>()->equals(rt, right.as<String>());
  return seafan::strictly_equal(rt, left, right);
}

[[gnu::always_inline]] inline bool strictly_equal(Runtime& rt, Value left, Value right) {
  if (left.is_string() && left != right) {
    const String *first = left.as<String>(), *second = right.try_as<String>();
    if (!second || (first->is_interned() && second->is_interned()) || first->length() != second->length()) return false;
  }
  return strictly_equal_slowly(rt, left, right);
}

Value type_of(Runtime& rt, Value value) { return type_name(rt, seafan::type_of(value)); }

int32_t string_code_at(Runtime& rt, Value string, int32_t index) { return string.as<String>()->flatten(rt)[index]; }

Value string_from_code(Runtime& rt, int32_t code) { return String::from_code_unit(rt, static_cast<char16_t>(code)); }

Value string_slice(Runtime& rt, Value string, int32_t begin, int32_t end) {
  const auto length = static_cast<int32_t>(string.as<String>()->length());
  const auto position = [&](int32_t index) { return std::clamp(index < 0 ? index + length : index, 0, length); };
  return string.as<String>()->substring(rt, position(begin), std::max(position(begin), position(end)));
}

Value string_concat(Runtime& rt, Value left, Value right) {
  if (left.as<String>()->length() + right.as<String>()->length() > String::kMaxLength) return Thrown{};
  return *String::concat(rt, left.as<String>(), right.as<String>());
}

Value string_join(Runtime& rt, Value parts) {
  return join_strings(rt, {parts.as<FixedArray>()->values(), parts.as<FixedArray>()->length()});
}

Value bigint_arithmetic(Runtime& rt, int32_t op, Value left, Value right) {
  return apply_to_bigints(rt, static_cast<Op>(op), left, right);
}

int32_t bigint_compare(Value left, Value right) {
  const std::strong_ordering order = left.as<BigInt>()->compare(right.as<BigInt>());
  return (order > 0) - (order < 0);
}

Value bigint_of_int64(Runtime& rt, uint64_t bits) { return BigInt::from_int64(rt, static_cast<int64_t>(bits)); }
Value bigint_of_uint64(Runtime& rt, uint64_t bits) { return BigInt::from_uint64(rt, bits); }

uint64_t uint64_quotient(uint64_t left, uint64_t right) { return right == 0 ? 0 : left / right; }
uint64_t int64_quotient(uint64_t left, uint64_t right) {
  if (right == UINT64_MAX) return -left;
  return right == 0 ? 0 : static_cast<int64_t>(left) / static_cast<int64_t>(right);
}

bool uint64_product_fits(uint64_t left, uint64_t right) { return !__builtin_mul_overflow(left, right, &left); }
bool int64_product_fits(uint64_t left, uint64_t right) {
  int64_t product = 0;
  return !__builtin_mul_overflow(static_cast<int64_t>(left), static_cast<int64_t>(right), &product);
}

int32_t string_compare(Runtime& rt, Value left, Value right) {
  const int order = left.as<String>()->compare(rt, right.as<String>());
  return (order > 0) - (order < 0);
}

int32_t string_index_of(Runtime& rt, Value text, Value needle, int32_t from) {
  const FlatView units = text.as<String>()->flatten(rt), wanted = needle.as<String>()->flatten(rt);
  return static_cast<int32_t>(find_text(units, wanted, from).value_or(-1));
}

bool string_occurs_at(Runtime& rt, Value text, Value needle, int32_t index) {
  const FlatView units = text.as<String>()->flatten(rt), wanted = needle.as<String>()->flatten(rt);
  return index >= 0 && int64_t{index} + wanted.length <= units.length && occurs_at(units, wanted, index);
}

Value number_to_string(Runtime& rt, double number) { return seafan::number_to_string(rt, number); }

Value collection_get(Runtime& rt, Value collection, Value key) {
  return seafan::collection_get(rt, collection.as<JSCollection>(), key);
}

bool collection_has(Runtime& rt, Value collection, Value key) {
  return seafan::collection_has(rt, collection.as<JSCollection>(), key);
}

bool collection_set(Runtime& rt, Value collection, Value key, Value value) {
  return seafan::collection_set(rt, collection.as<JSCollection>(), key, value);
}

Value weak_collection_get(Value collection, Value key) {
  return key.is_cell() ? collection.as<JSWeakCollection>()->table->get(key.as_cell()) : Value::hole();
}

Value step_array_iterator(Runtime& rt, Value iterator) {
  return iterator.as<JSArrayIterator>()->step_without_effects(rt);
}
Value step_string_iterator(Runtime& rt, Value iterator) { return iterator.as<JSStringIterator>()->step(rt); }
Value step_collection_iterator(Runtime& rt, Value iterator) { return iterator.as<JSCollectionIterator>()->step(rt); }

double float32_from_bits(int32_t bits) { return std::bit_cast<float>(bits); }

void assert_type(Runtime& rt, Value value, int32_t classes_and_flags, double min, double max, int32_t node) {
  const int32_t mask = classes_and_flags & UINT16_MAX, number_flags = classes_and_flags >> 16;
  bool holds = overlaps(class_of(value), static_cast<TypeMask>(mask));
  if (holds && value.is_number()) {
    const double number = value.as_number();
    const Type actual = Type::of_number(number);
    holds = (actual.number_flags() & ~number_flags) == 0 && (std::isnan(number) || (min <= number && number <= max));
  }
  if (holds) return;
  std::fflush(stdout);
  fmt::print(stderr, "seafan: the AssertType #{} expected {} within [{}, {}], and got {} {}\n", node,
             describe(static_cast<TypeMask>(mask)), min, max, describe(class_of(value)),
             overlaps(class_of(value), TypeMask::Value) ? describe(rt, value) : "");
  std::abort();
}

void probe_value(Runtime& rt, Value value) { rt.state<Probes>().values.push_back(value); }
void probe(Runtime& rt, int32_t key, int32_t index) { rt.state<Probes>().fire(key, index); }

using seafan::wrap_large_to_int32;
constexpr auto modulo = number_modulo, power = number_power;
constexpr MathFunction sin = ::sin, cos = ::cos, tan = ::tan, asin = ::asin, acos = ::acos, atan = ::atan, exp = ::exp,
                       log = ::log;

}  // namespace helpers

template <class T>
constexpr Rep kRepOf = std::is_void_v<T>            ? Rep::None
                       : std::is_same_v<T, Value>   ? Rep::Tagged
                       : std::is_same_v<T, double>  ? Rep::Float64
                       : std::is_same_v<T, int32_t> ? Rep::Int32
                       : std::is_same_v<T, bool>    ? Rep::Bool
                                                    : Rep::Word;

template <class T>
T from_word(uint64_t word) {
  if constexpr (std::is_reference_v<T>) {
    return *std::bit_cast<std::remove_reference_t<T>*>(word);
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(word);
  } else {
    return std::bit_cast<T>(word);
  }
}

template <auto function>
struct Binding;
template <class Result, class... Parameters, Result (*function)(Parameters...)>
struct Binding<function> {
  __attribute__((preserve_most)) static Result call_seldom(Parameters... parameters) { return function(parameters...); }

  static uint64_t call_on_words(const uint64_t* words) {
    // Braces evaluate in order.
    const std::tuple<Parameters...> arguments{from_word<Parameters>(*words++)...};
    if constexpr (std::is_void_v<Result>) {
      std::apply(function, arguments);
      return 0;
    } else if constexpr (std::is_integral_v<Result>) {
      return std::apply(function, arguments);
    } else {
      return std::bit_cast<uint64_t>(std::apply(function, arguments));
    }
  }

  static HelperFunction bind(const HelperInfo& row) {
    SEAFAN_CHECK(row.result == kRepOf<Result> && std::ranges::equal(row.arguments, std::array{kRepOf<Parameters>...}));
    return {row.is_seldom ? reinterpret_cast<uintptr_t>(call_seldom) : reinterpret_cast<uintptr_t>(function),
            call_on_words};
  }
};

}  // namespace

const HelperFunction& function_of(Helper helper) {
  static const HelperFunction kFunctions[] = {
#define HELPER(name, ...) Binding<helpers::name>::bind(info(Helper::name)),
#include "ir/helpers.def"
  };
  return kFunctions[static_cast<size_t>(helper)];
}

// The op may run ahead of the checks that would refuse its operands, and then its result is not used.
Value apply_to_bigints(Runtime& rt, Op op, Value left, Value right) {
  BigInt *a = left.as<BigInt>(), *b = right.as<BigInt>();
  if (std::max(a->limb_count(), b->limb_count()) > bigint_limit::kOperandBits / 64) return left;
  const auto apply = [&](BinaryOperator named, bool is_defined = true) {
    return is_defined ? BigInt::apply(rt, named, a, b) : left;
  };
  const auto is_count = [&] { return b->is_uint64() && b->to_uint64() < bigint_limit::kShiftCounts; };
  switch (op) {
    case Op::BigIntAdd: return apply(BinaryOperator::Add);
    case Op::BigIntSub: return apply(BinaryOperator::Sub);
    case Op::BigIntMul: return apply(BinaryOperator::Mul);
    case Op::BigIntDiv: return apply(BinaryOperator::Div, !b->is_zero());
    case Op::BigIntMod: return apply(BinaryOperator::Mod, !b->is_zero());
    case Op::BigIntOr: return apply(BinaryOperator::BitwiseOr);
    case Op::BigIntXor: return apply(BinaryOperator::BitwiseXor);
    case Op::BigIntAnd: return apply(BinaryOperator::BitwiseAnd);
    case Op::BigIntShiftLeft: return apply(BinaryOperator::ShiftLeft, is_count());
    case Op::BigIntShiftRight: return apply(BinaryOperator::ShiftRight, is_count());
    default: SEAFAN_UNREACHABLE();
  }
}

TypeMask class_of(Value value) {
  if (value.is_string()) return value.as<String>()->is_interned() ? TypeMask::InternedString : TypeMask::OtherString;
  if (value.is_cell()) return type_of_instances(value.as_cell()->kind);
  if (value.is_smi()) return TypeMask::Smi;
  if (value.is_immediate_double()) return TypeMask::ImmediateDouble;
  if (value.is_nullish()) return value.is_null() ? TypeMask::Null : TypeMask::Undefined;
  return value.is_boolean() ? TypeMask::Boolean : TypeMask::Hole;
}

}  // namespace seafan
