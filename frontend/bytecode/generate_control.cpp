// Bytecode for leaving statements early: break, continue, return and exceptions, and the cleanups that they pass.
#include <algorithm>
#include <utility>

#include "frontend/bytecode/generator.h"

namespace seafan {

// The exit lands just after `body`.
void BytecodeGenerator::with_destination(Exit exit, Emit body) {
  const Label label = code_.make_label();
  controls_.push_back({DeferredExit{exit, label}, outer_contexts_.size()});
  body();
  controls_.pop_back();
  code_.bind(label);
}

// Each exit out of `body` stops at a label. The caller binds it, cleans up and calls resume_exit.
BytecodeGenerator::Control BytecodeGenerator::with_cleanup(Emit body) {
  controls_.push_back({std::nullopt, outer_contexts_.size(), allocate_register()});
  body();
  Control cleanup = std::move(controls_.back());
  controls_.pop_back();
  return cleanup;
}

void BytecodeGenerator::take_exit(Exit exit) {
  if (!code_.is_reachable()) return;
  const auto control = std::find_if(controls_.rbegin(), controls_.rend(), [exit](const Control& candidate) {
    return !candidate.destination || candidate.destination->exit == exit;
  });
  if (control == controls_.rend()) return code_.emit(Return);
  if (outer_contexts_.size() > control->context_depth) code_.emit(PopContext, outer_contexts_[control->context_depth]);
  if (control->destination) return code_.jump(control->destination->label);

  if (exit.kind == Exit::Kind::Return) code_.emit(Star, control->return_value);
  for (const DeferredExit& deferred : control->deferred) {
    if (deferred.exit == exit) return code_.jump(deferred.label);
  }
  code_.jump(control->deferred.emplace_back(DeferredExit{exit, code_.make_label()}).label);
}

void BytecodeGenerator::resume_exit(const Control& cleanup, const DeferredExit& deferred) {
  if (deferred.exit.kind == Exit::Kind::Return) code_.emit(Ldar, cleanup.return_value);
  take_exit(deferred.exit);
}

// The handler starts with the exception in the accumulator.
void BytecodeGenerator::try_catch(Emit body, Emit handler) {
  const Temporaries temporaries(*this);
  const Label done = code_.make_label();
  const Register context = allocate_register();
  code_.emit(Mov, Register::context(), context);
  const BytecodeAssembler::TryRange range = code_.begin_try(context);
  ++try_depth_;
  body();
  --try_depth_;
  code_.end_try(range);
  code_.jump(done);
  code_.bind_handler(range);
  handler();
  code_.bind(done);
}

// Every way into the finalizer sets a token, by which a switch after it carries on.
void BytecodeGenerator::try_finally(Emit body, FunctionRef<void(const Completion&)> finalizer) {
  const Register token = allocate_register();
  const Label entry = code_.make_label();
  const auto enter_finalizer = [&](int32_t token_value) {
    load_number(token_value);
    code_.emit(Star, token);
    code_.jump(entry);
  };
  const Control cleanup = with_cleanup([&] {
    const Register exception = controls_.back().return_value;
    try_catch(body, [&] {
      code_.emit(Star, exception);
      enter_finalizer(Completion::kRethrow);
    });
  });
  const bool falls_through = code_.is_reachable();
  enter_finalizer(Completion::kFallThrough);
  for (size_t i = 0; i < cleanup.deferred.size(); ++i) {
    code_.bind(cleanup.deferred[i].label);
    enter_finalizer(static_cast<int32_t>(i) + 1);
  }
  code_.bind(entry);
  finalizer({token, cleanup.return_value});
  if (!code_.is_reachable()) return;

  const BytecodeAssembler::Table table = code_.make_table(Completion::kFallThrough);
  const auto add_case = [&](int32_t token_value) {
    const Label label = code_.make_label();
    code_.add_case(table, token_value, label);
    return label;
  };
  code_.emit(Ldar, token);
  code_.emit(SwitchOnSmiNoFeedback, table);
  code_.emit(Ldar, cleanup.return_value);
  code_.emit(ReThrow);
  for (size_t i = 0; i < cleanup.deferred.size(); ++i) {
    code_.bind(add_case(static_cast<int32_t>(i) + 1));
    resume_exit(cleanup, cleanup.deferred[i]);
  }
  if (falls_through) code_.bind(add_case(Completion::kFallThrough));
}

void BytecodeGenerator::generate_try(ast::Try& statement) {
  reset_completion();
  if (!statement.finalizer) return generate_catch(statement);
  try_finally([&] { generate_catch(statement); }, [&](const Completion&) { generate_finalizer(*statement.finalizer); });
}

void BytecodeGenerator::generate_catch(ast::Try& statement) {
  if (!statement.handler) return generate_statement(statement.body);
  try_catch([&] { generate_statement(statement.body); },
            [&] {
              if (statement.parameter) bind_in_scope(statement.parameter_scope, statement.parameter, Store::Initialize);
              reset_completion();
              generate_statement(statement.handler);
              close_scope(statement.parameter_scope);
            });
}

// Its value counts only if it leaves early.
void BytecodeGenerator::generate_finalizer(ast::Block& finalizer) {
  if (!completion_) return generate_statement(&finalizer);
  const Register saved = allocate_register();
  code_.emit(Mov, *completion_, saved);
  reset_completion();
  generate_statement(&finalizer);
  code_.emit(Mov, saved, *completion_);
}

}  // namespace seafan
