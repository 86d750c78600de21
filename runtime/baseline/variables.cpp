// Templates for constants, registers, contexts and globals.
#include "runtime/baseline/compiler.h"
#include "runtime/objects/global.h"

namespace seafan::baseline {

bool Compiler::emit_constant(Value value) {
  load_value(acc, value);
  return gives(Fact::of(value));
}

bool Compiler::emit_copy(Register target, Register source) {
  if (target == kAccumulator) {
    as_.load(Quad, acc, place(source));
  } else {
    const Reg through = known_.is_in_accumulator(source) ? acc : r3;
    as_.load(Quad, through, place(source));
    as_.store(Quad, slot(target), through);
  }
  known_.copy(target, source);
  return true;
}

bool Compiler::emit_context_access(Register start, uint32_t index, uint32_t depth) {
  as_.load(Quad, r1, place(start));
  for (; depth > 0; --depth) as_.load(Quad, r1, field(r1, layout::kContextPrevious));
  const Place variable = field(r1, layout::kContextSlots + size_t{index} * layout::kWord);
  if (info(now_.bytecode).accumulator == AccumulatorUse::Read) {
    store_with_barrier(r1, variable);
    return true;
  }
  as_.load(Quad, acc, variable);
  return gives({});
}

bool Compiler::emit_global_load() {
  if (!site().word()->is_cell()) return false;
  as_.load(Quad, acc, in_cell(r1, site().word()->as_cell(), layout::kPropertyCellValue));
  branch_on(acc, Value::hole(), Condition::Equal, miss());
  return gives({});
}

// A cell's state only widens, so what it admits now it always will.
bool Compiler::emit_global_store() {
  using State = PropertyCell::State;
  const auto* cell = site().word()->try_as<PropertyCell>();
  if (!cell) return false;
  if (cell->state() < State::Smi) return false;
  if (cell->state() == State::Smi) expect(kAccumulator, Tag::Smi);
  if (cell->state() == State::Number) {
    const Label is_number = as_.new_label();
    test_double(acc);
    as_.jump_if(Condition::NotEqual, is_number);
    test_smi(acc);
    miss_if(Condition::NotEqual);
    as_.bind(is_number);
  }
  const Place variable = in_cell(r1, cell, layout::kPropertyCellValue);
  branch_on(variable, Value::hole(), Condition::Equal, miss());
  store_with_barrier(r1, variable);
  return true;
}

}  // namespace seafan::baseline
