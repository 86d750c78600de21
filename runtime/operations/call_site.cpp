// Gathers the facts of a frame, for the host's class of call sites.
#include "runtime/operations/call_site.h"

#include <fmt/core.h>

#include "frontend/bytecode/function_template.h"
#include "runtime/host.h"
#include "runtime/operations/eval_origin.h"
#include "runtime/tiering.h"
#include "support/source_map.h"

namespace seafan {
namespace {

// "Array.map" for Array.prototype.map.
std::string function_name(const FunctionInfo* function) {
  if (is_user_code(function)) return function->code->debug_name;
  std::string name = function->builtin_name;
  constexpr std::string_view kPrototype = ".prototype.";
  if (const size_t at = name.find(kPrototype); at != std::string::npos) name.replace(at, kPrototype.size(), ".");
  return name;
}

// "Circle.area". V8 takes the type from the receiver, which optimized code does not keep, so this takes it from the
// source.
std::string qualified_name(const CallSite& site) {
  const FunctionInfo* function = site.activation.function;
  if (!is_user_code(function)) return function_name(function);
  const Source& source = *function->code->source;
  std::string name = function_name(function);
  if (is_mapped_in_stack_traces(source)) name = name_as_written(source, name, function->code->parameters_begin);
  const bool is_method_call = !site.is_plain_call && !site.activation.is_construct_call;
  if (!is_method_call || function->code->type_name.empty() || name.empty() || name[0] == '#') return name;
  return function->code->type_name + "." + name;
}

std::string origin_text(const EvalOrigin& origin) {
  const std::string name = origin.function_name.empty() ? "<anonymous>" : origin.function_name;
  return "eval at " + name + (origin.file ? " (" + origin.file->describe(origin.offset) + ")" : "");
}

void add_source_facts(Runtime& rt, JSObject* facts, const Activation& activation) {
  const FunctionTemplate& code = *activation.function->code;
  const Source& source = *code.source;
  const LineColumn place = source.locate(source_offset(activation));
  const LineColumn start = source.locate(code.begin);
  facts->put(rt, rt.name<"position">(), Value::number(rt, source_offset(activation)));
  facts->put(rt, rt.name<"line">(), Value::number(rt, place.line));
  facts->put(rt, rt.name<"column">(), Value::number(rt, place.column));
  facts->put(rt, rt.name<"startLine">(), Value::number(rt, start.line));
  facts->put(rt, rt.name<"startColumn">(), Value::number(rt, start.column));
  if (const std::string url = is_mapped_in_stack_traces(source) ? source_url(source) : ""; !url.empty())
    facts->put(rt, rt.name<"sourceURL">(), String::from_utf8(rt, url));
  if (const EvalOrigin* origin = eval_origin(rt, source)) {
    return facts->put(rt, rt.name<"evalOrigin">(), String::from_utf8(rt, origin_text(*origin)));
  }
  facts->put(rt, rt.name<"file">(), String::from_utf8(rt, source.name()));
}

}  // namespace

std::string call_site_text(const CallSite& site) {
  const Activation& activation = site.activation;
  const FunctionInfo* function = activation.function;
  std::string name = qualified_name(site);
  if (activation.is_construct_call) name = "new " + (name.empty() ? "<anonymous>" : name);
  if (!is_user_code(function))
    return site.is_async ? fmt::format("async {} (index {})", name, activation.bytecode_offset)
                         : name + " (<anonymous>)";
  const Source& source = *function->code->source;
  const SourceOffset offset = source_offset(activation);
  const std::string place =
      is_mapped_in_stack_traces(source) ? as_written(source, offset).describe() : source.describe(offset);
  return (site.is_async ? "async " : "") + (name.empty() ? place : fmt::format("{} ({})", name, place));
}

Value make_call_site_object(Runtime& rt, const CallSite& site, bool follows_strict_code) {
  FunctionInfo* function = site.activation.function;
  JSObject* facts = JSObject::make_with_prototype(rt, nullptr);
  facts->put(rt, rt.name<"text">(), String::from_utf8(rt, call_site_text(site)));
  facts->put(rt, rt.name<"name">(), String::from_utf8(rt, function_name(function)));
  facts->put(rt, rt.name<"isConstructor">(), Value::boolean(site.activation.is_construct_call));
  facts->put(rt, rt.name<"isBuiltin">(), Value::boolean(!is_user_code(function)));
  facts->put(rt, rt.name<"isStrict">(), Value::boolean(follows_strict_code || is_strict_code(function)));
  facts->put(rt, rt.name<"isAsync">(), Value::boolean(site.is_async));
  if (site.is_async && !is_user_code(function))
    facts->put(rt, rt.name<"promiseIndex">(), Value::number(rt, site.activation.bytecode_offset));
  if (is_user_code(function)) {
    add_source_facts(rt, facts, site.activation);
    if (!site.closure.is_hole()) facts->put(rt, rt.name<"closure">(), site.closure);
    if (!site.receiver.is_hole()) facts->put(rt, rt.name<"receiver">(), site.receiver);
    // A program that has looked at this function's frame once is likely to look again.
    if (rt.tiering) rt.tiering->request(TieringRequest::KeepFrames, function);
  }
  return rt.host->make_call_site(facts, is_user_code(function) ? function->code->source.get() : nullptr);
}

}  // namespace seafan
