// --print-bytecode=assembly: at exit, writes each function with its feedback, and the facts that the passes need of it.
#include "driver/assembly/assembly.h"
#include "driver/observer.h"
#include "driver/optimizer/live_facts.h"
#include "driver/reports/output_file.h"
#include "driver/workbench/pipeline_setup.h"
#include "frontend/bytecode/function_template.h"
#include "support/flags.h"

namespace seafan {
namespace {

class AssemblyObserver final : public Observer {
 public:
  explicit AssemblyObserver(Runtime& rt) : rt_(rt), functions_(rt.heap) {
    const std::string& target = *rt.flags.print_bytecode;
    if (target == "assembly") return;
    if (!target.ends_with(".sbc"))
      throw UsageError{
          fmt::format(R"(--print-bytecode takes "assembly" or a file name that ends in .sbc, not "{}")", target)};
    require_writable_file(path_ = target);
  }

  void function_prepared(JSFunction* closure) override {
    const FunctionTemplate& code = *closure->info->code;
    if (!code.is_builtin && passes_filter(code.debug_name, rt_.flags.print_bytecode_filter))
      functions_.push_back(closure->info.get());
  }

  bool run_finished() override {
    std::string text;
    for (FunctionInfo* function : functions_) text += (text.empty() ? "" : "\n") + unit_of(function);
    if (!path_.empty()) return write_output(path_, text);
    fmt::print("{}", text);
    return true;
  }

 private:
  // Which facts matter is known only to the passes, so they are run, and the facts remember each answer.
  std::string unit_of(FunctionInfo* function) {
    Facts facts;
    LiveFacts live(rt_, facts, /*is_generic=*/false);
    const LiftRequest request{live.id_of_function(function)};
    live.request = &request;
    std::set<FunctionId> callees;
    facts.work.limit = rt_.flags.max_compile_work;
    try {
      const WorkBudget::Scope counted(facts.work, true);
      if (std::ssize(function->bytecode->code) <= rt_.flags.max_optimized_bytecode_size) {
        const std::unique_ptr<Graph> graph = lift(facts, live, rt_.flags, request);
        run_pipeline(*graph, default_pipeline(rt_.flags), rt_.flags, nullptr);
        for (const Inlining& inlining : graph->inlinings) callees.insert(inlining.function);
      }
    } catch (const WorkBudgetExceeded&) {
      callees.clear();
    }
    return print_assembly(facts, live, request, callees);
  }

  Runtime& rt_;
  std::string path_;
  RootedVector<FunctionInfo*> functions_;
};

}  // namespace

std::unique_ptr<Observer> make_assembly_observer(Runtime& rt) {
  return rt.flags.print_bytecode.value_or("").empty() ? nullptr : std::make_unique<AssemblyObserver>(rt);
}

}  // namespace seafan
