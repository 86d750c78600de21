// Takes a graph that was parsed or replayed through the pipeline, and prints or runs it.
#pragma once

#include <span>
#include <string>

#include "driver/workbench/pass_reporter.h"
#include "driver/workbench/pass_rows.h"
#include "driver/workbench/pipeline_setup.h"
#include "support/flags.h"
#include "viz/page.h"

namespace seafan {

class Replay;
struct NamedGraph;
struct ParsedIr;

// Its members throw a UsageError.
class OfflineCompiler : private PipelineListener {
 public:
  OfflineCompiler(Flags flags, std::span<const std::string> run_arguments, std::string file);

  void compile(ParsedIr& parsed);
  void compile(Replay& recording);
  // Gives the exit code.
  int finish();

 private:
  bool permit(const Rewrite& rewrite) override;
  bool wants_remarks() const override;
  void remark(Node node, std::string_view pass, bool is_missed, std::string text) override;
  bool pass_finished(Graph& graph, std::string_view pass, size_t change_count, double milliseconds) override;

  bool is_tracing() const { return flags_.emit == "json" || flags_.emit == "html"; }
  bool is_listing() const { return flags_.emit == "llvm" || flags_.emit == "registers" || flags_.emit == "asm"; }
  bool is_quick() const;
  void compile(Compilation& compilation, double lifting_milliseconds = 0);
  void run_passes(Graph& graph);
  void use_back_end(std::span<const NamedGraph> graphs);

  Flags flags_;
  std::span<const std::string> run_arguments_;
  PipelineSetup setup_;
  PassReporter reporter_;
  std::optional<PassRows> rows_;
  Page page_;
  Compilation* compilation_ = nullptr;
  uint32_t graph_count_ = 0;
  Trace trace_;
  bool has_used_back_end_ = false;
  int exit_code_ = 0;
};

}  // namespace seafan
