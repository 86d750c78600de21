// Traces each compilation pass by pass, for --trace-turbo and --html.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdio>

#include "driver/observer.h"
#include "driver/reports/output_file.h"
#include "driver/reports/shape_words.h"
#include "driver/reports/viewer_page.h"
#include "frontend/bytecode/function_template.h"
#include "frontend/bytecode/printer.h"
#include "runtime/interpreter/feedback_printer.h"
#include "support/activity.h"
#include "support/flags.h"
#include "viz/trace_json.h"

namespace seafan {
namespace {

// The file is whole after every pass, so a crash in the next pass leaves all that led up to it.
class TurboFile {
 public:
  TurboFile(const std::string& folder, std::string name, uint32_t id) {
    constexpr size_t kLongestName = 100;
    name.resize(std::min(name.size(), kLongestName));
    std::ranges::replace_if(name, [](unsigned char c) { return !std::isalnum(c) && c != '.' && c != '$'; }, '_');
    path_ = fmt::format("{}/turbo-{}-{}.json", folder, name.empty() ? "anonymous" : name, id);
  }

  // Appends the new passes and writes the closing afresh. A file that could not be finished is removed.
  bool update(const Trace& trace) {
    std::string text = pass_count_ ? "" : turbo_opening(trace);
    while (pass_count_ < trace.passes.size()) text += turbo_pass(trace, pass_count_++);
    const size_t offset = std::exchange(closing_offset_, closing_offset_ + text.size());
    if (write_output(path_, text + turbo_closing(trace), offset)) return true;
    std::remove(path_.c_str());
    return false;
  }

 private:
  std::string path_;
  size_t pass_count_ = 0;
  size_t closing_offset_ = 0;
};

std::vector<BytecodeLine> list_bytecode(Runtime& rt, FunctionInfo* function) {
  const BytecodeArray& bytecode = *function->bytecode;
  std::vector<BytecodeLine> lines;
  for (uint32_t offset = 0; offset < bytecode.code.size(); offset = bytecode.at(offset).next_offset()) {
    lines.push_back({offset, bytecode.source_offset_at(offset), disassemble(bytecode, offset),
                     site_text(rt, function, bytecode.at(offset))});
  }
  return lines;
}

class TraceObserver final : public Observer {
 public:
  explicit TraceObserver(Runtime& rt) : rt_(rt) {
    if (rt.flags.trace_turbo) require_writable_folder(rt.flags.trace_turbo_path);
  }

  void compilation_started(Compilation& compilation) override {
    const std::string& name = compilation.function->code->debug_name;
    if (!passes_filter(name, rt_.flags.trace_turbo_filter)) return;
    traced_.emplace(compilation.id, Traced{{}, {rt_.flags.trace_turbo_path, name, compilation.id}});
    Trace& trace = find(compilation.id)->trace;
    trace.id = compilation.id;
    trace.rule_files = rt_.flags.load_rules;
  }

  bool follows_passes() const override { return true; }
  bool wants_remarks() const override { return true; }

  void remark(Compilation& compilation, Node node, std::string_view, bool is_missed, const std::string& text) override {
    if (Traced* traced = find(compilation.id)) traced->trace.add_remark(node, is_missed, text);
  }

  bool pass_finished(Compilation& compilation, std::string_view pass, size_t, double milliseconds) override {
    Traced* traced = find(compilation.id);
    if (!traced) return true;
    const ActivityScope scope(Activity::Reports);
    for (size_t id = traced->trace.shapes.size(); id < compilation.facts->shapes.size(); ++id) {
      const Shape* shape = compilation.linkage->shape(static_cast<ShapeId>(id));
      traced->trace.add_shape(shape_label(rt_, shape), shape_words(rt_, shape));
    }
    traced->trace.add_pass(*compilation.graph, pass, milliseconds);
    for (TracedFunction& function : traced->trace.functions) {
      if (function.bytecode.empty()) function.bytecode = list_bytecode(rt_, compilation.linkage->function(function.id));
    }
    save(*traced);
    return true;
  }

  void graph_finished(Compilation& compilation) override {
    Listings& listings = compilation.job->listings;
    if (find(compilation.id)) listings.wants_llvm = listings.wants_registers = listings.wants_assembly = true;
  }

  void code_finished(Compilation& compilation, bool) override {
    Traced* traced = find(compilation.id);
    if (!traced) return;
    traced->trace.llvm = compilation.job->listings.llvm;
    traced->trace.backend = name_of(compilation.backend);
    traced->trace.registers = compilation.job->listings.registers;
    traced->trace.assembly = compilation.job->listings.assembly;
    save(*traced);
  }

  void deoptimized(Code& code, const Deoptimization& exit) override {
    Traced* traced = find(code.id);
    if (!traced) return;
    traced->trace.deopts.push_back({exit.check, std::string(describe(exit.reason)), 1});
    save(*traced);
  }

  bool run_finished() override {
    const ActivityScope scope(Activity::Reports);
    for (auto& [id, traced] : traced_) {
      if (traced.trace.passes.empty()) continue;
      if (!traced.trace.deopts.empty()) save(traced);
      if (!rt_.flags.html.empty()) rt_.state<ViewerPage>().add(traced.trace);
    }
    return !has_failed_;
  }

 private:
  struct Traced {
    Trace trace;
    TurboFile file;
  };

  Traced* find(uint32_t id) {
    const auto found = traced_.find(id);
    return found == traced_.end() ? nullptr : &found->second;
  }

  // After one failure, the rest would only repeat its message.
  void save(Traced& traced) {
    const ActivityScope scope(Activity::Reports);
    if (rt_.flags.trace_turbo && !has_failed_) has_failed_ = !traced.file.update(traced.trace);
  }

  Runtime& rt_;
  std::map<uint32_t, Traced> traced_;
  bool has_failed_ = false;
};

}  // namespace

std::unique_ptr<Observer> make_trace_observer(Runtime& rt) {
  return rt.flags.trace_turbo || !rt.flags.html.empty() ? std::make_unique<TraceObserver>(rt) : nullptr;
}

}  // namespace seafan
