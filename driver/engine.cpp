// Runs a program from start to exit.
#include "driver/engine.h"

#include <algorithm>
#include <cstdio>

#include "backend/processor.h"
#include "driver/command_line.h"
#include "driver/interruption.h"
#include "driver/optimizer/optimizer.h"
#include "driver/reports/output_file.h"
#include "host/host.h"
#include "host/module_loader.h"
#include "runtime/assembler/assembler.h"
#include "runtime/baseline/baseline.h"
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/regexp/pattern_compiler.h"
#include "runtime/inspect/inspect.h"
#include "runtime/interpreter/feedback_printer.h"
#include "runtime/language/scripts.h"
#include "runtime/operations/stack_trace.h"
#include "support/source_map.h"

namespace seafan {
namespace {

struct OwningEngine : RuntimeState {
  explicit OwningEngine(Runtime&) {}
  Engine* engine = nullptr;
};

}  // namespace

Engine::Engine(Flags flags) : flags_(std::move(flags)), runtime_(flags_) {
  SourceMap::is_enabled = flags_.enable_source_maps;
  if (!flags_.unsafe_remove_checks.empty())
    std::fputs("seafan: warning: with --unsafe-remove-checks, results may be WRONG and the program may crash\n",
               stderr);
  if (flags_.sparkplug) {
    install_baseline_tier(runtime_, host_processor().make_portable_assembler(), [this](const BaselineListing& code) {
      for (const auto& observer : observers_) observer->baseline_code_made(code);
    });
  }
  if (!flags_.jitless) runtime_.state<PatternCompiler>().make_assembler = host_processor().make_portable_assembler;
  install_builtins(runtime_);
  install_host(runtime_);
  observers_ = make_observers(runtime_);
  optimizer_ = std::make_unique<Optimizer>(runtime_, observers_);
  runtime_.tiering = optimizer_.get();
  runtime_.state<OwningEngine>().engine = this;
  runtime_.state<HostProcess>().before_exit = [](Runtime& rt) { rt.state<OwningEngine>().engine->finish(); };
}

Engine::~Engine() { runtime_.tiering = nullptr; }

int Engine::run(MainProgram program) {
  HostProcess& process = runtime_.state<HostProcess>();
  process.arguments = std::move(program.process_arguments);
  process.engine_arguments = std::move(program.engine_arguments);
  SourceMap::traces_packages = std::ranges::count(process.engine_arguments, "--enable-source-maps") > 0;
  for (const auto& observer : observers_) observer->program_started(program.path);
  if (run_main_program(runtime_, program.path, std::move(program.text), program.prints_result).is_exception() ||
      (program.interact ? program.interact : run_event_loop)(runtime_).is_exception()) {
    SourceMap::traces_packages = true;
    const std::string report = describe_uncaught(runtime_, runtime_.take_exception());
    emit_exit_after_failure(runtime_);
    std::fflush(stdout);
    std::fwrite(report.data(), 1, report.size(), stderr);
  }
  finish();
  return process.exit_code.value_or(0);
}

void Engine::finish() {
  if (interruption_) interruption_->before_reports();
  for (const auto& observer : observers_) observer->program_ended();
  print_kept_feedback(runtime_);
  bool is_written = finish_inspection(runtime_);
  for (const auto& observer : observers_) is_written &= observer->run_finished();
  is_written &= flush_standard_output();
  std::optional<int>& exit_code = runtime_.state<HostProcess>().exit_code;
  if (!is_written && exit_code.value_or(0) == 0) exit_code = kExitUncaught;
  if (interruption_) interruption_->after_reports();
}

void Engine::finish_on_signals() {
  // With nothing to write at the end, a signal may as well kill the process where it is.
  if (observers_.empty() && !flags_.print_feedback && !flags_.print_shapes && flags_.heap_snapshot.empty()) return;
  std::unique_ptr<Interruption> interruption = Interruption::make(runtime_, [this] { finish(); });
  interruption_ = interruption.get();
  observers_.push_back(std::move(interruption));
}

std::string describe_uncaught(Runtime& rt, Value exception) {
  std::string place = syntax_error_place(rt, exception);
  if (place.empty()) place = throw_excerpt(rt, exception);
  if (!place.empty()) place += place.ends_with('\n') ? "\n" : "\n\n";
  Maybe<std::string> shown = inspect_value(rt, exception);
  if (shown.is_exception()) rt.take_exception();
  const bool is_error = exception.has_kind(CellKind::Error);
  return place + (is_error ? "" : "Uncaught ") + (shown.is_exception() ? describe(rt, exception) : *shown) + "\n";
}

}  // namespace seafan
