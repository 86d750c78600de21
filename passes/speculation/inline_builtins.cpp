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
#include "passes/speculation/element_access.h"
#include "support/intrinsics.h"

namespace seafan {
namespace {

class BuiltinCall {
 public:
  BuiltinCall(Editor& edit, Node call) : edit_(edit), facts_(edit.facts), call_(call), failed_(call.failures()) {}

  // Without a default, so that the compiler names a builtin that has no case.
  bool reduce_builtin(KnownBuiltin builtin) {
    using enum KnownBuiltin;
    if (call_.is(Op::JSConstruct))
      return builtin == Array && unrefined(call_.right()) == unrefined(call_.left()) && new_array();
    switch (builtin) {
      case Array: return new_array();
      case ArrayIsArray: return is_array();
      case ArrayPop: return pop();
      case ArrayPush: return push();
      case MapGet: return collection(CellKind::Map, Op::CollectionGet);
      case MapHas: return collection(CellKind::Map, Op::CollectionHas);
      case MapSet: return collection(CellKind::Map, Op::CollectionSet);
      case SetAdd: return collection(CellKind::Set, Op::CollectionSet);
      case SetHas: return collection(CellKind::Set, Op::CollectionHas);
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
      case NumberIsNaN: return test_number(builtin);
      case StringCharAt: return character_at(false);
      case StringCharCodeAt: return character_at(true);
      case StringFromCharCode:
        return argument_count() == 1 &&
               lower([&](Splice& build) { return build.add(Op::StringFromCode, {truncated(build, 0)}); });
      case StringSlice: return slice(false);
      case StringSubstring: return slice(true);
      // Other passes see through these.
      case BigInt:
      case BigIntAsIntN:
      case BigIntAsUintN:
      case Number:
      case FunctionApply:
      case FunctionCall:
      case FunctionHasInstance:
      case None: break;
    }
    return false;
  }

  bool reduce_intrinsic(std::optional<Intrinsic> intrinsic) {
    if (intrinsic == Intrinsic::HasDefaultSpecies) return has_default_species();
    if (intrinsic == Intrinsic::ArrayConstructor && facts_.root("Array").value != ConstantId::None) {
      return edit_.replace(call_, edit_.constant(facts_.root("Array").value), "inline-builtin");
    }
    if (intrinsic != Intrinsic::ToLength || failed_.count) return false;
    return lower([&](Splice& build) {
      return build.add(Op::CheckBounds, {checked_int32(build, call_.value()), edit_.int32(INT32_MAX)});
    });
  }

 private:
  size_t argument_count() const { return call_.value_count() - 2; }
  Node argument(size_t index) { return index < argument_count() ? call_.value(index + 2) : edit_.undefined(); }
  Node receiver() const { return call_.right(); }

  bool lower(FunctionRef<Node(Splice&)> build_result) {
    if (!edit_.rewrite(call_, "inline-builtin")) return false;
    Splice build(edit_, call_);
    build.finish(edit_.box(build_result(build)));
    return true;
  }

  Node number(Builder& build, size_t index) {
    const bool takes_oddballs = failed_.has(DeoptReason::NotANumber) || index >= argument_count();
    return build.add(takes_oddballs ? Op::CheckNumberOrOddball : Op::CheckNumber, {argument(index)});
  }
  Node truncated(Builder& build, size_t index) { return build.add(Op::TruncateToInt32, {number(build, index)}); }
  Node index_argument(Builder& build, size_t index) {
    const bool may_be_double = failed_.has(DeoptReason::NotASmi) || is_known(argument(index), TypeMask::Number);
    return may_be_double ? build.add(Op::CheckFloat64IsInt32, {number(build, index)}, {0})
                         : checked_int32(build, argument(index));
  }
  Node string_receiver(Builder& build) {
    return build.add(Op::CheckType, {receiver()}, {TypeMask::String, DeoptReason::NotAString});
  }

  bool library_math(std::string_view name) {
    return lower([&](Splice& build) { return build.add(Op::Float64Math, {number(build, 0)}, {facts_.text(name)}); });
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

  bool character_at(bool as_code) {
    if (argument_count() != 1 || (!as_code && failed_.has(DeoptReason::OutOfBounds))) return false;
    return lower([&](Splice& build) {
      const Node string = string_receiver(build), index = index_argument(build, 0);
      const Node length = build.add(Op::StringLength, {string});
      if (!failed_.has(DeoptReason::OutOfBounds)) {
        const Node code = build.add(Op::StringCodeAt, {string, build.add(Op::CheckBounds, {index, length})});
        return as_code ? code : build.add(Op::StringFromCode, {code});
      }
      Join done;
      const Node beyond = build.branch(build.add(Op::Uint32LessThan, {index, length}), Likelihood::Likely);
      build.jump(done, {edit_.box(build.add(Op::StringCodeAt, {string, build.refine_bounds(index, length)}))});
      build.set_control(beyond);
      build.jump(done, {edit_.number(NAN)});
      const std::vector<Node> result = build.bind(done);
      return result.empty() ? edit_.undefined() : result[0];
    });
  }

  // The global tests and Number's differ only on what is no number.
  bool test_number(KnownBuiltin test) {
    if (failed_.count || argument_count() == 0) return false;
    return lower([&](Splice& build) {
      const Node value = build.add(Op::CheckNumber, {argument(0)});
      if (test == KnownBuiltin::IsNaN || test == KnownBuiltin::NumberIsNaN)
        return build.add(Op::Not, {build.add(Op::Float64Equal, {value, value})});
      // The difference is NaN for NaN and the infinities.
      const Node whole = test == KnownBuiltin::NumberIsInteger ? build.add(Op::Float64Trunc, {value}) : value;
      return build.add(Op::Float64Equal, {build.add(Op::Float64Sub, {value, whole}), edit_.float64(0)});
    });
  }

  bool slice(bool is_substring) {
    if (argument_count() == 0 || failed_.count) return false;
    return lower([&](Splice& build) {
      const Node string = string_receiver(build), begin = index_argument(build, 0);
      const Node end = argument_count() > 1 ? index_argument(build, 1) : build.add(Op::StringLength, {string});
      if (!is_substring) return build.add(Op::StringSlice, {string, begin, end});
      const auto extremum = [&](bool is_least, Node a, Node b) {
        return build.add(Op::Select, {build.add(Op::Int32LessThan, {a, b}), is_least ? a : b, is_least ? b : a},
                         {Rep::Int32});
      };
      const Node first = extremum(false, begin, edit_.int32(0)), second = extremum(false, end, edit_.int32(0));
      return build.add(Op::StringSlice, {string, extremum(true, first, second), extremum(false, first, second)});
    });
  }

  // Empty unless they are all of that kind.
  std::vector<ShapeId> receiver_shapes(Node object, CellKind kind) {
    std::vector<ShapeId> shapes = likely_receiver_shapes(call_, object);
    if (std::ranges::any_of(shapes, [&](ShapeId shape) { return facts_[shape].kind != kind; })) return {};
    return shapes;
  }

  bool collection(CellKind kind, Op op) {
    const std::vector<ShapeId> shapes = receiver_shapes(receiver(), kind);
    if (shapes.empty() || failed_.has(DeoptReason::CouldNotGrow))
      return edit_.missed(call_, "its receiver is not known");
    return lower([&](Splice& build) {
      const Node table = check_shapes(build, receiver(), shapes);
      if (op != Op::CollectionSet) return build.add(op, {table, argument(0)});
      build.add(op, {table, argument(0), argument(kind == CellKind::Map)});
      return table;
    });
  }

  bool is_array() {
    const Node value = unrefined(argument(0));
    const bool is_new = value.is(Op::Allocate);
    if (!is_new && overlaps(known_type(value), TypeMask::Object)) return false;
    return lower([&](Splice&) { return edit_.boolean(is_new && value.cell_kind() == CellKind::Array); });
  }

  Node empty_array(Builder& build, NewArrays site) {
    constexpr size_t kCapacity = 4;
    const ShapeId shape = array_shape(facts_, site.elements);
    if (holds_doubles(site.elements) || !can_allocate(facts_, shape)) {
      return build.add(Op::NewArray, {edit_.int32(0)}, {site.elements, site.flags});
    }
    const Node elements =
        allocate_elements(build, site.elements, std::vector(kCapacity, edit_.constant(ConstantId::Hole)));
    const Node array = allocate_object(build, shape, elements, {edit_.number(0)});
    edit_.graph.set_parameter(array, ParameterName::header_flags, site.flags);
    return array;
  }

  bool new_array() {
    const std::optional<NewArrays> known = new_arrays_of(call_);
    if (argument_count() > 1 || failed_.count || !known) return false;
    const NewArrays site = *known;
    if (argument_count() == 0) return lower([&](Splice& build) { return empty_array(build, site); });
    return lower([&](Splice& build) {
      const Node length =
          build.add(Op::CheckBounds, {checked_int32(build, argument(0)), edit_.int32(kMaxNewArrayLength)});
      return build.add(Op::NewArray, {length}, {to_holey(site.elements), site.flags});
    });
  }

  bool push() {
    const std::vector<ShapeId> shapes = receiver_shapes(receiver(), CellKind::Array);
    if (argument_count() != 1 || shapes.empty())
      return edit_.missed(call_, "it is not one value pushed on a known array");
    const StorePreparation preparation(facts_, call_, shapes, argument(0), false);
    const std::vector<ElementGroup>& groups = preparation.groups();
    if (groups.size() != 1 || !inherits_no_elements(facts_, shapes))
      return edit_.missed(call_, "the array is not plain");
    return lower([&](Splice& build) {
      assume_no_inherited_elements(edit_, shapes);
      preparation.widen_elements(build, receiver());
      const Node array = check_shapes(build, receiver(), groups[0].shapes);
      const Node value = checked_for_elements(build, argument(0), groups[0].kind), length = array_length(build, array);
      const Node elements = build.add(Op::EnsureCapacity, {array, build.load(array, fields::elements()), length});
      build.add(Op::StoreElement, {elements, length, value}, {groups[0].kind});
      const Node new_length = edit_.box(build.add(Op::Int32Add, {length, edit_.int32(1)}));
      build.store(array, fields::array_length(), new_length);
      return new_length;
    });
  }

  bool pop() {
    const std::vector<ShapeId> shapes = receiver_shapes(receiver(), CellKind::Array);
    const std::vector<ElementGroup> groups = group_by_elements(facts_, shapes);
    const bool are_plain = std::ranges::all_of(shapes, [&](ShapeId shape) { return facts_[shape].has_plain_elements; });
    if (groups.size() != 1 || !are_plain || !inherits_no_elements(facts_, shapes))
      return edit_.missed(call_, "the array is not plain");
    return lower([&](Splice& build) {
      assume_no_inherited_elements(edit_, shapes);
      const Node array = check_shapes(build, receiver(), shapes), length = array_length(build, array);
      Join done;
      const Node when_empty = build.branch(build.add(Op::Int32LessThan, {edit_.int32(0), length}), Likelihood::Likely);
      const Node last = build.refine_bounds(build.add(Op::Int32Sub, {length, edit_.int32(1)}), length);
      const Node elements = build.load(array, fields::elements());
      const Node value = load_element(build, elements, last, groups[0].kind, true);
      build.add(Op::ClearElement, {elements, last}, {groups[0].kind});
      build.store(array, fields::array_length(), edit_.box(last));
      build.jump(done, {value});
      build.set_control(when_empty);
      build.jump(done, {edit_.undefined()});
      const std::vector<Node> result = build.bind(done);
      return result.empty() ? edit_.undefined() : result[0];
    });
  }

  bool has_default_species() {
    const std::vector<ShapeId> shapes = receiver_shapes(call_.value(), CellKind::Array);
    const auto is_bare = [&](ShapeId shape) {
      return is_fast(facts_[shape].elements) && shape == array_shape(facts_, facts_[shape].elements);
    };
    const KnownValue& is_untouched = facts_.root("array_species");
    if (shapes.empty() || !std::ranges::all_of(shapes, is_bare) || is_untouched.value != ConstantId::True) return false;
    return lower([&](Splice& build) {
      edit_.assume(is_untouched.assumptions);
      check_shapes(build, call_.value(), shapes);
      return edit_.boolean(true);
    });
  }

  Editor& edit_;
  Facts& facts_;
  Node call_;
  Failures failed_;
};

}  // namespace

void inline_builtins(Editor& edit) {
  for_each_fixed_node(edit.graph, [&](Node node) {
    if (node.is(Op::JSCallRuntime)) {
      if (may_guess(edit, node)) BuiltinCall(edit, node).reduce_intrinsic(find_intrinsic(edit.facts[node.text()]));
      return;
    }
    if (!node.is(Op::JSCall) && !node.is(Op::JSConstruct)) return;
    const KnownBuiltin builtin = known_builtin(edit.facts, known_function(node.value()));
    if (builtin != KnownBuiltin::None && may_guess(edit, node)) BuiltinCall(edit, node).reduce_builtin(builtin);
  });
}

}  // namespace seafan
