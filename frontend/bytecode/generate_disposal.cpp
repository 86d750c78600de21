// Bytecode for `using` and `await using`. A block's declarations are known, so each resource has two registers and a
// call of its own in one finalizer, which the optimizer can inline. No list of resources is made.
#include <algorithm>

#include "frontend/bytecode/generator.h"
#include "support/intrinsics.h"

namespace seafan {

// Generates `body`, then disposes of the resources that `statements` declare, however the body is left.
void BytecodeGenerator::with_disposal(ast::Nodes statements, Emit body) {
  std::vector<Resource> resources;
  for (const Node* statement : statements) {
    const auto* declaration = statement->try_as<ast::Declaration>();
    if (!declaration || !declaration->is_using()) continue;
    for (const ast::Declarator& declarator : declaration->declarators) {
      code_.emit(LdaUndefined);
      resources.push_back(
          {declarator.target, declaration->keyword == Token::Await, save_accumulator(), save_accumulator()});
      resources_[declarator.target] = resources.back();
    }
  }
  if (resources.empty()) return body();
  try_finally(body, [&](const Completion& completion) { dispose_of_all(resources, completion); });
}

// Of the value in the accumulator, which stays there.
void BytecodeGenerator::add_resource(const Node* name) {
  const Resource& resource = resources_.at(name);
  const Label is_absent = code_.make_label();
  const Label has_method = code_.make_label();
  code_.emit(Star, resource.value);
  code_.emit(JumpIfUndefinedOrNull, is_absent);
  at(*name);
  call_runtime_with(Intrinsic::GetDisposeMethod, {[] {}, [&] { code_.emit(resource.is_async ? LdaTrue : LdaFalse); }});
  code_.jump(has_method);
  code_.bind(is_absent);
  code_.emit(resource.is_async ? LdaNull : LdaUndefined);
  code_.bind(has_method);
  code_.emit(Star, resource.method);
  code_.emit(Ldar, resource.value);
}

// From the last to the first. `await using a = null` calls nothing, but one await is owed unless another takes place.
void BytecodeGenerator::dispose_of_all(std::span<const Resource> resources, const Completion& completion) {
  const Temporaries temporaries(*this);
  const Register owes_await = allocate_register();
  const Register has_awaited = allocate_register();
  const auto set_flag = [&](Register flag, bool value) {
    code_.emit(value ? LdaTrue : LdaFalse);
    code_.emit(Star, flag);
  };
  const auto pay_await = [&] {
    const Label paid = code_.make_label();
    code_.emit(Ldar, owes_await);
    code_.emit(JumpIfFalse, paid);
    code_.emit(Ldar, has_awaited);
    code_.emit(JumpIfTrue, paid);
    set_flag(owes_await, false);
    code_.emit(LdaUndefined);
    await();
    code_.bind(paid);
  };
  if (std::ranges::any_of(resources, &Resource::is_async)) {
    set_flag(owes_await, false);
    set_flag(has_awaited, false);
  }

  bool may_owe_await = false;
  for (size_t i = resources.size(); i-- > 0;) {
    const Resource& resource = resources[i];
    const Within within(code_, resource.name->position);
    const Label next = code_.make_label();
    code_.emit(Ldar, resource.method);
    code_.emit(JumpIfUndefined, next);
    if (resource.is_async) {
      const Label has_method = code_.make_label();
      code_.emit(JumpIfNotNull, has_method);
      set_flag(owes_await, true);
      code_.jump(next);
      code_.bind(has_method);
      may_owe_await = true;
    } else if (may_owe_await) {
      pay_await();
    }
    const auto dispose = [&] {
      code_.emit(CallProperty0, resource.method, resource.value);
      if (!resource.is_async) return;
      const Temporaries result_is_freed(*this);
      const Register result = save_accumulator();
      set_flag(has_awaited, true);
      code_.emit(Ldar, result);
      await();
    };
    try_catch(dispose, [&] { note_disposal_error(completion); });
    code_.bind(next);
  }
  if (may_owe_await) pay_await();
}

// The exception in the accumulator replaces the completion, and takes in any that was on its way.
void BytecodeGenerator::note_disposal_error(const Completion& completion) {
  const Temporaries temporaries(*this);
  const Label is_first = code_.make_label();
  const Register error = save_accumulator();
  load_number(Completion::kRethrow);
  code_.emit(TestReferenceEqual, completion.token);
  code_.emit(JumpIfFalse, is_first);
  call_runtime_with(Intrinsic::CreateSuppressedError,
                    {[&] { code_.emit(Ldar, error); }, [&] { code_.emit(Ldar, completion.value); }});
  code_.emit(Star, error);
  code_.bind(is_first);
  code_.emit(Mov, error, completion.value);
  load_number(Completion::kRethrow);
  code_.emit(Star, completion.token);
}

}  // namespace seafan
