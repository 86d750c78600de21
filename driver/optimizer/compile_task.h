// One compilation, as the steps that a Compiler takes it through.
#pragma once

#include "driver/optimizer/compile_order.h"
#include "driver/optimizer/compiler_thread.h"
#include "driver/optimizer/live_facts.h"
#include "driver/optimizer/observers.h"
#include "passes/pipeline.h"

namespace seafan {

class CompileTask final : public Compilation, private PipelineListener, private Root {
 public:
  // Observers hear late of the passes of one that `is_split` between threads.
  CompileTask(Runtime& rt, const Observers& observers, const CompileOrder& order, uint32_t number,
              bool is_split = false);

  void lift_and_run(const Pipeline& pipeline);
  // On that thread.
  void run_beside(const Pipeline& pipeline, CompilerThread& thread);
  bool is_over_budget() const { return is_over_budget_; }
  bool assumptions_hold() const;

  void make_job(Backend& maker);
  // On any thread.
  void run_job();
  void finish_job();
  Code& code() const { return job->code()->as<Code>(); }

  const std::optional<LoopPlace> loop;

 private:
  struct GraphWithFacts {
    Facts facts;
    std::unique_ptr<Graph> graph;
  };

  void within_budget(FunctionRef<void()> work);
  void specialize();
  bool permit(const Rewrite& rewrite) override;
  bool wants_remarks() const override { return wants_remarks_; }
  void remark(Node node, std::string_view pass, bool is_missed, std::string text) override;
  bool pass_finished(Graph& graph, std::string_view pass, size_t change_count, double milliseconds) override;
  void trace(Tracer& tracer) override;

  Runtime& rt_;
  const Observers& observers_;
  const bool is_split_;
  const bool wants_remarks_;
  const bool shows_graph_;
  const ContinuationOrder* const continuation_;
  const std::shared_ptr<GraphWithFacts> owner_ = std::make_shared<GraphWithFacts>();
  LiveFacts live_;
  std::unique_ptr<ProfileSource> edited_feedback_;
  std::vector<std::function<void(Observer&)>> untold_;
  double waited_milliseconds_ = 0;  // for facts, in the pass under way
  bool is_over_budget_ = false;
  bool has_run_job_ = false;
};

}  // namespace seafan
