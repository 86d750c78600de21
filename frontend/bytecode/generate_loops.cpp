// Bytecode for loops.
#include <algorithm>

#include "frontend/bytecode/generator.h"

namespace seafan {

// Repeats `body`, whose source is `extent`. A resumption inside it enters through the header.
void BytecodeGenerator::loop(SourceRange extent, Emit body) {
  const auto suspension = std::lower_bound(function_.suspensions.begin(), function_.suspensions.end(), extent.begin);
  const bool suspends = suspension != function_.suspensions.end() && *suspension < extent.end;
  const Label header = code_.bind_loop_header();
  if (suspends) {
    resume_switches_.push_back({code_.make_table(suspend_count_), header});
    code_.emit(Ldar, kResumeState);
    code_.emit(SwitchOnSmiNoFeedback, resume_switches_.back().table);
  }
  body();
  if (extent.end) code_.set_position(extent.begin);
  code_.emit(JumpLoop, header);
  if (suspends) resume_switches_.pop_back();
}

void BytecodeGenerator::generate_loop(ast::Loop& statement) {
  open_scope(statement.scope);
  with_disposal({&statement.initializer, statement.initializer ? 1U : 0U}, [&] { generate_loop_in_scope(statement); });
  close_scope(statement.scope);
}

void BytecodeGenerator::generate_loop_in_scope(ast::Loop& statement) {
  if (auto* expression = statement.initializer ? statement.initializer->try_as<ast::ExpressionStatement>() : nullptr) {
    discard(expression->expression);
  } else if (statement.initializer) {
    generate_statement(statement.initializer);
  }
  if (statement.scope) renew_loop_variables(*statement.scope);
  with_destination({Exit::Kind::Break, statement.begin}, [&] {
    const Label end = controls_.back().destination->label;
    const auto test = [&] {
      code_.set_statement_position(statement.condition->position);
      branch(statement.condition, false, end);
    };
    loop(statement, [&] {
      if (statement.condition && !statement.tests_last) test();
      with_destination({Exit::Kind::Continue, statement.begin}, [&] { generate_statement(statement.body); });
      if (statement.tests_last) test();
      if (statement.scope) renew_loop_variables(*statement.scope);
      if (!statement.update) return;
      code_.set_statement_position(statement.update->position);
      discard(statement.update);
    });
  });
}

// Each iteration has its own copy of the `let` variables, which shows only if a closure captures one that changes.
void BytecodeGenerator::renew_loop_variables(const Scope& scope) {
  const auto is_shared = [](const Variable* variable) { return variable->is_captured && variable->is_reassigned; };
  if (std::none_of(scope.variables.begin(), scope.variables.end(), is_shared)) return;
  const Temporaries temporaries(*this);
  const Register previous = allocate_register();
  code_.emit(Mov, Register::context(), previous);
  code_.emit(PopContext, outer_contexts_.back());
  push_context(scope);
  for (uint32_t slot = 0; slot < scope.slot_count; ++slot) {
    code_.emit(LdaContextSlot, previous, slot, 0);
    code_.emit(StaCurrentContextSlot, slot);
  }
}

void BytecodeGenerator::load_subject(ast::ForEach& statement) {
  const Temporaries temporaries(*this);
  open_scope(statement.subject_scope);
  code_.set_statement_position(statement.subject->begin);
  load(statement.subject);
  close_scope(statement.subject_scope);
}

// Opens the scope, if there is one, and stores the accumulator in the target.
void BytecodeGenerator::bind_in_scope(Scope* scope, Node* target, Store store) {
  const auto is_set_on_entry = [](const Variable* variable) {
    return variable->is_captured || variable->is_hole_checked;
  };
  const bool loses_accumulator =
      scope && std::any_of(scope->variables.begin(), scope->variables.end(), is_set_on_entry);
  const Register value = loses_accumulator ? save_accumulator() : Register();
  open_scope(scope);
  if (loses_accumulator) code_.emit(Ldar, value);
  assign_accumulator(target, store);
}

// With the key or value in the accumulator.
void BytecodeGenerator::generate_each_body(ast::ForEach& statement) {
  const Temporaries temporaries(*this);
  const auto* declaration = statement.left->try_as<ast::Declaration>();
  Node* target = declaration ? declaration->declarators[0].target : statement.left;
  code_.set_statement_position(target->begin);
  const auto bind_and_run = [&] {
    bind_in_scope(statement.scope, target, statement.scope ? Store::Initialize : Store::Assign);
    with_destination({Exit::Kind::Continue, statement.begin}, [&] { generate_statement(statement.body); });
    close_scope(statement.scope);
  };
  if (!declaration || !declaration->is_using()) return bind_and_run();
  const Register value = save_accumulator();
  with_disposal({&statement.left, 1}, [&] {
    code_.emit(Ldar, value);
    add_resource(target);
    bind_and_run();
  });
}

void BytecodeGenerator::generate_for_in(ast::ForEach& statement) {
  const Label end = controls_.back().destination->label;
  auto* declaration = statement.left->try_as<ast::Declaration>();
  if (declaration && declaration->declarators[0].value) generate_declaration(*declaration);
  load_subject(statement);
  code_.emit(JumpIfUndefinedOrNull, end);
  code_.emit(ToObject);
  const Register object = save_accumulator();
  code_.emit(ForInEnumerate, object);
  const Register keys = save_accumulator();
  code_.emit(LdaZero);
  const Register index = save_accumulator();
  loop(statement, [&] {
    const Label next = code_.make_label();
    code_.emit(ForInContinue, index, keys);
    code_.emit(JumpIfFalse, end);
    code_.emit(ForInNext, object, index, keys);
    code_.emit(JumpIfUndefined, next);
    generate_each_body(statement);
    code_.bind(next);
    code_.emit(ForInStep, index);
    code_.emit(Star, index);
  });
}

// The handler and the exits that close the iterator come after the loop.
void BytecodeGenerator::generate_for_of(ast::ForEach& statement) {
  const Label end = controls_.back().destination->label;
  load_subject(statement);
  at(*statement.subject);
  const Iterator iterator = open_iterator(statement.subject, statement.mode == ast::ForEach::Mode::AwaitOf);
  const Register context = allocate_register();
  code_.emit(Mov, Register::context(), context);
  BytecodeAssembler::TryRange range;
  const Control cleanup = with_cleanup([&] {
    loop(statement, [&] {
      at(*statement.left);
      step_iterator(iterator, end);
      range = code_.begin_try(context);
      generate_each_body(statement);
      code_.end_try(range);
    });
  });
  code_.bind_handler(range);
  code_.emit(Star, cleanup.return_value);
  close_iterator_quietly(iterator);
  code_.emit(Ldar, cleanup.return_value);
  code_.emit(ReThrow);
  for (const DeferredExit& deferred : cleanup.deferred) {
    code_.bind(deferred.label);
    close_iterator(iterator);
    resume_exit(cleanup, deferred);
  }
}

}  // namespace seafan
