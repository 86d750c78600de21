// Bytecode for generators and async functions: suspending, resuming, yield and await.
#include "frontend/bytecode/generator.h"
#include "support/intrinsics.h"
#include "support/object_model.h"

namespace seafan {

// A resumption arrives with its generator as new.target.
void BytecodeGenerator::dispatch_resumption() {
  allocate_registers(kFirstSavedRegister);
  const Label first_call = code_.make_label();
  resume_switches_.push_back({code_.make_table(0)});
  code_.emit(Ldar, Register::new_target());
  code_.emit(JumpIfUndefined, first_call);
  code_.emit(Star, kGenerator);
  code_.emit(LdaGeneratorState, kGenerator);
  code_.emit(Star, kResumeState);
  code_.emit(SwitchOnSmiNoFeedback, resume_switches_.back().table);
  code_.bind(first_call);
  load_number(layout::kGeneratorRunning);
  code_.emit(Star, kResumeState);
}

void BytecodeGenerator::generate_async_function(Register rest) {
  call_runtime(Intrinsic::AsyncFunctionEnter, Register::closure());
  code_.emit(Star, kGenerator);
  const auto settle = [&](Intrinsic intrinsic) {
    call_runtime_with(intrinsic, {[] {}, [&] { code_.emit(Ldar, kGenerator); }});
    code_.emit(Return);
  };
  const auto run_body = [&] {
    // No code of this function can see its registers after this handler.
    --try_depth_;
    generate_body(rest);
    ++try_depth_;
    take_exit({Exit::Kind::Return});
    if (function_.body_scope != function_.scope) close_scope(function_.body_scope);
  };
  const Control cleanup = with_cleanup([&] { try_catch(run_body, [&] { settle(Intrinsic::AsyncFunctionReject); }); });
  for (const DeferredExit& deferred : cleanup.deferred) {
    code_.bind(deferred.label);
    code_.emit(Ldar, cleanup.return_value);
    settle(Intrinsic::AsyncFunctionResolve);
  }
}

// Returns the accumulator to the caller, and carries on with the value sent.
void BytecodeGenerator::suspend() {
  if (!code_.is_reachable()) return;
  const int32_t id = suspend_count_++;
  const Label resume = code_.make_label();
  for (size_t i = 0; i < resume_switches_.size(); ++i) {
    const bool is_innermost = i + 1 == resume_switches_.size();
    code_.add_case(resume_switches_[i].table, id, is_innermost ? resume : resume_switches_[i + 1].header);
  }
  const RegisterList saved{{kFirstSavedRegister}, static_cast<uint32_t>(next_register_ - kFirstSavedRegister)};
  code_.emit(SuspendGenerator, kGenerator, saved, id);
  code_.bind(resume);
  load_number(layout::kGeneratorRunning);
  code_.emit(Star, kResumeState);
  code_.emit(ResumeGenerator, kGenerator, saved);
}

// Carries on with the value sent, or throws or returns it, as the resumption asks.
void BytecodeGenerator::follow_resume_mode(bool may_return) {
  if (!code_.is_reachable()) return;
  const Temporaries temporaries(*this);
  const Register input = save_accumulator();
  const BytecodeAssembler::Table table = code_.make_table(0);
  const auto bind_case = [&](ResumeMode mode) {
    const Label label = code_.make_label();
    code_.add_case(table, static_cast<int32_t>(mode), label);
    code_.bind(label);
    code_.emit(Ldar, input);
  };
  code_.emit(LdaResumeMode, kGenerator);
  code_.emit(SwitchOnSmiNoFeedback, table);
  code_.emit(Ldar, input);
  code_.emit(may_return ? Throw : ReThrow);
  if (may_return) {
    bind_case(ResumeMode::Return);
    take_exit({Exit::Kind::Return});
  }
  bind_case(ResumeMode::Next);
}

void BytecodeGenerator::await() {
  call_runtime_with(Intrinsic::Await, {[] {}, [&] { code_.emit(Ldar, kGenerator); }});
  suspend();
  follow_resume_mode(/*may_return=*/false);
}

// It yields the bare value: whoever resumed the generator makes the result object, or does without.
void BytecodeGenerator::load_yield(ast::Yield& yield) {
  if (yield.delegates) return load_delegating_yield(yield);
  yield.operand ? load(yield.operand) : code_.emit(LdaUndefined);
  at(yield);
  if (function_.is_async()) await();
  suspend();
  follow_resume_mode(/*may_return=*/true);
}

void BytecodeGenerator::load_delegating_yield(ast::Yield& yield) {
  load(yield.operand);
  at(yield);
  const Iterator iterator = open_iterator(yield.operand, function_.is_async(), /*may_walk_by_index=*/false);
  const Register input = save_accumulator();
  load_number(static_cast<int32_t>(ResumeMode::Next));
  const Register mode = save_accumulator();
  const Label finished = code_.make_label();
  Register result;
  loop(yield, [&] {
    forward_to_delegate(iterator, mode, input);
    if (iterator.is_async) await();
    result = check_iterator_result();
    get_named(result, u"done");
    code_.emit(JumpIfToBooleanTrue, finished);
    if (iterator.is_async) {
      get_named(result, u"value");
    } else {
      call_runtime_with(Intrinsic::MarkDelegation,
                        {[&] { code_.emit(Ldar, result); }, [&] { code_.emit(Ldar, kGenerator); }});
    }
    suspend();
    code_.emit(Star, input);
    code_.emit(LdaResumeMode, kGenerator);
    code_.emit(Star, mode);
  });

  const Label carries_on = code_.make_label();
  code_.bind(finished);
  get_named(result, u"value");
  code_.emit(Star, input);
  load_number(static_cast<int32_t>(ResumeMode::Return));
  code_.emit(TestReferenceEqual, mode);
  code_.emit(JumpIfFalse, carries_on);
  code_.emit(Ldar, input);
  take_exit({Exit::Kind::Return});
  code_.bind(carries_on);
  code_.emit(Ldar, input);
}

// Calls the method of the inner iterator that matches the resumption.
void BytecodeGenerator::forward_to_delegate(const Iterator& iterator, Register mode, Register input) {
  if (!code_.is_reachable()) return;
  const Temporaries temporaries(*this);
  const BytecodeAssembler::Table table = code_.make_table(0);
  const Label has_method = code_.make_label();
  const auto find_method = [&](ResumeMode resume_mode, std::u16string_view name) {
    const Label label = code_.make_label();
    code_.add_case(table, static_cast<int32_t>(resume_mode), label);
    code_.bind(label);
    get_named(iterator.object(), name);
    jump_if_short_circuit(Token::Nullish, nullptr, has_method);
  };
  code_.emit(Ldar, mode);
  code_.emit(SwitchOnSmiNoFeedback, table);
  code_.emit(Ldar, iterator.next);
  code_.jump(has_method);

  find_method(ResumeMode::Return, u"return");
  code_.emit(Ldar, input);
  if (iterator.is_async) await();
  take_exit({Exit::Kind::Return});

  find_method(ResumeMode::Throw, u"throw");
  close_iterator(iterator);
  raise(Intrinsic::RaiseTypeError, u"The iterator does not provide a 'throw' method");

  code_.bind(has_method);
  code_.emit(CallProperty1, save_accumulator(), iterator.object(), input);
}

}  // namespace seafan
