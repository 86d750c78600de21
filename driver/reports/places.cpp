#include "driver/reports/places.h"

#include "frontend/bytecode/function_template.h"
#include "runtime/interpreter/feedback_printer.h"

namespace seafan {

bool is_users(const FunctionInfo* function) { return function && function->code && !function->code->is_builtin; }

LineKey line_of(const Place& place) {
  constexpr uint32_t kLongestLine = 200;
  if (!place.source) return {};
  const auto [source, position] = place.written();
  return {source, position.line, position.column / kLongestLine};
}

std::string name_of(const FunctionInfo* function) {
  if (!is_users(function)) return function_text(function);
  return name_as_written(*function->code->source, function_text(function), function->code->parameters_begin);
}

Place place_of(const FunctionInfo* function) {
  return is_users(function) ? Place{function->code->source, function->code->begin} : Place{};
}

Place place_of(const FunctionInfo* function, uint32_t bytecode_offset) {
  if (!is_users(function) || !function->bytecode) return {};
  if (bytecode_offset == Position::kUnknown) return place_of(function);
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
  return {name_of(function), place_of(function, position.bytecode_offset), function};
}

void locate(Finding& finding, const FunctionInfo* function, Place place) {
  finding.function_key = function;
  finding.function = name_of(function);
  finding.place = std::move(place);
}

}  // namespace seafan
