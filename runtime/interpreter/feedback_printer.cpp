// Feedback in words: --print-feedback and --trace-ic.
#include "runtime/interpreter/feedback_printer.h"

#include <fmt/core.h>

#include "frontend/bytecode/bytecode_array.h"
#include "frontend/bytecode/function_template.h"
#include "frontend/bytecode/printer.h"
#include "runtime/interpreter/caches/inline_cache.h"
#include "runtime/objects/global.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/stack_trace.h"
#include "support/bigint_model.h"

namespace seafan {
namespace {

constexpr const char* kStateNames[] = {"uninitialized", "monomorphic", "polymorphic", "megamorphic"};

struct KeptFunctions : RuntimeState {
  explicit KeptFunctions(Runtime& rt) : functions(rt.heap) {}
  RootedVector<FunctionInfo*> functions;
};

void append(std::string& text, std::string_view separator, std::string_view part) {
  text.append(text.empty() ? "" : separator).append(part);
}

std::string_view name_of(ElementsKind kind) { return kElementsKindNames[static_cast<int>(kind)]; }

std::string operands_text(uint8_t hints) {
  using namespace operand_hint;
  if (hints == kAnyBigInt) return "AnyBigInt";
  if (hints == (kBigInt | kBeyondInt64)) return "Uint64BigInt";
  if (hints == (kBigInt | kBeyondUint64)) return "Int64BigInt";
  constexpr const char* kBitNames[] = {"Smi",    "SmiOverflow", "Double", "Oddball",
                                       "String", "Object",      "BigInt", "Uninterned"};
  std::string text;
  for (size_t bit = 0; bit < std::size(kBitNames); ++bit) {
    if (hints >> bit & 1) append(text, "|", kBitNames[bit]);
  }
  return text;
}

std::string property_text(Runtime& rt, FeedbackSite site) {
  PropertyFeedback feedback(rt.heap);
  read_property_feedback(rt, site, feedback);
  if (feedback.state == CacheState::Uninitialized) return "";
  std::string text = kStateNames[static_cast<int>(feedback.state)];
  for (const Shape* shape : feedback.shapes) append(text, " ", shape_text(rt, shape));
  if (!feedback.only_name.is_hole()) append(text, ", ", "key " + describe(rt, feedback.only_name));
  if (feedback.saw_double_index) append(text, ", ", "double index");
  if (feedback.saw_out_of_bounds) append(text, ", ", "out of bounds");
  if (feedback.saw_hole) append(text, ", ", "hole");
  return text;
}

std::string call_text(Runtime& rt, FeedbackSite site) {
  const CallFeedback feedback = read_call_feedback(rt, site);
  if (feedback.state == CallFeedback::State::Uninitialized) return "";
  std::string target = feedback.state == CallFeedback::State::Megamorphic ? "megamorphic" : "a collected function";
  if (feedback.closure) target = function_text(feedback.closure->info.get());
  if (feedback.literal) target = "closures of " + function_text(feedback.literal);
  if (feedback.applied) target += " of " + function_text(feedback.applied->info.get());
  return fmt::format("{}, {} {}", target, feedback.count, feedback.count == 1 ? "call" : "calls");
}

std::string literal_text(Runtime& rt, Bytecode bytecode, FeedbackSite site) {
  const LiteralFeedback feedback = read_literal_feedback(rt, site);
  if (!feedback.has_run) return "";
  if (feedback.shape) return shape_text(rt, feedback.shape);
  const bool is_array = bytecode >= Bytecode::CreateEmptyArrayLiteral && bytecode <= Bytecode::CreateArrayFromValues;
  return is_array ? std::string(name_of(feedback.elements_kind)) : "has run";
}

std::string global_text(FeedbackSite site) {
  constexpr const char* kCellStates[] = {"unset", "constant", "Smi", "number", "mutable"};
  if (!site.word()->is_cell()) return has_run(site) ? "uncached" : "";
  return fmt::format("{} cell", kCellStates[static_cast<int>(site.word()->as<PropertyCell>()->state())]);
}

}  // namespace

std::string function_text(const FunctionInfo* function) {
  if (function->builtin_name) return function->builtin_name;
  const std::string name = function->code ? function->code->debug_name : function->name->to_utf8();
  return name.empty() ? "<anonymous>" : name;
}

std::string shape_text(Runtime& rt, const Shape* shape) {
  constexpr uint32_t kMostNames = 6;
  const CellKind kind = shape->instance_kind();
  if (shape == rt.number_shape || shape == rt.boolean_shape) return shape == rt.number_shape ? "Number" : "Boolean";
  if (!is_object_kind(kind)) return std::string(kCellKindNames[static_cast<int>(kind)]);
  if (kind == CellKind::Array || kind == CellKind::TypedArray) {
    return fmt::format("#{}[{}]", shape->serial(), name_of(shape->elements_kind()));
  }
  if (shape->is_dictionary()) return fmt::format("#{}(dictionary)", shape->serial());
  std::string names;
  uint32_t count = 0;
  shape->for_each_property([&](PropertyKey name, FieldInfo) {
    if (++count <= kMostNames + 1) append(names, ", ", count <= kMostNames ? name.describe() : "...");
  });
  return fmt::format("#{}{{{}}}", shape->serial(), names);
}

std::string site_text(Runtime& rt, FunctionInfo* function, const Instruction& instruction) {
  const FeedbackKind kind = info(instruction.bytecode).feedback;
  if (kind == FeedbackKind::None || kind == FeedbackKind::Loop) return "";
  const FeedbackSite site{function->feedback.get(), instruction.slot()};
  const std::string text = kind == FeedbackKind::Operands   ? operands_text(read_operand_feedback(site))
                           : kind == FeedbackKind::Property ? property_text(rt, site)
                           : kind == FeedbackKind::Call     ? call_text(rt, site)
                           : kind == FeedbackKind::Literal  ? literal_text(rt, instruction.bytecode, site)
                                                            : global_text(site);
  return text.empty() ? "never run" : text;
}

void print_feedback_at_exit(Runtime& rt, FunctionInfo* function) {
  rt.state<KeptFunctions>().functions.push_back(function);
}

void print_kept_feedback(Runtime& rt) {
  for (FunctionInfo* function : rt.state<KeptFunctions>().functions) {
    fmt::print("[feedback for function: {}, interpreted calls: {}]\n{}", function_text(function),
               function->invocation_count,
               print_bytecode(*function->code, *function->bytecode, [&](const Instruction& instruction) {
                 const std::string text = site_text(rt, function, instruction);
                 return text.empty() ? text : " ; " + text;
               }));
  }
}

void trace_cache_change(Runtime& rt, SiteEvent event, CacheState before, CacheState after, Shape* shape_or_null) {
  const Activation site = calling_bytecode(rt);
  if (!site.function || site.function->code->is_builtin) return;
  const BytecodeArray& bytecode = *site.function->bytecode;
  std::string line(info(bytecode.at(site.bytecode_offset).bytecode).name);
  if (!event.key.is_hole()) {
    line += event.key.is_symbol()   ? " " + PropertyKey(event.key.as<Symbol>()).describe()
            : event.key.is_string() ? " ." + describe(rt, event.key)
                                    : " [" + describe(rt, event.key) + "]";
  }
  fmt::print("[{} in {} at {}: {} -> {}{}]\n", line, function_text(site.function),
             site.function->code->source->describe(bytecode.source_offset_at(site.bytecode_offset)),
             kStateNames[static_cast<int>(before)], kStateNames[static_cast<int>(after)],
             shape_or_null ? ", saw " + shape_text(rt, shape_or_null) : "");
}

}  // namespace seafan
