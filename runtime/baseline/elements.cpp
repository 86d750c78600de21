// Templates for elements. The index is in r2, zero-extended, so that a negative one is out of bounds.
#include "runtime/baseline/compiler.h"
#include "runtime/interpreter/caches/element_access.h"
#include "runtime/interpreter/sites.h"

namespace seafan::baseline {
namespace {

Place typed_element(ElementsKind kind) { return {r0, 0, r2, static_cast<uint8_t>(element_size(kind))}; }

bool has_element_template(Handler handler) {
  if (!is_typed_access(handler)) return !handler.is(Action::Generic);
  return !holds_bigints(typed_kind(handler)) && typed_kind(handler) != ElementsKind::Float16;
}

}  // namespace

void Compiler::load_index(Register key) {
  expect(key, Tag::Smi);
  as_.load(Quad, r2, place(key));
  as_.shift(Shift::Right, Quad, r2, tagging::kSmiShift);
}

// Also loads the index.
std::vector<Compiler::Case> Compiler::element_cases(Register key) {
  const uint8_t flags = InlineCache(site()).key_flags();
  if (!(flags & key_flag::kIndex) || flags & key_flag::kName) return {};
  is_lenient_ |= (flags & (key_flag::kDoubleIndex | key_flag::kOutOfBounds)) != 0;
  std::vector<Case> accesses = cases(has_element_template);
  if (accesses.empty()) return {};
  load_index(key);
  return accesses;
}

// Leaves the elements in r0. Past an array's length its store holds holes, so the capacity will do as the bound.
void Compiler::expect_in_bounds(Handler handler) {
  const bool is_typed = is_typed_access(handler);
  as_.load(Quad, r0, field(r1, is_typed ? layout::kViewData : layout::kObjectElements));
  as_.alu(Alu::Compare, Long, r2,
          is_typed ? integer_field(r1, layout::kViewCurrentLength) : field(r0, layout::kShapeId));
  miss_if(Condition::AboveOrEqual);
}

void Compiler::branch_if_hole(Handler handler, Label target) {
  if (!handler.is(Action::DoubleElement)) return branch_on(kFastElement, Value::hole(), Condition::Equal, target);
  as_.load_constant(r3, tagging::kHoleNaN);
  as_.alu(Alu::Compare, Quad, r3, kFastElement);
  as_.jump_if(Condition::Equal, target);
}

bool Compiler::emit_keyed_load() {
  is_lenient_ |= (InlineCache(site()).key_flags() & key_flag::kHole) != 0;
  if (InlineCache(site()).is_megamorphic()) {
    as_.load(Quad, r2, acc);
    return emit_site_call(get_keyed, r3, r4);
  }
  const std::vector<Case> accesses = element_cases(kAccumulator);
  if (accesses.empty()) return false;
  return gives(dispatch(reg(0), accesses, [&](const Case& access) -> Fact {
    const Handler handler = access.handler;
    if (handler.is(Action::StringElement)) return emit_string_load();
    expect_in_bounds(handler);
    if (is_typed_access(handler)) return emit_typed_load(typed_kind(handler));
    branch_if_hole(handler, miss());
    if (handler.is(Action::DoubleElement)) {
      as_.op(Op::LoadDouble, Long, d0, kFastElement);
      box();
      return {Tag::Double};
    }
    as_.load(Quad, acc, kFastElement);
    const auto has_smis = [](const Shape* shape) { return holds_smis(shape->elements_kind()); };
    return {std::ranges::all_of(access.shapes, has_smis) ? Tag::Smi : Tag::Unknown};
  }));
}

// From the string in r1 to r3.
void Compiler::load_code_unit() {
  as_.alu(Alu::Compare, Long, r2, field(r1, layout::kStringLength));
  miss_if(Condition::AboveOrEqual);
  as_.load(Quad, r0, field(r1, layout::kStringCharacters));
  as_.compare(Quad, r0, 0);
  miss_if(Condition::Equal);
  const Label done = as_.new_label();
  as_.test_bits(field(r1, layout::kFlags), String::kTwoByteFlag);
  as_.jump_if(Condition::NotEqual, as_.out_of_line([&] {
    as_.op(Op::ZeroExtendHalf, Long, r3, typed_element(ElementsKind::Uint16));
    as_.jump(done);
  }));
  as_.op(Op::ZeroExtendByte, Long, r3, typed_element(ElementsKind::Uint8));
  as_.bind(done);
}

Fact Compiler::emit_string_load() {
  load_code_unit();
  as_.compare(Long, r3, std::size(rt_.one_character_strings));
  miss_if(Condition::AboveOrEqual);
  as_.load_address(r0, rt_.one_character_strings);
  as_.load(Quad, acc, {r0, 0, r3, layout::kWord});
  as_.alu_constant(Alu::Add, Quad, acc, tagging::kStrongTag);
  return {Tag::Cell};
}

Fact Compiler::emit_typed_load(ElementsKind kind) {
  const Place element = typed_element(kind);
  switch (kind) {
    case ElementsKind::Int8: as_.op(Op::SignExtendByte, Long, acc, element); break;
    case ElementsKind::Int16: as_.op(Op::SignExtendHalf, Long, acc, element); break;
    case ElementsKind::Uint16: as_.op(Op::ZeroExtendHalf, Long, acc, element); break;
    case ElementsKind::Int32: as_.load(Long, acc, element); break;
    case ElementsKind::Uint32:
      as_.load(Long, r2, element);
      box_uint32(r2, /*admits_double=*/true);
      return {};
    case ElementsKind::Float32:
    case ElementsKind::Float64:
      as_.op(kind == ElementsKind::Float32 ? Op::LoadFloat : Op::LoadDouble, Long, d0, element);
      box();
      return {Tag::Double};
    default: as_.op(Op::ZeroExtendByte, Long, acc, element);
  }
  as_.shift(Shift::Left, Quad, acc, tagging::kSmiShift);
  return {Tag::Smi};
}

bool Compiler::emit_element_test() {
  is_lenient_ |= (InlineCache(site()).key_flags() & key_flag::kHole) != 0;
  const std::vector<Case> accesses = element_cases(reg(0));
  if (accesses.empty()) return false;
  dispatch(kAccumulator, accesses, [&](const Case& access) {
    expect_in_bounds(access.handler);
    if (!is_typed_access(access.handler)) branch_if_hole(access.handler, miss());
    return Fact{};
  });
  return emit_constant(Value::boolean(true));
}

bool Compiler::emit_keyed_store() {
  const std::vector<Case> accesses = element_cases(reg(1));
  if (accesses.empty()) return false;
  dispatch(reg(0), accesses, [&](const Case& access) {
    expect_in_bounds(access.handler);
    is_typed_access(access.handler) ? emit_typed_store(typed_kind(access.handler)) : emit_fast_store(access);
    return Fact{};
  });
  return true;
}

void Compiler::emit_fast_store(const Case& access) {
  const bool has_doubles = access.handler.is(Action::DoubleElement);
  if (access.handler.is(Action::SmiElement)) expect(kAccumulator, Tag::Smi);
  if (has_doubles) {
    unbox(d0, kAccumulator, /*admits_smi=*/true);
    as_.op(Op::CompareDouble, Long, d0, d0);
    miss_if(Condition::Unordered);
  }
  // Filling a hole, or the place after the last element, as JSArray::is_plain allows.
  const uint8_t flags = InlineCache(site()).key_flags();
  const Watchpoint* no_elements = rt_.protector(Protector::NoElements);
  const bool may_add = flags & (key_flag::kHole | key_flag::kOutOfBounds) && no_elements->holds() &&
                       std::ranges::all_of(access.shapes, [&](const Shape* shape) {
                         return is_fast(shape->elements_kind()) && shape == rt_.array_shape(shape->elements_kind());
                       });
  const Label has_room = as_.new_label();
  branch_if_hole(access.handler, !may_add ? miss() : as_.out_of_line([&] {
    expect_holds(no_elements);
    const Place length = integer_field(r1, layout::kArrayLength);
    as_.alu(Alu::Compare, Long, r2, length);
    as_.jump_if(Condition::Below, flags & key_flag::kHole ? has_room : miss());
    miss_if(flags & key_flag::kOutOfBounds ? Condition::Above : Condition::AboveOrEqual);
    as_.alu_constant(Alu::Add, Long, length, 1);
    as_.jump(has_room);
  }));
  as_.bind(has_room);
  has_doubles ? as_.op(Op::StoreDouble, Long, d0, kFastElement) : store_with_barrier(r0, kFastElement);
}

void Compiler::emit_typed_store(ElementsKind kind) {
  const Place element = typed_element(kind);
  if (kind >= ElementsKind::Float32) {
    unbox(d0, kAccumulator, /*admits_smi=*/true);
    if (kind == ElementsKind::Float32) as_.op(Op::DoubleToFloat, Long, d0, d0);
    return as_.op(kind == ElementsKind::Float32 ? Op::StoreFloat : Op::StoreDouble, Long, d0, element);
  }
  if (kind == ElementsKind::Uint8Clamped) expect(kAccumulator, Tag::Smi);
  truncate(r3, kAccumulator, kAnyNumber);
  as_.shift(Shift::Right, Quad, r3, tagging::kSmiShift);
  if (kind == ElementsKind::Uint8Clamped) {
    as_.compare(Long, r3, UINT8_MAX);
    miss_if(Condition::Above);
  }
  as_.store(static_cast<Size>(element_size(kind)), element, r3);
}

}  // namespace seafan::baseline
