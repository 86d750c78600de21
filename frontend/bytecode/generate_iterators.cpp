// Bytecode for the iterator protocol, with a path for plain arrays that needs no iterator object.
#include "frontend/bytecode/generator.h"
#include "support/intrinsics.h"

namespace seafan {

void BytecodeGenerator::get_named(Register object, std::u16string_view name) {
  code_.emit(GetNamedProperty, object, name_constant(program_->names.intern(name)));
}

// Of the value in the accumulator. Takes registers, which the caller gives back.
BytecodeGenerator::Iterator BytecodeGenerator::open_iterator(const Node* source, bool is_async,
                                                             bool may_walk_by_index) {
  const Iterator iterator{allocate_registers(2), allocate_register(), is_async};
  const Label done = code_.make_label();
  code_.emit(Star, iterator.object());
  if (may_walk_by_index && !is_async) {
    const Label is_general = code_.make_label();
    code_.emit(TestFastIterable);
    code_.emit(JumpIfFalse, is_general);
    code_.emit(LdaZero);
    code_.jump(done);
    code_.bind(is_general);
  }
  code_.quote(nullptr, source);
  call_runtime(is_async ? Intrinsic::GetAsyncIterator : Intrinsic::GetIteratorMethod, iterator.object());
  if (!is_async) {
    const Label is_object = code_.make_label();
    code_.emit(Star, iterator.next);
    code_.emit(CallProperty0, iterator.next, iterator.object());
    code_.emit(JumpIfJSReceiver, is_object);
    call_runtime(Intrinsic::ThrowIteratorNotAnObject);
    code_.bind(is_object);
  }
  code_.emit(Star, iterator.object());
  get_named(iterator.object(), u"next");
  code_.emit(Star, iterator.next);
  code_.emit(LdaUndefined);
  code_.bind(done);
  code_.emit(Star, iterator.index());
  return iterator;
}

// Leaves the next value in the accumulator.
void BytecodeGenerator::step_iterator(const Iterator& iterator, Label exhausted, bool reads_value) {
  const Temporaries temporaries(*this);
  const Label by_index = code_.make_label();
  const Label done = code_.make_label();
  if (!iterator.is_async) {
    code_.emit(Ldar, iterator.index());
    code_.emit(JumpIfNotUndefined, by_index);
  }
  code_.emit(CallProperty0, iterator.next, iterator.object());
  if (iterator.is_async) await();
  const Register result = check_iterator_result();
  get_named(result, u"done");
  code_.emit(JumpIfToBooleanTrue, exhausted);
  if (reads_value) get_named(result, u"value");
  code_.jump(done);

  code_.bind(by_index);
  get_named(iterator.object(), u"length");
  code_.emit(TestLessThan, iterator.index());
  code_.emit(JumpIfFalse, exhausted);
  code_.emit(Ldar, iterator.index());
  code_.emit(Star, result);
  code_.emit(Inc);
  code_.emit(Star, iterator.index());
  code_.emit(Ldar, result);
  code_.emit(GetKeyedProperty, iterator.object());
  code_.bind(done);
}

// Moves the accumulator to a new register, and throws unless it is an object.
Register BytecodeGenerator::check_iterator_result() {
  const Label is_object = code_.make_label();
  const Register result = save_accumulator();
  code_.emit(JumpIfJSReceiver, is_object);
  call_runtime(Intrinsic::ThrowIteratorResultNotAnObject, result);
  code_.bind(is_object);
  return result;
}

void BytecodeGenerator::close_iterator(const Iterator& iterator) {
  const Temporaries temporaries(*this);
  const Label done = code_.make_label();
  if (iterator.is_async) {
    get_named(iterator.object(), u"return");
    code_.emit(JumpIfUndefinedOrNull, done);
    code_.emit(CallProperty0, save_accumulator(), iterator.object());
    await();
    check_iterator_result();
  } else {
    // An array that is still fast has no `return` method to call.
    const Label needs_closing = code_.make_label();
    code_.emit(Ldar, iterator.index());
    code_.emit(JumpIfUndefined, needs_closing);
    code_.emit(Ldar, iterator.object());
    code_.emit(TestFastIterable);
    code_.emit(JumpIfTrue, done);
    code_.bind(needs_closing);
    call_runtime(Intrinsic::CloseIterator, iterator.state);
  }
  code_.bind(done);
}

// For when an exception is on its way, which wins over any from closing.
void BytecodeGenerator::close_iterator_quietly(const Iterator& iterator) {
  if (iterator.is_async) return try_catch([&] { close_iterator(iterator); }, [] {});
  call_runtime(Intrinsic::CloseIteratorQuietly, iterator.state);
}

}  // namespace seafan
