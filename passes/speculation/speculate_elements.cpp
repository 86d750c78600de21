// Turns keyed accesses that have seen indices into shape and bounds checks and raw loads and stores.
//
//   %v = JSGetKeyed<{shapes=[@smis]}> %a, %key     =>    %i = CheckSmi %key
//                                                        %array = CheckShape<@smis> %a
//                                                        %at = CheckBounds %i, (the length of %array)
//                                                        %v = LoadElement<PackedSmi> (its elements), %at
//
// Sound because a shape fixes the elements kind, and a hole or a miss reads as undefined only under the assumption that
// no prototype has elements. Dictionary elements and BigInt arrays stay generic.
#include <algorithm>

#include "passes/pipeline.h"
#include "passes/speculation/element_access.h"

namespace seafan {
namespace {

class ElementAccess {
 public:
  ElementAccess(Editor& edit, const Guess& guess)
      : edit_(edit),
        guess_(guess),
        node_(guess.node),
        receiver_(node_.value(node_.is(Op::JSIn))),
        key_(node_.value(!node_.is(Op::JSIn))),
        allows_out_of_bounds_(guess.seen.saw_out_of_bounds || node_.failures().has(DeoptReason::OutOfBounds)),
        allows_hole_(allows_out_of_bounds_ || guess.seen.saw_hole || node_.failures().has(DeoptReason::Hole)) {}

  bool speculate() {
    if (guess_.seen.state != Site::State::Specific) return edit_.missed(node_, "the site is megamorphic");
    if (guess_.seen.saw_names) return edit_.missed(node_, "its keys have not all been indices");
    if (!may_guess(edit_, node_)) return false;
    const std::vector<ShapeId> shapes = likely_shapes(guess_, receiver_);
    return node_.is(Op::JSGetKeyed) || node_.is(Op::JSIn) ? speculate_load(shapes) : speculate_store(shapes);
  }

 private:
  bool speculate_load(const std::vector<ShapeId>& shapes) {
    const std::vector<ElementGroup> groups = group_by_elements(edit_.facts, shapes);
    if (!can_handle(groups, allows_hole_)) return false;
    const auto is_string = [](const ElementGroup& group) { return group.holder == CellKind::String; };
    if (node_.is(Op::JSIn) && std::ranges::any_of(groups, is_string)) return false;
    if (!edit_.rewrite(node_, "load-element")) return false;
    Splice build(edit_, node_);
    index_ = checked_index(build);
    build.finish(dispatch_on_shape(build, receiver_, shapes_of(groups), {},
                                   [&](Node checked, size_t i) { return load(build, checked, groups[i]); }));
    return true;
  }

  bool speculate_store(const std::vector<ShapeId>& shapes) {
    const StorePreparation preparation(edit_.facts, node_, shapes, node_.value(2), allows_out_of_bounds_);
    const std::vector<ElementGroup>& groups = preparation.groups();
    if (node_.failures().has(DeoptReason::CouldNotGrow)) return edit_.missed(node_, "it has made elements sparse");
    const auto has_holes = [](const ElementGroup& group) { return is_holey(group.kind); };
    const bool may_add = allows_out_of_bounds_ || std::ranges::any_of(groups, has_holes);
    if (!can_handle(groups, may_add && node_.is(Op::JSSetKeyed)) || !edit_.rewrite(node_, "store-element"))
      return false;
    Splice build(edit_, node_);
    index_ = checked_index(build);
    preparation.widen_elements(build, receiver_);
    build.finish(dispatch_on_shape(build, receiver_, shapes_of(groups), {}, [&](Node checked, size_t i) {
      if (groups[i].holder == CellKind::TypedArray) {
        store_typed(build, checked, groups[i].kind);
      } else {
        store_fast(build, checked, groups[i]);
      }
      return node_.value(2);
    }));
    return true;
  }

  bool can_handle(const std::vector<ElementGroup>& groups, bool meets_missing_elements) {
    if (groups.empty()) return edit_.missed(node_, "only the runtime can reach these elements");
    for (const ElementGroup& group : groups) {
      if (group.holder == CellKind::TypedArray && node_.is(Op::JSDefineKeyed)) return false;
      if (group.holder == CellKind::TypedArray || !meets_missing_elements) continue;
      if (!inherits_no_elements(edit_.facts, group.shapes)) return edit_.missed(node_, "a prototype may have elements");
      assume_no_inherited_elements(edit_, group.shapes);
    }
    return true;
  }

  Node checked_index(Builder& build) {
    const bool may_be_double = guess_.seen.saw_double_index || node_.failures().has(DeoptReason::NotASmi);
    if (!may_be_double && !is_known(key_, TypeMask::Number)) return checked_int32(build, key_);
    return build.add(Op::CheckFloat64IsInt32, {checked_float64(build, key_)}, {0});
  }

  // Gives `outside` for an index that is out of bounds, if those are expected.
  Node within_bounds(Builder& build, Node length, CellKind holder, Node outside, FunctionRef<Node(Node index)> inside) {
    if (!allows_out_of_bounds_) return inside(build.add(Op::CheckBounds, {index_, length}));
    Join done;
    const Node beyond = build.branch(build.add(Op::Uint32LessThan, {index_, length}), Likelihood::Likely);
    build.jump(done, {inside(build.refine_bounds(index_, length))});
    build.set_control(beyond);
    // Anywhere but on a typed array, a negative index is a name.
    if (holder != CellKind::TypedArray) build.add(Op::CheckBounds, {index_, edit_.int32(INT32_MAX)});
    build.jump(done, {outside});
    const std::vector<Node> result = build.bind(done);
    return result.empty() ? outside : result[0];
  }

  Node typed_length(Builder& build, Node array) {
    return build.add(Op::UnboxInt32, {build.load_immutable(array, fields::view_length())});
  }

  Node load(Builder& build, Node receiver, const ElementGroup& group) {
    const bool is_test = node_.is(Op::JSIn);
    const Node outside = edit_.constant(is_test ? ConstantId::False : ConstantId::Undefined);
    if (group.holder == CellKind::String) {
      return within_bounds(build, build.add(Op::StringLength, {receiver}), group.holder, outside, [&](Node index) {
        return build.add(Op::StringFromCode, {build.add(Op::StringCodeAt, {receiver, index})});
      });
    }
    if (group.holder == CellKind::TypedArray) {
      return within_bounds(build, typed_length(build, receiver), group.holder, outside, [&](Node index) {
        if (is_test) return edit_.constant(ConstantId::True);
        const Node data = build.load_immutable(receiver, fields::view_data());
        const Node element = build.add(Op::LoadTyped, {receiver, data, index}, {group.kind});
        return edit_.box(group.kind == ElementsKind::Uint32 ? build.add(Op::Uint32ToFloat64, {element}) : element);
      });
    }
    const Node elements = build.load(receiver, fields::elements());
    const Node length =
        group.holder == CellKind::Array ? array_length(build, receiver) : build.add(Op::Capacity, {elements});
    return within_bounds(build, length, group.holder, outside, [&](Node index) {
      return is_test ? has_element(build, elements, index, group.kind)
                     : load_element(build, elements, index, group.kind, allows_hole_);
    });
  }

  Node has_element(Builder& build, Node elements, Node index, ElementsKind kind) {
    if (!is_holey(kind) || !allows_hole_) {
      load_element(build, elements, index, kind, false);
      return edit_.constant(ConstantId::True);
    }
    const Node element = build.add(Op::LoadElement, {elements, index}, {kind});
    const Node is_hole = holds_doubles(kind) ? build.add(Op::Float64IsHole, {element})
                                             : build.add(Op::IsType, {element}, {TypeMask::Hole});
    return edit_.box(build.add(Op::Not, {is_hole}));
  }

  void store_typed(Builder& build, Node array, ElementsKind kind) {
    const bool takes_oddballs = node_.failures().has(DeoptReason::NotANumber);
    Node value = build.add(takes_oddballs ? Op::CheckNumberOrOddball : Op::CheckNumber, {node_.value(2)});
    if (kind != ElementsKind::Float32 && kind != ElementsKind::Float64) {
      value = build.add(kind == ElementsKind::Uint8Clamped ? Op::ClampToUint8 : Op::TruncateToInt32, {value});
    }
    within_bounds(build, typed_length(build, array), CellKind::TypedArray, edit_.undefined(), [&](Node index) {
      build.add(Op::StoreTyped, {array, build.load_immutable(array, fields::view_data()), index, value}, {kind});
      return edit_.undefined();
    });
  }

  void store_fast(Builder& build, Node object, const ElementGroup& group) {
    const Node value = checked_for_elements(build, node_.value(2), group.kind);
    const bool is_array = group.holder == CellKind::Array;
    Node elements = build.load(object, fields::elements());
    const Node length = is_array ? array_length(build, object) : build.add(Op::Capacity, {elements});
    if (!allows_out_of_bounds_) {
      build.add(Op::StoreElement, {elements, build.add(Op::CheckBounds, {index_, length}), value}, {group.kind});
      return;
    }
    const Node one = edit_.int32(1);
    const Node limit = is_holey(group.kind) ? edit_.int32(INT32_MAX) : build.add(Op::Int32Add, {length, one});
    const Node index = build.add(Op::CheckBounds, {index_, limit});
    elements = build.add(Op::EnsureCapacity, {object, elements, index});
    build.add(Op::StoreElement, {elements, index, value}, {group.kind});
    if (!is_array) return;
    const Node is_within_length = build.add(Op::Int32LessThan, {index, length});
    const Node new_length =
        build.add(Op::Select, {is_within_length, length, build.add(Op::Int32Add, {index, one})}, {Rep::Int32});
    build.store(object, fields::array_length(), edit_.box(new_length));
  }

  Editor& edit_;
  const Guess& guess_;
  Node node_;
  Node receiver_;
  Node key_;
  Node index_;
  bool allows_out_of_bounds_;
  bool allows_hole_;
};

void expect_other_iterable(Editor& edit, Node test) {
  if (test.failures().count || !edit.rewrite(test, "iterate-by-protocol")) return;
  Splice build(edit, test);
  build.add(Op::CheckTrue, {build.add(Op::Not, {build.add(Op::IsArray, {test.value()})})}, {DeoptReason::WrongType});
  build.finish(edit.constant(ConstantId::False));
}

// An array with nothing of its own is iterated by index for as long as nobody touches the built-in iterator.
void speculate_fast_iteration(Editor& edit, const Guess& guess) {
  const Node node = guess.node;
  const std::vector<ShapeId> shapes = likely_shapes(guess, node.value());
  const auto is_bare_array = [&](ShapeId shape) {
    return is_fast(edit.facts[shape].elements) && shape == array_shape(edit.facts, edit.facts[shape].elements);
  };
  if (shapes.empty() || !may_guess(edit, node)) return;
  const auto may_be_array = [&](ShapeId shape) {
    const CellKind kind = edit.facts[shape].kind;
    return kind == CellKind::Array || kind == CellKind::Proxy || kind == CellKind::CallableProxy;
  };
  if (std::ranges::none_of(shapes, may_be_array)) return expect_other_iterable(edit, node);
  if (!std::ranges::all_of(shapes, is_bare_array)) return;
  const KnownValue& is_untouched = edit.facts.root("array_iteration");
  if (is_untouched.value != ConstantId::True || !inherits_no_elements(edit.facts, shapes)) return;
  if (!edit.rewrite(node, "iterate-by-index")) return;
  edit.assume(is_untouched.assumptions);
  assume_no_inherited_elements(edit, shapes);
  Splice build(edit, node);
  check_shapes(build, node.value(), shapes);
  build.finish(edit.constant(ConstantId::True));
}

}  // namespace

void speculate_elements(Editor& edit) {
  static constexpr OpSet kSubjects{Op::JSIsFastIterable, Op::JSGetKeyed, Op::JSSetKeyed, Op::JSDefineKeyed, Op::JSIn};
  for_each_fixed_node(edit.graph, kSubjects, [&](Node node) {
    if (node.is(Op::JSIsFastIterable)) {
      with_guess(edit, node, [&](const Guess& guess) { speculate_fast_iteration(edit, guess); });
    } else {
      with_guess(edit, node, [&](const Guess& guess) { ElementAccess(edit, guess).speculate(); });
    }
  });
}

}  // namespace seafan
