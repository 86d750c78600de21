// Gives a function what it needs to run, at its first call: bytecode, constants and a feedback vector.
#include <cstdio>

#include "frontend/bytecode/bytecode_array.h"
#include "frontend/bytecode/compile.h"
#include "frontend/bytecode/function_template.h"
#include "frontend/bytecode/printer.h"
#include "runtime/interpreter/feedback_printer.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/middle_tier.h"
#include "runtime/objects/bigint.h"
#include "runtime/operations/errors.h"
#include "runtime/tiering.h"
#include "support/flags.h"

namespace seafan {
namespace {

struct ConstantValue {
  Value operator()(double number) const { return Value::number(rt, number); }
  Value operator()(const std::u16string& text) const { return String::intern(rt, text); }
  Value operator()(const BigIntLiteral& literal) const {
    return JS_TRY(BigInt::parse(rt, String::from_latin1(rt, literal.digits)));
  }
  Value operator()(const std::shared_ptr<FunctionTemplate>& code) const { return FunctionInfo::make(rt, code, outer); }
  Value operator()(const ObjectLiteralKeys& keys) const {
    FixedArray* names = FixedArray::make(rt, keys.names.size());
    for (uint32_t i = 0; i < names->length(); ++i) names->set(i, String::intern(rt, keys.names[i]));
    return names;
  }
  // The rest are read from the BytecodeArray when they are used.
  Value operator()(const auto&) const { return Value::undefined(); }

  Runtime& rt;
  const FunctionInfo* outer;
};

Maybe<FixedArray*> make_constants(Runtime& rt, const FunctionInfo* info, const BytecodeArray& bytecode) {
  FixedArray* constants = FixedArray::make(rt, bytecode.constants.size());
  for (uint32_t i = 0; i < constants->length(); ++i) {
    constants->set(i, JS_TRY(std::visit(ConstantValue{rt, info}, bytecode.constants[i])));
  }
  return constants;
}

void show_if_asked(Runtime& rt, FunctionInfo* info) {
  const FunctionTemplate& code = *info->code;
  if (code.is_builtin || !passes_filter(code.debug_name, rt.flags.print_bytecode_filter)) return;
  if (rt.flags.print_ast) {
    fmt::print("[generated syntax tree for function: {}]\n{}", code.debug_name, print_syntax_tree(code));
  }
  if (rt.flags.print_bytecode == "") std::fputs(print_bytecode(code, *info->bytecode).c_str(), stdout);
  if (rt.flags.print_feedback) print_feedback_at_exit(rt, info);
}

}  // namespace

// The header counts all the words that the collector reads.
FeedbackVector* FeedbackVector::make(Runtime& rt, uint32_t length) {
  const size_t size = sizeof(FeedbackVector) + length * sizeof(Value);
  return rt.heap.allocate<FeedbackVector>(kKind, (size - sizeof(Cell)) / sizeof(Value), size);
}

Status prepare_function(Runtime& rt, JSFunction* function) {
  FunctionInfo* info = function->info.get();
  if (info->bytecode || !info->code) return Done{};
  const BytecodeArray* bytecode = info->code->bytecode(rt.stack_limit);
  if (!bytecode) return throw_stack_overflow(rt);
  info->constants.set(info, JS_TRY(make_constants(rt, info, *bytecode)));
  info->feedback.set(info, FeedbackVector::make(rt, bytecode->feedback_word_count));
  info->feedback->warmup.value = middle_tier(rt) ? middle_tier(rt)->warmup_for(*bytecode) : INT32_MAX;
  info->bytecode = bytecode;
  info->entry = enter_interpreter;
  info->budget = INT32_MAX;
  show_if_asked(rt, info);
  if (rt.tiering) rt.tiering->function_prepared(function);
  return Done{};
}

JSFunction* copy_with_own_feedback(Runtime& rt, JSFunction* function) {
  const FunctionInfo* original = function->info.get();
  auto* info = rt.heap.allocate<FunctionInfo>(CellKind::FunctionInfo);
  info->entry = enter_unprepared;
  info->code = original->code;
  info->family = original->family;
  info->code_owner = original->code_owner;
  info->builtin_name = original->builtin_name;
  info->name = original->name;
  info->length = original->length;
  info->constructor_kind = original->constructor_kind;
  JSFunction* copy = JSFunction::make(rt, info, function->context.get());
  if (!prepare_function(rt, copy).is_exception()) return copy;
  rt.take_exception();
  return nullptr;
}

}  // namespace seafan
