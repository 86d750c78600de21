// Lookups that the shape does not settle: megamorphic loads and prototype chains.
#include <algorithm>

#include "passes/lower/lowering.h"

namespace seafan::lowering {
namespace {

constexpr uint64_t kStrongToWeak = tagging::kWeakTag - tagging::kStrongTag;

bool is_called(Node value) {
  return std::ranges::any_of(value.uses(), [](const Use& use) {
    return use.index == 0 && (use.user.is(Op::JSCall) || use.user.is(Op::CheckValue) || use.user.is(Op::CheckFunction));
  });
}

}  // namespace

Node Lowering::look_up(Helper helper, Node object, Node key) {
  const Node found = call(helper, {object, key, address(Landmark::ValidMask)});
  check(differs(found, tagging::kException));
  return found;
}

// The key list of a for-in loop ends with the shape whose objects own all its keys.
Node Lowering::is_list_for_shape_of(Node list, Node cell) {
  const Node weak_shape = add(shape_of(cell), tagging::kWeakTag);
  return equal(load(Width::Word, within(list, 0), shape_number_of(list)), weak_shape);
}

// It probes the runtime's shared cache for the likelier handler: a prototype's method, or a field in the object.
LOWER(LoadProperty) {
  const Node receiver = node.value(), name = constant(node.constant());
  Label miss, done;
  if (!is_known(receiver, TypeMask::Cell)) continue_if(is_cell(receiver), miss, Likelihood::Likely);
  const Node shape = shape_of(receiver);
  const Node hash = bit_xor(narrow(shape), multiply(narrow(name), layout::kCacheNameMultiplier));
  const Node index = shift_right(multiply(hash, layout::kCacheMultiplier), 32 - layout::kCacheIndexBits);
  const Node entry = add(multiply(widen(index), layout::kCacheEntrySize), address(Landmark::MegamorphicCache));
  const Node other_shape = bit_xor(load(Width::Word, {entry, layout::kCacheEntryShape}), add(shape, tagging::kWeakTag));
  const Node other_name = bit_xor(load(Width::Word, {entry, layout::kCacheEntryName}), add(name, kStrongToWeak));
  continue_if(equal(bit_or(other_shape, other_name), 0), miss, Likelihood::Likely);
  const Node handler = load(Width::Word, {entry, layout::kCacheEntryHandler});

  if (is_called(node)) {
    continue_if(is_cell(handler), miss, Likelihood::Likely);
    const Node is_revoked = widen(flags_of(load(Width::Word, within(handler, layout::kGuardedWatchpoint))));
    const Node is_other =
        bit_xor(load(Width::Word, within(handler, layout::kGuardedHandler)), layout::kConstantHandler);
    continue_if(equal(bit_or(is_revoked, is_other), 0), miss, Likelihood::Likely);
    jump(done, tagged(subtract(load(Width::Word, within(handler, layout::kGuardedTarget)), kStrongToWeak)));
  } else {
    continue_if(is_smi(handler), miss, Likelihood::Likely);
    jump(done, load(Width::Tagged, within(add(receiver, shift_right(handler, tagging::kSmiShift)), 0)));
  }

  bind(miss);
  jump(done, look_up(Helper::load_property, receiver, name));
  return bind(done);
}

LOWER(LoadKeyedProperty) { return look_up(Helper::load_keyed_property, node.left(), node.right()); }
LOWER(HasProperty) { return equal(look_up(Helper::has_property, node.left(), node.right()), tagging::kTrue); }

// A for-in loop often asks this of each key.
LOWER(HasOwnProperty) {
  const Node object = node.left(), key = node.right(), next = origin_of(key);
  Label unknown, done;
  if (next.is(Op::JSForInNext)) {
    const Node list = next.value(2);
    if (!is_known(object, TypeMask::Cell)) continue_if(is_cell(object), unknown, Likelihood::Likely);
    continue_if(is_cell(key), unknown, Likelihood::Likely);
    continue_if(is_list_for_shape_of(list, object), unknown, Likelihood::Likely);
    jump(done, boolean(true));
    bind(unknown);
  }
  jump(done, equal(look_up(Helper::has_own_property, object, key), tagging::kTrue));
  return bind(done);
}

LOWER(CheckKind) {
  if (!is_known(node.value(), TypeMask::Cell)) check(is_cell(node.value()));
  check(equal(kind_of(node.value()), node.cell_kind()));
  return node.value();
}

LOWER(IsArray) {
  const Node value = node.value();
  Label done;
  if (!is_known(value, TypeMask::Cell)) continue_if(is_cell(value), done, Likelihood::Unknown, boolean(false));
  const Node kind = kind_of(value);
  check(negate(below(subtract(kind, CellKind::Proxy), 2)));
  jump(done, equal(kind, CellKind::Array));
  return bind(done);
}

LOWER(HasPrototype) {
  const Node value = node.left(), wanted = node.right(), yes = boolean(true), no = boolean(false);
  Label done;
  if (!is_known(value, TypeMask::Cell)) continue_if(is_cell(value), done, Likelihood::Unknown, no);
  if (!is_known(value, TypeMask::Object))
    continue_if(negate(below(kind_of(value), CellKind::Object)), done, Likelihood::Unknown, no);
  loop(value, [&](Node object) {
    static_assert(static_cast<int>(CellKind::Proxy) + 1 == static_cast<int>(CellKind::CallableProxy));
    check(negate(below(subtract(kind_of(object), CellKind::Proxy), 2)));
    const Node prototype = load(Width::Tagged, {shape_of(object), layout::kShapePrototype});
    continue_if(differs(prototype, wanted), done, Likelihood::Unknown, yes);
    continue_if(differs(prototype, 0), done, Likelihood::Unknown, no);
    return prototype;
  });
  return bind(done);
}

}  // namespace seafan::lowering
