// Replaces calls of native builtins and of intrinsics by ops.
//
//   %r = JSCall @Math.sqrt, %math, %x     =>    %d = CheckNumber %x
//                                               %r = BoxFloat64(Float64Sqrt %d)
//
// A call has no feedback on its arguments, so each rule guesses the usual types, checks them, and gives up once a guess
// has failed. Needs the callee to be known, which speculate-calls has checked.
#include <algorithm>
#include <cmath>

#include "passes/pipeline.h"
#include "passes/speculation/builtin_call.h"
#include "passes/speculation/element_access.h"
#include "support/intrinsics.h"
#include "support/numbers.h"

namespace seafan {
namespace {

class BuiltinRules : BuiltinCall {
 public:
  using BuiltinCall::BuiltinCall;

  // Without a default, so that the compiler names a builtin that has no case.
  bool reduce_builtin(KnownBuiltin builtin) {
    using enum KnownBuiltin;
    if (node.is(Op::JSConstruct))
      return builtin == Array && unrefined(node.right()) == unrefined(node.left()) && new_array();
    switch (builtin) {
      case Array: return new_array();
      case ArrayIsArray: return is_array(argument(0));
      case ArrayAt: return inline_at(*this);
      case ArrayPop: return inline_pop(*this);
      case ArrayPush: return inline_push(*this);
      case MapGet: return inline_collection_method(*this, CellKind::Map, Op::CollectionGet);
      case MapHas: return inline_collection_method(*this, CellKind::Map, Op::CollectionHas);
      case MapSet: return inline_collection_method(*this, CellKind::Map, Op::CollectionSet);
      case MapSize: return inline_collection_method(*this, CellKind::Map, Op::CollectionSize);
      case SetAdd: return inline_collection_method(*this, CellKind::Set, Op::CollectionSet);
      case SetHas: return inline_collection_method(*this, CellKind::Set, Op::CollectionHas);
      case SetSize: return inline_collection_method(*this, CellKind::Set, Op::CollectionSize);
      case WeakMapGet: return inline_weak_lookup(*this, CellKind::WeakMap, true);
      case WeakMapHas: return inline_weak_lookup(*this, CellKind::WeakMap, false);
      case WeakSetHas: return inline_weak_lookup(*this, CellKind::WeakSet, false);
      case ArrayIteratorNext: return inline_iterator_next(*this, CellKind::ArrayIterator);
      case MapIteratorNext: return inline_iterator_next(*this, CellKind::MapIterator);
      case SetIteratorNext: return inline_iterator_next(*this, CellKind::SetIterator);
      case StringIteratorNext: return inline_iterator_next(*this, CellKind::StringIterator);
      case IteratorSelf: return lower([&](Splice&) { return receiver(); });

      case ObjectHasOwn: return has_own(argument(0), argument(1));
      case ObjectHasOwnProperty: return has_own(receiver(), argument(0));
      case ObjectIs: return same_value();
      case Boolean: return lower([&](Splice& build) { return build.add(Op::IsTruthy, {argument(0)}); });

      case DataViewByteLength:
        return !failed.count && lower([&](Splice& build) {
          return build.add(Op::ViewLength, {receiver_of_kind(build, CellKind::DataView)});
        });
      case DataViewGetInt8: return inline_view_load(*this, ElementsKind::Int8);
      case DataViewGetUint8: return inline_view_load(*this, ElementsKind::Uint8);
      case DataViewGetInt16: return inline_view_load(*this, ElementsKind::Int16);
      case DataViewGetUint16: return inline_view_load(*this, ElementsKind::Uint16);
      case DataViewGetInt32: return inline_view_load(*this, ElementsKind::Int32);
      case DataViewGetUint32: return inline_view_load(*this, ElementsKind::Uint32);
      case DataViewGetFloat32: return inline_view_load(*this, ElementsKind::Float32);
      case DataViewGetFloat64: return inline_view_load(*this, ElementsKind::Float64);
      case DataViewSetInt8: return inline_view_store(*this, ElementsKind::Int8);
      case DataViewSetUint8: return inline_view_store(*this, ElementsKind::Uint8);
      case DataViewSetInt16: return inline_view_store(*this, ElementsKind::Int16);
      case DataViewSetUint16: return inline_view_store(*this, ElementsKind::Uint16);
      case DataViewSetInt32: return inline_view_store(*this, ElementsKind::Int32);
      case DataViewSetUint32: return inline_view_store(*this, ElementsKind::Uint32);
      case DataViewSetFloat32: return inline_view_store(*this, ElementsKind::Float32);
      case DataViewSetFloat64: return inline_view_store(*this, ElementsKind::Float64);

      case MathAbs: return math(Op::Float64Abs);
      case MathCeil: return math(Op::Float64Ceil);
      case MathClz32: return math(Op::Int32CountLeadingZeros);
      case MathFloor: return math(Op::Float64Floor);
      case MathFround: return math(Op::Float64Fround);
      case MathImul: return math(Op::Int32Mul);
      case MathMax: return math(Op::Float64Max);
      case MathMin: return math(Op::Float64Min);
      case MathPow: return math(Op::Float64Pow);
      case MathRound: return math(Op::Float64Round);
      case MathSign: return sign();
      case MathSqrt: return math(Op::Float64Sqrt);
      case MathTrunc: return math(Op::Float64Trunc);
      case MathAcos: return library_math("acos");
      case MathAsin: return library_math("asin");
      case MathAtan: return library_math("atan");
      case MathCos: return library_math("cos");
      case MathExp: return library_math("exp");
      case MathLog: return library_math("log");
      case MathSin: return library_math("sin");
      case MathTan: return library_math("tan");
      case IsFinite:
      case IsNaN:
      case NumberIsFinite:
      case NumberIsInteger:
      case NumberIsSafeInteger:
      case NumberIsNaN: return test_number(builtin);
      case StringCharAt: return inline_character_at(*this, CharacterAs::String);
      case StringCharCodeAt: return inline_character_at(*this, CharacterAs::CodeUnit);
      case StringCodePointAt: return inline_character_at(*this, CharacterAs::CodePoint);
      case StringEndsWith: return inline_search(*this, Search::EndsWith);
      case StringIncludes: return inline_search(*this, Search::Includes);
      case StringIndexOf: return inline_search(*this, Search::IndexOf);
      case StringStartsWith: return inline_search(*this, Search::StartsWith);
      case StringFromCharCode:
        return argument_count() == 1 &&
               lower([&](Splice& build) { return build.add(Op::StringFromCode, {truncated(build, 0)}); });
      case StringFromCodePoint: return inline_from_code_point(*this);
      case StringSubstr: return inline_substr(*this);
      case StringSlice: return inline_slice(*this, false);
      case StringSubstring: return inline_slice(*this, true);
      // Other passes see through these.
      case BigInt:
      case BigIntAsIntN:
      case BigIntAsUintN:
      case Number:
      case FunctionApply:
      case FunctionCall:
      case FunctionHasInstance:
      case GeneratorNext:
      case None: break;
    }
    return false;
  }

  bool reduce_intrinsic(std::optional<Intrinsic> intrinsic) {
    if (intrinsic == Intrinsic::HasDefaultSpecies) return has_default_species();
    if (intrinsic == Intrinsic::IsArray) return is_array(node.value());
    if (intrinsic == Intrinsic::AdvanceCursor || intrinsic == Intrinsic::CursorKey ||
        intrinsic == Intrinsic::CursorValue)
      return inline_cursor(*this, *intrinsic);
    if (intrinsic == Intrinsic::ArrayConstructor && facts.root("Array").value != ConstantId::None) {
      return edit.replace(node, edit.constant(facts.root("Array").value), "inline-builtin");
    }
    if (intrinsic != Intrinsic::ToLength || failed.count) return false;
    return lower([&](Splice& build) {
      return build.add(Op::CheckBounds, {checked_int32(build, node.value()), edit.int32(INT32_MAX)});
    });
  }

 private:
  bool library_math(std::string_view name) {
    return lower([&](Splice& build) { return build.add(Op::Float64Math, {number(build, 0)}, {facts.text(name)}); });
  }

  bool math(Op op) {
    const bool is_variadic = op == Op::Float64Min || op == Op::Float64Max;
    if (is_variadic && argument_count() == 0) return false;
    return lower([&](Splice& build) {
      const auto operand = [&](size_t i) {
        return info(op).inputs[0] == Rep::Int32 ? truncated(build, i) : number(build, i);
      };
      Node result = operand(0);
      if (info(op).inputs.size == 1) return build.add(op, {result});
      for (size_t i = 1; i < (is_variadic ? argument_count() : 2); ++i) result = build.add(op, {result, operand(i)});
      return result;
    });
  }

  // The global tests and Number's differ only on what is no number.
  bool test_number(KnownBuiltin test) {
    if (failed.count || argument_count() == 0) return false;
    return lower([&](Splice& build) {
      const Node value = build.add(Op::CheckNumber, {argument(0)});
      if (test == KnownBuiltin::IsNaN || test == KnownBuiltin::NumberIsNaN)
        return build.add(Op::Not, {build.add(Op::Float64Equal, {value, value})});
      if (test == KnownBuiltin::NumberIsSafeInteger) {
        const Node size = build.add(Op::Float64Abs, {value});
        return build.add(Op::And, {build.add(Op::Float64Equal, {value, build.add(Op::Float64Trunc, {value})}),
                                   build.add(Op::Float64LessThanOrEqual, {size, edit.float64(kMaxSafeInteger)})});
      }
      // The difference is NaN for NaN and the infinities.
      const Node whole = test == KnownBuiltin::NumberIsInteger ? build.add(Op::Float64Trunc, {value}) : value;
      return build.add(Op::Float64Equal, {build.add(Op::Float64Sub, {value, whole}), edit.float64(0)});
    });
  }

  bool sign() {
    return lower([&](Splice& build) {
      const Node value = number(build, 0), zero = edit.float64(0);
      const auto if_less = [&](Node a, Node b, double result, Node otherwise) {
        return build.add(Op::Select, {build.add(Op::Float64LessThan, {a, b}), edit.float64(result), otherwise},
                         {Rep::Float64});
      };
      return if_less(zero, value, 1, if_less(value, zero, -1, value));
    });
  }

  // It differs from === only on two numbers.
  bool same_value() {
    return lower([&](Splice& build) {
      const Node a = argument(0), b = argument(1);
      const auto is_number = [&](Node value) { return build.add(Op::IsType, {value}, {TypeMask::Number}); };
      const auto equal = [&](Node x, Node y) { return build.add(Op::Float64Equal, {x, y}); };
      const auto inverse = [&](Node x) { return build.add(Op::Float64Div, {edit.float64(1), x}); };
      Join done;
      const Node otherwise = build.branch(build.add(Op::And, {is_number(a), is_number(b)}));
      const Node x = build.add(Op::CheckNumber, {a}), y = build.add(Op::CheckNumber, {b});
      const Node are_nan = build.add(Op::Not, {build.add(Op::Or, {equal(x, x), equal(y, y)})});
      const Node are_same = build.add(Op::And, {equal(x, y), equal(inverse(x), inverse(y))});
      build.jump(done, {edit.box(build.add(Op::Or, {are_same, are_nan}))});
      build.set_control(otherwise);
      build.jump(done, {edit.box(build.add(Op::StrictEqual, {a, b}))});
      const std::vector<Node> result = build.bind(done);
      return result.empty() ? edit.undefined() : result[0];
    });
  }

  bool has_own(Node object, Node key) {
    return !failed.has(DeoptReason::NotData) &&
           lower([&](Splice& build) { return build.add(Op::HasOwnProperty, {object, key}); });
  }

  bool is_array(Node value) {
    const Node origin = unrefined(value);
    const bool is_new = origin.is(Op::Allocate);
    if (is_new || !overlaps(known_type(origin), TypeMask::Object))
      return lower([&](Splice&) { return edit.boolean(is_new && origin.cell_kind() == CellKind::Array); });
    return !failed.has(DeoptReason::Proxy) && lower([&](Splice& build) { return build.add(Op::IsArray, {value}); });
  }

  Node empty_array(Builder& build, NewArrays site) {
    constexpr size_t kCapacity = 4;
    const ShapeId shape = array_shape(facts, site.elements);
    if (holds_doubles(site.elements) || !can_allocate(facts, shape)) {
      return build.add(Op::NewArray, {edit.int32(0)}, {site.elements, site.flags});
    }
    const Node elements =
        allocate_elements(build, site.elements, std::vector(kCapacity, edit.constant(ConstantId::Hole)));
    const Node array = allocate_object(build, shape, elements, {edit.number(0)});
    edit.graph.set_parameter(array, ParameterName::header_flags, site.flags);
    return array;
  }

  bool new_array() {
    const std::optional<NewArrays> known = new_arrays_of(node);
    if (argument_count() > 1 || failed.count || !known) return false;
    const NewArrays site = *known;
    if (argument_count() == 0) return lower([&](Splice& build) { return empty_array(build, site); });
    return lower([&](Splice& build) {
      const Node length =
          build.add(Op::CheckBounds, {checked_int32(build, argument(0)), edit.int32(kMaxNewArrayLength)});
      return build.add(Op::NewArray, {length}, {to_holey(site.elements), site.flags});
    });
  }

  bool has_default_species() {
    const std::vector<ShapeId> shapes = likely_shapes_of(node.value(), CellKind::Array);
    const auto is_bare = [&](ShapeId shape) {
      return is_fast(facts[shape].elements) && shape == array_shape(facts, facts[shape].elements);
    };
    const KnownValue& is_untouched = facts.root("array_species");
    if (shapes.empty() || !std::ranges::all_of(shapes, is_bare) || is_untouched.value != ConstantId::True) return false;
    return lower([&](Splice& build) {
      edit.assume(is_untouched.assumptions);
      check_shapes(build, node.value(), shapes);
      return edit.boolean(true);
    });
  }
};

}  // namespace

void inline_builtins(Editor& edit) {
  static constexpr OpSet kSubjects{Op::JSCallRuntime, Op::JSCall, Op::JSConstruct};
  for_each_fixed_node(edit.graph, kSubjects, [&](Node node) {
    if (node.is(Op::JSCallRuntime)) {
      if (may_guess(edit, node)) BuiltinRules(edit, node).reduce_intrinsic(find_intrinsic(edit.facts[node.text()]));
      return;
    }
    const KnownBuiltin builtin = known_builtin(edit.facts, known_function(node.value()));
    if (builtin != KnownBuiltin::None && may_guess(edit, node)) BuiltinRules(edit, node).reduce_builtin(builtin);
  });
}

}  // namespace seafan
