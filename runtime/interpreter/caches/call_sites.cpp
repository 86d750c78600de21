// Call feedback, and calls whose arguments are spread.
#include "runtime/interpreter/caches/call_sites.h"

#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/sites.h"
#include "runtime/operations/calls.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/iteration.h"
#include "support/short_copy.h"

namespace seafan {
namespace {

// To the collector it is a FixedArray.
struct BuiltinTarget : Cell {
  enum class Role : int32_t { None, Copied, ArrayConstructor, Call, Apply };

  static BuiltinTarget* at(FeedbackSite site) {
    return site.word()->is_cell() ? site.word()->as<BuiltinTarget>() : nullptr;
  }
  Role role() const { return static_cast<Role>(role_word->as_smi()); }

  Slot builtin;
  Slot role_word;
  // The copy; the AllocationSite; or what was applied, weakly, which is undefined at first and a Smi once it varies.
  Slot kept;
};

using Role = BuiltinTarget::Role;

constexpr uint32_t kMostStackArguments = 64;

Role role_of(Runtime& rt, const JSFunction* function) {
  if (function->info->wants_feedback_for_each_site) return Role::Copied;
  if (function == rt.constructor(Builtin::Array)) return Role::ArrayConstructor;
  const std::string_view name = function->info->builtin_name ? function->info->builtin_name : "";
  if (name == "Function.prototype.call") return Role::Call;
  return name == "Function.prototype.apply" ? Role::Apply : Role::None;
}

Value first_target(Runtime& rt, JSFunction* callee) {
  const Role role = role_of(rt, callee);
  if (role == Role::None) return weak_feedback(rt, callee);
  const Value kept =
      role == Role::ArrayConstructor ? AllocationSite::make(rt, ElementsKind::PackedSmi) : Value::undefined();
  return FixedArray::copy_of(rt, {callee, Value::smi(static_cast<int32_t>(role)), kept});
}

Value widened_target(Runtime& rt, Value known, Value callee, bool has_run) {
  if (!callee.is_callable()) return kMegamorphic;
  auto* function = callee.as<JSFunction>();
  if (!has_run) return first_target(rt, function);
  const auto* closure = known.as_weak<Cell>();
  const bool has_died = known == Value::smi(0);
  const bool shares_literal = closure && closure->is<JSFunction>() &&
                              static_cast<const JSFunction*>(closure)->info.get() == function->info.get();
  if ((has_died || shares_literal) && function->info->code) return weak_feedback(rt, function->info.get());
  return kMegamorphic;
}

void record_applied(Runtime& rt, BuiltinTarget& target, Value applied) {
  if (target.kept->is_undefined() && applied.is_callable()) {
    target.kept.set(&target, weak_feedback(rt, applied.as_cell()));
  } else if (!applied.is_cell() || target.kept.get() != Value::weak(applied.as_cell())) {
    target.kept.init(kMegamorphic);
  }
}

// `Array()` and `Array(length)` start in the kind that this site's earlier arrays came to. Null for other arguments.
JSArray* make_array(Runtime& rt, AllocationSite* origin, Arguments arguments) {
  constexpr uint32_t kInitialCapacity = 4;
  const ElementsKind kind = origin->elements_kind();
  JSArray* array = nullptr;
  if (arguments.size() == 0) {
    array = JSArray::make(rt, kind, kInitialCapacity);
  } else if (arguments.size() > 1) {
    array = JSArray::from_values(rt, arguments, kind);
  } else if (arguments[0].is_smi() && arguments[0].as_smi() >= 0) {
    array = JSArray::with_length(rt, arguments[0].as_smi(), to_holey(kind));
  }
  if (array && is_fast(array->elements_kind())) origin->track(rt, array);
  return array;
}

Status append_spread(Runtime& rt, Value iterable, ValueVector& list) {
  if (is_fast_iterable(rt, iterable)) return append_array_like(rt, iterable, list);
  return iterate(rt, iterable, [&](Value value) -> Status {
    if (list.size() >= kMaxArguments) return throw_stack_overflow(rt);
    list.push_back(value);
    return Done{};
  });
}

// The elements of a short array or arguments object, if reading them and its length runs nothing and finds no hole.
[[gnu::always_inline]] inline std::optional<Arguments> plain_elements(Runtime& rt, Value list) {
  if (!list.is_cell()) return std::nullopt;
  const Shape* shape = list.as_cell()->shape();
  Value length = Value::undefined();
  if (list.is<JSArray>() && is_fast(shape->elements_kind()) && !holds_doubles(shape->elements_kind())) {
    length = Value::smi(static_cast<int32_t>(list.as<JSArray>()->length()));
  } else if (shape == rt.arguments_shape(true) || shape == rt.arguments_shape(false)) {
    length = *reinterpret_cast<const Value*>(list.as<JSObject>() + 1);
  }
  if (!length.is_smi()) return std::nullopt;
  const auto count = static_cast<uint32_t>(length.as_smi());
  const auto* store = static_cast<FixedArray*>(list.as<JSObject>()->elements.get());
  if (count > std::min(store->length(), kMostStackArguments)) return std::nullopt;
  const Arguments elements(store->values(), count);
  return is_holey(shape->elements_kind()) && std::ranges::any_of(elements, &Value::is_hole) ? std::nullopt
                                                                                            : std::optional(elements);
}

// The elements are copied, since the callee may change them while it still reads its arguments.
template <class Enter>
[[gnu::always_inline]] inline Value with_joined(Arguments leading, Arguments elements, Enter enter) {
  const size_t count = leading.size() + elements.size();
  auto* all = static_cast<Value*>(__builtin_alloca((count + 1) * sizeof(Value)));
  copy_words(all, leading.begin(), leading.size());
  copy_words(all + leading.size(), elements.begin(), elements.size());
  return enter(Arguments(all, count));
}

}  // namespace

void record_call(Runtime& rt, Value callee, FeedbackSite site) {
  if (count_expected_call(site, callee)) return;
  const int32_t count = site.word(1)->as_smi();
  if (const BuiltinTarget* target = BuiltinTarget::at(site); !target || target->builtin.get() != callee) {
    site.word(0).set(site.vector, widened_target(rt, site.word(0), callee, count != 0));
  }
  site.word(1).init(Value::smi(static_cast<int32_t>(count + 1U)));
}

Value call_at_site(Runtime& rt, Value callee, Value receiver, Arguments arguments, FeedbackSite site) {
  record_call(rt, callee, site);
  BuiltinTarget* target = BuiltinTarget::at(site);
  if (!target) return call(rt, callee, receiver, arguments);
  if (target->role() == Role::Copied) {
    callee = site_copy_of(rt, callee.as<JSFunction>(), site);
  } else if (target->role() == Role::ArrayConstructor) {
    if (JSArray* array = make_array(rt, target->kept->as<AllocationSite>(), arguments)) return array;
  } else {
    record_applied(rt, *target, receiver);
    if (receiver.is_callable()) {
      if (target->role() == Role::Call) return call(rt, receiver, arguments[0], arguments.from(1));
      if (arguments[1].is_object()) return call_with_array_like(rt, receiver, arguments[0], arguments[1]);
    }
  }
  return call(rt, callee, receiver, arguments);
}

Value construct_at_site(Runtime& rt, Value constructor, Arguments arguments, Value new_target, FeedbackSite site) {
  record_call(rt, constructor, site);
  const BuiltinTarget* target = BuiltinTarget::at(site);
  if (target && target->role() == Role::ArrayConstructor && new_target == constructor) {
    if (JSArray* array = make_array(rt, target->kept->as<AllocationSite>(), arguments)) return array;
  }
  return construct(rt, constructor, arguments, new_target);
}

JSFunction* site_copy_of(Runtime& rt, JSFunction* builtin, FeedbackSite site) {
  BuiltinTarget* target = BuiltinTarget::at(site);
  if (!target || target->role() != Role::Copied || target->builtin.get() != builtin) return builtin;
  if (target->kept->is_undefined()) {
    JSFunction* copy = copy_with_own_feedback(rt, builtin);
    if (!copy) return builtin;
    target->kept.set(target, copy);
  }
  return target->kept->as<JSFunction>();
}

CallFeedback read_call_feedback(Runtime& rt, FeedbackSite site) {
  using State = CallFeedback::State;
  const Value word = site.word(0);
  CallFeedback feedback{.count = static_cast<uint32_t>(site.word(1)->as_smi())};
  if (word == Value::smi(0) && feedback.count == 0) return feedback;
  feedback.state = word == kMegamorphic ? State::Megamorphic : State::OneClosure;
  if (const BuiltinTarget* target = BuiltinTarget::at(site)) {
    feedback.closure = target->builtin->as<JSFunction>();
    feedback.site_copy = target->kept->try_as<JSFunction>();
    feedback.applied = target->kept->as_weak<JSFunction>();
    if (target->role() == Role::ArrayConstructor) {
      feedback.elements_kind = target->kept->as<AllocationSite>()->elements_kind();
      feedback.array_flags = target->kept->as<AllocationSite>()->shape_id;
    }
  } else if (Cell* cell = word.as_weak<Cell>(); cell && cell->is<FunctionInfo>()) {
    feedback.state = State::OneLiteral;
    feedback.literal = static_cast<FunctionInfo*>(cell);
  } else {
    feedback.closure = static_cast<JSFunction*>(cell);
  }
  return feedback;
}

Value call_with_spread(Runtime& rt, Value callee, Value receiver, Arguments arguments) {
  const Arguments leading(arguments.begin(), arguments.size() - 1);
  const Value iterable = arguments[leading.size()];
  if (leading.size() <= kMostStackArguments && is_fast_iterable(rt, iterable)) {
    if (const auto elements = plain_elements(rt, iterable))
      return with_joined(leading, *elements, [&](Arguments all) { return call(rt, callee, receiver, all); });
  }
  ValueVector list(rt.heap);
  list.assign(leading.begin(), leading.end());
  JS_TRY(append_spread(rt, iterable, list));
  return call(rt, callee, receiver, list);
}

Value call_with_array_like(Runtime& rt, Value callee, Value receiver, Value arguments) {
  if (const auto elements = plain_elements(rt, arguments))
    return with_joined({}, *elements, [&](Arguments all) { return call(rt, callee, receiver, all); });
  ValueVector list(rt.heap);
  JS_TRY(append_array_like(rt, arguments, list));
  return call(rt, callee, receiver, list);
}

Value construct_with_array_like(Runtime& rt, Value constructor, Value arguments, Value new_target) {
  if (const auto elements = plain_elements(rt, arguments))
    return with_joined({}, *elements, [&](Arguments all) { return construct(rt, constructor, all, new_target); });
  ValueVector list(rt.heap);
  JS_TRY(append_array_like(rt, arguments, list));
  return construct(rt, constructor, list, new_target);
}

}  // namespace seafan
