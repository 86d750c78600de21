// Templates for named properties: the entries of a site's cache, written out as code.
#include "runtime/baseline/compiler.h"
#include "runtime/interpreter/sites.h"
#include "runtime/objects/function_prototype.h"

namespace seafan::baseline {
namespace {

Handler inner_of(Handler handler) { return handler.is_guarded() ? Guarded::of(handler).inner : handler; }

bool calls_getter(Handler handler) {
  return handler.is(Action::OwnAccessor) || inner_of(handler).is(Action::PrototypeAccessor);
}

bool has_load_template(Handler handler) {
  switch (inner_of(handler).action()) {
    case Action::InObjectField:
    case Action::OverflowField:
    case Action::DoubleField:
    case Action::ArrayLength:
    case Action::StringLength:
    case Action::FunctionPrototype:
    case Action::OwnAccessor:
    case Action::PrototypeAccessor:
    case Action::Constant:
    case Action::PrototypeField:
    case Action::TypedArrayLength:
    case Action::Absent: return true;
    default: return false;
  }
}

bool has_store_template(Handler handler) {
  return handler.is(Action::InObjectField) || inner_of(handler).is(Action::AddField);
}

// One that would miss in the interpreter too, which then mends the cache.
bool is_stale(Handler handler) {
  if (!handler.is_guarded()) return !handler;
  const Guarded& guarded = Guarded::of(handler);
  const bool adds = guarded.inner.is(Action::AddField);
  return !guarded.guard->holds() ||
         (adds && (!guarded.target.is_weak() || guarded.live_target<Shape>()->is_deprecated()));
}

}  // namespace

std::vector<Compiler::Case> Compiler::cases(bool (*has_template)(Handler)) {
  std::vector<Case> cases;
  const Arguments entries = InlineCache(site()).entries();
  for (size_t i = 0; i < entries.size(); i += 2) {
    auto* shape = entries[i].as_weak<Shape>();
    const Handler handler(entries[i + 1]);
    if (!shape || is_stale(handler)) continue;
    if (shape == rt_.number_shape || shape == rt_.boolean_shape || !has_template(handler)) {
      is_lenient_ = true;
      continue;
    }
    auto same = std::ranges::find(cases, handler.word(), [](const Case& known) { return known.handler.word(); });
    if (same == cases.end()) same = cases.insert(same, {handler});
    same->shapes.push_back(shape);
  }
  return cases;
}

Fact Compiler::dispatch(Register receiver, const std::vector<Case>& cases, FunctionRef<Fact(const Case&)> emit) {
  expect(receiver, Tag::Cell);
  as_.load(Quad, r1, place(receiver));
  for (const Case& access : cases) {
    for (Shape* shape : access.shapes) {
      if (shape->id() == known_[receiver].shape_id) return emit({access.handler, {shape}});
    }
  }
  const Label done = as_.new_label();
  std::optional<Fact> result;
  for (const Case& access : cases) {
    const bool is_last = &access == &cases.back();
    const Label matches = as_.new_label();
    const Label differs = is_last ? miss() : as_.new_label();
    for (const Shape* shape : access.shapes) {
      code_.embedded.push_back(Value::weak(shape));
      as_.compare(Long, field(r1, layout::kShapeId), static_cast<int32_t>(shape->id()));
      shape == access.shapes.back() ? as_.jump_if(Condition::NotEqual, differs)
                                    : as_.jump_if(Condition::Equal, matches);
    }
    as_.bind(matches);
    if (cases.size() == 1 && access.shapes.size() == 1 && !is_lenient_) {
      known_.learn(receiver, {Tag::Cell, access.shapes[0]->id()});
    }
    // What one case finds out does not hold in the others.
    const std::optional<Knowledge> before = cases.size() > 1 ? std::optional(known_) : std::nullopt;
    const Fact fact = emit(access);
    result = result.value_or(fact).common_with(fact);
    if (before) known_ = *before;
    if (is_last) break;
    as_.jump(done);
    as_.bind(differs);
  }
  as_.bind(done);
  return *result;
}

bool Compiler::emit_named_load() {
  const std::vector<Case> accesses = cases(has_load_template);
  if (!accesses.empty()) {
    gives(dispatch(reg(0), accesses, [&](const Case& access) { return emit_field_load(access); }));
    if (std::ranges::any_of(accesses, calls_getter, &Case::handler)) known_.forget_shapes();
    return true;
  }
  load_value(r2, function_->constants->get(now_.operands[1]));
  return emit_site_call(get_named, r3, r4);
}

Fact Compiler::emit_field_load(const Case& access) {
  const Handler handler = inner_of(access.handler);
  const Cell* target = nullptr;
  if (access.handler.is_guarded()) {
    expect_holds(Guarded::of(access.handler).guard.get());
    target = Guarded::of(access.handler).target.as_weak<Cell>();
  }
  switch (handler.action()) {
    case Action::Constant: load_value(acc, target); return Fact::of(target);
    case Action::Absent: load_value(acc, Value::undefined()); return {Tag::Oddball};
    case Action::TypedArrayLength: as_.load(Quad, acc, field(r1, layout::kViewCurrentLength)); return {Tag::Smi};
    case Action::ArrayLength:
      as_.load(Quad, acc, field(r1, layout::kArrayLength));
      if (!std::ranges::all_of(access.shapes, [](const Shape* shape) { return is_fast(shape->elements_kind()); })) {
        as_.compare(Quad, acc, 0);
        miss_if(Condition::Less);
      }
      return {Tag::Smi};
    case Action::StringLength:
      as_.load(Long, acc, field(r1, layout::kStringLength));
      as_.shift(Shift::Left, Quad, acc, tagging::kSmiShift);
      return {Tag::Smi};
    case Action::FunctionPrototype:
      as_.load(Quad, r1, field(r1, layout::kFunctionPrototype));
      test_cell(r1);
      miss_if(Condition::Equal);
      as_.load(Quad, acc, field(r1, offsetof(PrototypeData, prototype)));
      return {};
    default: break;
  }
  if (target) load_value(r1, target);
  if (handler.is(Action::OverflowField) || handler.is_in_overflow()) {
    as_.load(Quad, r1, field(r1, layout::kObjectProperties));
  }
  if (calls_getter(access.handler)) {
    if (!target) as_.load(Quad, r1, field(r1, handler.offset()));
    return emit_getter_call();
  }
  if (handler.is(Action::DoubleField) || handler.representation() == FieldRepresentation::Double) {
    as_.op(Op::LoadDouble, Long, d0, field(r1, handler.offset()));
    box();
    return {Tag::Double};
  }
  as_.load(Quad, acc, field(r1, handler.offset()));
  return {};
}

// Of the AccessorPair in r1.
Fact Compiler::emit_getter_call() {
  as_.load(Quad, r1, field(r1, offsetof(AccessorPair, getter)));
  branch_on(r1, Value::undefined(), Condition::Equal, miss());
  store_pc();
  as_.load(Quad, r2, place(reg(0)));
  load_value(r3, Value::undefined());
  enter(nullptr, {});
  return {};
}

bool Compiler::emit_named_store() {
  const std::vector<Case> accesses = cases(has_store_template);
  if (accesses.empty()) return false;
  const Fact receiver = dispatch(reg(0), accesses, [&](const Case& access) -> Fact {
    const Shape* next = nullptr;
    if (access.handler.is_guarded()) {
      expect_holds(Guarded::of(access.handler).guard.get());
      next = Guarded::of(access.handler).live_target<Shape>();
    }
    emit_field_store(inner_of(access.handler), next);
    return {Tag::Cell, next ? next->id() : 0};
  });
  if (std::ranges::any_of(accesses, [](const Case& access) { return access.handler.is_guarded(); })) {
    // Another register may hold the same object.
    known_.forget_shapes();
    if (!is_lenient_) known_.learn(reg(0), receiver);
  }
  return true;
}

// With `next`, the object takes that shape.
void Compiler::emit_field_store(Handler handler, const Shape* next) {
  const FieldRepresentation representation = handler.representation();
  if (representation == FieldRepresentation::Smi) expect(kAccumulator, Tag::Smi);
  if (representation == FieldRepresentation::HeapObject) expect(kAccumulator, Tag::Cell);
  if (representation == FieldRepresentation::Double) unbox(d0, kAccumulator, /*admits_smi=*/true);
  if (next) {
    as_.test_bits(in_cell(r0, next, layout::kFlags), Shape::kDeprecated);
    as_.jump_if(Condition::NotEqual, exit());
    as_.store_constant(Long, field(r1, layout::kShapeId), static_cast<int32_t>(next->id()));
  }
  if (handler.is_in_overflow()) as_.load(Quad, r1, field(r1, layout::kObjectProperties));
  const Place target = field(r1, handler.offset());
  if (representation == FieldRepresentation::Double) {
    as_.op(Op::StoreDouble, Long, d0, target);
  } else if (next && !handler.is_in_overflow()) {
    as_.store(Quad, target, acc);
  } else {
    store_with_barrier(r1, target);
  }
  if (!next) return;
  // For the shape, and with it for the whole object.
  if (handler.is_in_overflow()) as_.load(Quad, r1, place(reg(0)));
  emit_barrier(r1, field(r1, 0), as_.new_label());
}

}  // namespace seafan::baseline
