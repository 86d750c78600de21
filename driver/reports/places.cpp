#include "driver/reports/places.h"

#include "frontend/bytecode/function_template.h"
#include "runtime/interpreter/feedback_printer.h"

namespace seafan {

bool is_users(const FunctionInfo* function) { return function && function->code && !function->code->is_builtin; }

Place place_of(const FunctionInfo* function) {
  return is_users(function) ? Place{function->code->source, function->code->begin} : Place{};
}

Place place_of(const FunctionInfo* function, uint32_t bytecode_offset) {
  if (!is_users(function) || !function->bytecode) return {};
  return {function->code->source, function->bytecode->source_offset_at(bytecode_offset)};
}

NamedPlace place_of(Compilation& compilation, Node node) {
  Position position = node.position();
  while (position.inlining != Position::kNotInlined) {
    const Inlining& inlining = node.graph().inlinings[position.inlining];
    const FunctionInfo* function = compilation.linkage->function(inlining.function);
    if (is_users(function)) return {function_text(function), place_of(function, position.bytecode_offset)};
    position = inlining.call;
  }
  return {function_text(compilation.function), place_of(compilation.function, position.bytecode_offset)};
}

}  // namespace seafan
