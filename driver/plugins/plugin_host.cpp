#include "driver/plugins/plugin_host.h"

#include <cstdio>

#include "backend/helpers.h"
#include "backend/probes.h"
#include "driver/optimizer/function_state.h"
#include "driver/plugins/additions.h"
#include "driver/plugins/feedback.h"
#include "frontend/bytecode/bytecode_array.h"
#include "frontend/bytecode/function_template.h"
#include "runtime/objects/upcalls.h"
#include "support/flags.h"

namespace seafan {

std::string LiveValue::text() const {
  const Value value = Value::from_bits(bits);
  if (!overlaps(type, TypeMask::Value)) return value.is_hole() ? "<hole>" : "<internal>";
  return value.is_string() ? value.as<String>()->to_utf8() : describe(*runtime, value);
}

void PluginHost::attach(const PluginAdditions& additions, Compiler& compiler) {
  compiler_ = &compiler;
  hooks = additions.hooks;
  if (additions.probes.empty()) return;
  rt_.state<Probes>().listener = [this, handlers = additions.probes, shown = std::vector<LiveValue>()](
                                     int32_t key, int32_t index, Arguments values) mutable {
    const auto handler = handlers.find(key);
    if (handler == handlers.end()) return;
    shown.clear();
    for (Value value : values) shown.push_back(show(value));
    handler->second(index, shown);
  };
}

Tier PluginHost::tier_of(BackendKind backend) const {
  return backend == top_backend(rt_.flags) ? Tier::Top : Tier::Fast;
}

Tier PluginHost::choose_tier(FunctionInfo* function, bool is_loop, Tier present, Tier proposed) {
  if (hooks.empty()) return proposed;
  const FunctionState& state = *FunctionState::find(function);
  const Warmth warmth{show(function), is_loop, present, is_loop ? state.ticks_in_one_call : state.ticks,
                      state.deopt_count};
  for (const auto& hook : hooks) proposed = hook->choose_tier(*this, warmth, proposed);
  return proposed;
}

LiveValue PluginHost::show(Value value) const {
  return {class_of(value), value.is_number() ? value.as_number() : value.is_true(),
          value.is_object() ? value.as_cell()->shape_id : 0, value.bits(), &rt_};
}

// The function of a graph that was read from text has no source or bytecode.
LiveFunction PluginHost::show(FunctionInfo* function) {
  static const Source kNoSource("", u"");
  const auto [entry, is_new] = ids_.try_emplace(function, functions_.size());
  if (is_new) functions_.push_back(function);
  const FunctionTemplate* code = function->code;
  return {entry->second,
          code ? std::string_view(code->debug_name) : "",
          code ? *code->source : kNoSource,
          code ? code->begin : 0,
          function->bytecode ? static_cast<uint32_t>(function->bytecode->code.size()) : 0,
          function->invocation_count};
}

LiveCode PluginHost::show(const Code& code) {
  using enum LiveCode::Kind;
  return {code.id,
          code.is_continuation ? Continuation
          : code.is_loop       ? Loop
                               : Function,
          tier_of(code.backend), show(code.function)};
}

LiveExit PluginHost::show(const Code& code, const Deoptimization& exit) {
  FunctionInfo* guesser = exit.function ? exit.function : code.function;
  const LiveFunction function = show(guesser);
  const bool has_place = guesser->bytecode && exit.bytecode_offset != Position::kUnknown;
  return {show(code),   exit.reason,
          function,     has_place ? guesser->bytecode->source_offset_at(exit.bytecode_offset) : function.begin,
          exit.is_lazy, exit.is_forced};
}

void PluginHost::read_feedback(const LiveFunction& function, FunctionRef<void(const SiteFeedback&)> visit) {
  FunctionInfo* info = functions_.at(function.id);
  if (info && info->bytecode) visit_feedback(rt_, info, visit);
}

void PluginHost::discard_code(const LiveFunction& function) {
  FunctionInfo* info = functions_.at(function.id);
  if (info && info->bytecode) rt_.tiering->request(TieringRequest::Deoptimize, info);
}

void PluginHost::remark(const LiveFunction& function, SourceOffset place, std::string_view text) {
  if (rt_.flags.remarks != "" && rt_.flags.remarks != kRemarksOfHooks) return;
  if (!passes_filter(function.name, rt_.flags.trace_turbo_filter)) return;
  std::fflush(stdout);
  fmt::print(stderr, "{}: done: {} [{}]\n", function.source.describe(place), text, kRemarksOfHooks);
}

void PluginHost::trace(Tracer& tracer) {
  std::erase_if(continuations, [](const auto& entry) { return !entry.second.code->template as<Code>().is_valid(); });
  for (const auto& [id, continuation] : continuations) {
    tracer.visit_cell(continuation.code);
    for (const Shape* shape : continuation.shapes) tracer.visit_cell(shape);
  }
}

void PluginHost::drop_dead(Heap& heap) {
  std::erase_if(ids_, [&](const auto& entry) {
    if (!heap.survives(entry.first)) functions_[entry.second] = nullptr;
    return !functions_[entry.second];
  });
}

}  // namespace seafan
