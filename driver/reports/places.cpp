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

FunctionInfo* function_at(Compilation& compilation, const Position& position) {
  if (position.inlining == Position::kNotInlined) return compilation.function;
  return compilation.linkage->function(compilation.graph->inlinings[position.inlining].function);
}

Position users_position(Compilation& compilation, Node node) {
  Position position = node.position();
  while (position.inlining != Position::kNotInlined && !is_users(function_at(compilation, position)))
    position = compilation.graph->inlinings[position.inlining].call;
  return position;
}

NamedPlace place_of(Compilation& compilation, Node node) {
  const Position position = users_position(compilation, node);
  const FunctionInfo* function = function_at(compilation, position);
  return {function_text(function), place_of(function, position.bytecode_offset)};
}

}  // namespace seafan
