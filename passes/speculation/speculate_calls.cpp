// Finds out what each call calls, from the graph or else from feedback under a check. It sees through `call`, `apply`,
// `bind` and spread arguments, and leaves a CallFunction, which the inliner can take. Native functions stay JSCalls.
//
//   %r = JSCall<{value=@add}> %f, undefined, %x    =>    CheckValue %f, @add
//                                                        %r = CallFunction<@add> @add, undefined, undefined, %x
//
// Sound because a target is either checked or a constant, and a list is spread only if it is new and the graph shows
// that nothing else can have changed it.
#include <algorithm>

#include "ir/op_groups.h"
#include "passes/pipeline.h"
#include "passes/speculation/speculation.h"
#include "support/numbers.h"

namespace seafan {
namespace {

constexpr size_t kMaxPolymorphicTargets = 4;

bool is_construct(Node call) { return call.is(Op::JSConstruct) || call.is(Op::JSConstructWithArrayLike); }

// Whether nothing but `reader` can have changed the new list of that length, or be given it. A keyed read may run a
// getter of a prototype, unless its key is certainly one of the list's own indices.
bool is_only_read(Node list, double length, Node reader) {
  return std::ranges::all_of(list.uses(), [&](const Use& use) {
    if (use.kind != EdgeKind::Value || use.user.is(Op::FrameState)) return true;
    const bool are_both_spreads = use.user.is(Op::JSCallWithSpread) && reader.is(Op::JSCallWithSpread);
    if (use.user == reader || are_both_spreads) return use.index + 1 == use.user.value_count();
    if (refined_input(use.user) == list) return is_only_read(use.user, length, reader);
    if (use.user.is(Op::LoadField)) return use.user.field() != fields::elements();
    if (!use.user.is(Op::JSGetKeyed) || use.index != 0) return false;
    const double key = as_number(use.user.right()).value_or(-1);
    return is_int32(key) && key >= 0 && key < length;
  });
}

// The items of an arguments object or a rest array that was made for an inlined call.
std::optional<std::vector<Node>> known_items(Node list, Node call) {
  list = unrefined(list);
  if (!list.is(Op::Allocate)) return std::nullopt;
  const auto kind = list.cell_kind();
  if (kind != CellKind::Array && kind != CellKind::Arguments) return std::nullopt;
  const Node elements = list.value(word_index(layout::kObjectElements));
  const bool is_tagged_store = elements.is(Op::Allocate) && elements.cell_kind() == CellKind::FixedArray;
  std::vector<Node> items = is_tagged_store ? elements.values() : std::vector<Node>();
  // A store may have room to spare, and a hole reads as whatever the prototypes have.
  const auto length = static_cast<double>(items.size());
  if (as_number(list.value(word_index(layout::kArrayLength))) != length) return std::nullopt;
  if (std::ranges::any_of(items, [](Node item) { return as_constant(item) == ConstantId::Hole; })) return std::nullopt;
  return is_only_read(list, length, call) ? std::optional(std::move(items)) : std::nullopt;
}

class CallSpeculation {
 public:
  explicit CallSpeculation(Editor& edit) : edit_(edit), facts_(edit.facts) {}

  void run() {
    static constexpr OpSet kSubjects = ops::kCalls | OpSet{Op::JSCreateArrayFromIterable, Op::JSEnterGenerator};
    for_each_fixed_node(edit_.graph, kSubjects, [&](Node node) {
      if (node.is(Op::JSCreateArrayFromIterable)) return copy_known_items(node);
      if (node.is(Op::JSEnterGenerator)) return speculate_resumption(edit_, node);
      for (pending_ = {node}; !pending_.empty();) {
        const Node call = pending_.back();
        pending_.pop_back();
        simplify(call);
      }
    });
  }

 private:
  bool simplify(Node call) {
    if (!call.is(Op::JSCall) && !call.is(Op::JSConstruct)) return spread_known_items(call);
    const FunctionId function = known_function(call.value());
    if (function == FunctionId::None) return guess_target(call);
    const auto closure = as_constant(call.value());
    if (const ConstantId copy = closure ? site_copy_of(call, *closure) : ConstantId::None; copy != ConstantId::None)
      return call_instead(call, call.op(), with_callee(call, edit_.constant(copy)), "use-site-copy");
    if (is_construct(call)) return construct_directly(call, function);
    const FunctionFact& callee = facts_[function];
    const KnownBuiltin builtin = known_builtin(facts_, function);
    if (builtin == KnownBuiltin::FunctionCall) return see_through_call(call);
    if (builtin == KnownBuiltin::FunctionApply) return see_through_apply(call);
    const ShapeId shape = closure ? facts_[*closure].shape : ShapeId::None;
    if (shape != ShapeId::None && facts_[shape].kind == CellKind::BoundFunction)
      return see_through_bind(call, *closure);
    if (callee.bytecode_size == 0 || callee.is_class_constructor || !edit_.rewrite(call, "call-directly")) return false;
    Splice build(edit_, call);
    build.finish(
        build.add(Op::CallFunction, entry_values(call, call.right(), edit_.undefined()), {function, site_id(call)}));
    return true;
  }

  static SiteId site_id(Node call) { return call.site_id(); }

  static std::vector<Node> with_callee(Node call, Node callee) {
    std::vector<Node> values = call.values();
    if (is_construct(call) && unrefined(values[1]) == unrefined(values[0])) values[1] = callee;
    values[0] = callee;
    return values;
  }

  static std::vector<Node> entry_values(Node call, Node receiver, Node new_target) {
    std::vector<Node> values = call.values();
    values[1] = receiver;
    values.insert(values.begin() + 2, new_target);
    return values;
  }

  Node add_call(Builder& build, Op op, Nodes values, SiteId site) {
    pending_.push_back(build.add(op, values, {site}));
    return pending_.back();
  }

  bool call_instead(Node call, Op op, Nodes values, std::string_view rule) {
    if (!edit_.rewrite(call, rule)) return false;
    Splice build(edit_, call);
    build.finish(add_call(build, op, values, site_of_inner_call(call)));
    return true;
  }

  bool guess_target(Node call) {
    if (as_constant(call.value())) return false;
    bool has_target = false;
    with_guess(edit_, call, [&](const Guess& guess) { has_target = check_target(guess); });
    if (has_target) return true;
    return call.value().is(Op::Phi) ? split_on_callee(call) : edit_.missed(call, "its target has varied");
  }

  // False if the site has seen no one target.
  bool check_target(const Guess& guess) {
    const Node call = guess.node, callee = call.value();
    const Site& site = guess.seen;
    const bool has_closure = site.value != ConstantId::None && facts_[site.value].function != FunctionId::None;
    const bool may_check = call.failures().count < 2 && site.state == Site::State::Specific;
    if (!may_check || (!has_closure && site.callee == FunctionId::None)) return false;
    if (!edit_.rewrite(call, has_closure ? "check-closure" : "check-function")) return true;
    Splice build(edit_, call);
    const Node checked =
        has_closure ? build.add(Op::CheckValue, {callee, edit_.constant(site.value)}, {DeoptReason::WrongCallTarget})
                    : build.add(Op::CheckFunction, {callee}, {site.callee});
    build.finish(add_call(build, call.op(), with_callee(call, has_closure ? edit_.constant(site.value) : checked),
                          site_id(call)));
    return true;
  }

  // A method of a polymorphic receiver is a Phi of constants: each gets a call of its own.
  bool split_on_callee(Node call) {
    const Node phi = call.value();
    std::vector<Node> targets;
    bool has_others = false;
    for (Node input : phi.values()) {
      const bool is_function = input.is(Op::Constant) && known_function(input) != FunctionId::None;
      has_others |= !is_function;
      if (is_function && std::ranges::find(targets, input) == targets.end()) targets.push_back(input);
    }
    if (targets.empty() || targets.size() > kMaxPolymorphicTargets) return edit_.missed(call, "its target has varied");
    if (!edit_.rewrite(call, "split-polymorphic-call")) return false;
    const SiteId site = site_without_feedback(call, 1 / static_cast<double>(targets.size()));
    Splice build(edit_, call);
    Join done;
    for (Node target : targets) {
      const bool is_only_one_left = target == targets.back() && !has_others;
      const Node other = is_only_one_left ? Node() : build.branch(build.add(Op::SameWord, {phi, target}));
      build.jump(done, {add_call(build, call.op(), with_callee(call, target), site)});
      build.set_control(other);
    }
    // The Refine hides the Phi, so that the rest is not split again.
    if (has_others)
      build.jump(done, {build.add(call.op(), with_callee(call, build.refine(phi, TypeMask::Value)), {site})});
    build.finish(done);
    return true;
  }

  bool see_through_call(Node call) {
    std::vector<Node> values = call.values(1);
    if (values.size() < 2) values.push_back(edit_.undefined());
    return is_callable_or_checked(call) && call_instead(call, Op::JSCall, values, "see-through-call");
  }

  bool see_through_apply(Node call) {
    std::vector<Node> values = call.values(1);
    values.resize(3, edit_.undefined());
    if (call.value_count() > 4 || !is_callable_or_checked(call)) return false;
    const auto items = is_known(values[2], TypeMask::Nullish) ? std::vector<Node>() : known_items(values[2], call);
    if (!items) return edit_.missed(call, "the list that `apply` spreads is not known");
    values.pop_back();
    values.insert(values.end(), items->begin(), items->end());
    return call_instead(call, Op::JSCall, values, "see-through-apply");
  }

  // `call` and `apply` have their own words for a receiver that cannot be called, so the runtime must meet that case.
  bool is_callable_or_checked(Node call) {
    if (is_known(call.right(), TypeMask::Callable)) return true;
    if (call.failures().has(DeoptReason::WrongType) || !edit_.rewrite(call, "check-callable")) return false;
    Splice build(edit_, call);
    std::vector<Node> values = call.values();
    values[1] = build.add(Op::CheckType, {values[1]}, {TypeMask::Callable, DeoptReason::WrongType});
    const Node checked_call = build.add(Op::JSCall, values, {site_id(call)});
    if (is_known(values[1], TypeMask::Callable)) pending_.push_back(checked_call);
    build.finish(checked_call);
    return false;
  }

  bool see_through_bind(Node call, ConstantId bound) {
    const auto word = [&](ConstantId cell, int32_t offset) { return facts_.word(cell, offset).value; };
    const ConstantId arguments = word(bound, layout::kBoundArguments);
    if (arguments == ConstantId::None) return false;
    std::vector<ConstantId> known{word(bound, layout::kBoundTarget), word(bound, layout::kBoundReceiver)};
    for (uint32_t i = 0; i < facts_[arguments].length; ++i) {
      known.push_back(word(arguments, static_cast<int32_t>(layout::kFixedArrayItems + i * layout::kWord)));
    }
    if (std::ranges::find(known, ConstantId::None) != known.end()) return false;
    std::vector<Node> values = call.values(2);
    for (auto at = known.rbegin(); at != known.rend(); ++at) values.insert(values.begin(), edit_.constant(*at));
    return call_instead(call, Op::JSCall, values, "see-through-bind");
  }

  bool assume_plain_iteration(Node new_list) {
    const KnownValue& is_untouched = facts_.root("array_iteration");
    if (is_untouched.value != ConstantId::True || unrefined(new_list).cell_kind() != CellKind::Array) return false;
    edit_.assume(is_untouched.assumptions);
    return true;
  }

  // `super(...rest)` and `new F(...rest)` make an array of their arguments first.
  void copy_known_items(Node copy) {
    const auto items = known_items(copy.value(), copy);
    const ShapeId shape = array_shape(facts_, ElementsKind::Packed);
    if (!items || unrefined(copy.value()).shape() != shape || !assume_plain_iteration(copy.value()) ||
        !edit_.rewrite(copy, "spread-known-items"))
      return;
    Splice build(edit_, copy);
    const Node elements = allocate_elements(build, ElementsKind::Packed, *items);
    build.finish(allocate_object(build, shape, elements, {edit_.number(static_cast<double>(items->size()))}));
  }

  bool spread_known_items(Node call) {
    std::vector<Node> values = call.values();
    const auto items = known_items(values.back(), call);
    if (!items) return edit_.missed(call, "the list that it spreads is not known");
    if (call.is(Op::JSCallWithSpread) && !assume_plain_iteration(values.back())) return false;
    values.pop_back();
    values.insert(values.end(), items->begin(), items->end());
    return call_instead(call, is_construct(call) ? Op::JSConstruct : Op::JSCall, values, "spread-known-items");
  }

  bool construct_directly(Node call, FunctionId function) {
    const FunctionFact& callee = facts_[function];
    const bool is_base = callee.constructor == ConstructorFlavor::Base;
    if (callee.bytecode_size == 0 || (!is_base && callee.constructor != ConstructorFlavor::Derived)) return false;
    const auto new_target = as_constant(call.right());
    if (is_base && !new_target) return edit_.missed(call, "new.target is not known");
    if (is_base && !can_allocate(facts_, facts_.constructor(*new_target).initial_shape)) return false;
    if (!edit_.rewrite(call, "construct-directly")) return false;
    Splice build(edit_, call);
    Node receiver = edit_.constant(ConstantId::Hole);
    if (is_base) {
      const ConstructorFact& instances = facts_.constructor(*new_target);
      edit_.assume(instances.assumptions);
      receiver = allocate_object(build, instances.initial_shape, {});
      build.state_after = state_that_keeps(receiver, build.state_after);
    }
    const Node result =
        build.add(Op::CallFunction, entry_values(call, receiver, call.right()), {function, site_id(call)});
    const Node is_object = build.add(Op::IsType, {result}, {TypeMask::Object});
    const Node made = is_base ? build.add(Op::Select, {is_object, result, receiver}, {Rep::Tagged}) : result;
    // The users of a JSConstruct may have dropped their checks that it is an object.
    build.finish(build.refine(made, TypeMask::Object));
    return true;
  }

  Node state_that_keeps(Node receiver, Node after) {
    const std::span<const int32_t> known = facts_[after.register_list()];
    std::vector<int32_t> indices(known.begin(), known.end());
    indices.push_back(registers::kAccumulator);
    std::vector<Node> values = after.values();
    values.push_back(receiver);
    const Parameters parameters{after.function_id(), after.resume_offset(), Resumption::TakeObjectResult,
                                facts_.list(indices)};
    return edit_.graph.add(Op::FrameState, values, parameters,
                           after.state() ? std::vector{after.state()} : std::vector<Node>());
  }

  Editor& edit_;
  Facts& facts_;
  std::vector<Node> pending_;  // calls that a rewrite made, which may simplify further
};

}  // namespace

void speculate_calls(Editor& edit) { CallSpeculation(edit).run(); }

}  // namespace seafan
