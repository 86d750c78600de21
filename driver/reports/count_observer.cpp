// --count-ops: counts what every tier executes. The back ends add to the counters that this hands them.
#include <deque>

#include "driver/recording/format.h"
#include "driver/reports/op_kinds.h"
#include "driver/reports/output_file.h"
#include "driver/reports/places.h"
#include "driver/reports/profile.h"
#include "ir/schedule.h"
#include "ir/values.h"
#include "passes/check_kinds.h"
#include "runtime/interpreter/counting.h"
#include "support/flags.h"
#include "viz/op_counts.h"

namespace seafan {
namespace {

using Category = OpCount::Category;
using Tier = OpCount::Tier;

Category category_of(Cost cost) {
  switch (cost) {
    case Cost::Check: return Category::Checks;
    case Cost::Allocation: return Category::Allocations;
    case Cost::Call: return Category::Calls;
    case Cost::Generic: return Category::GenericOps;
    case Cost::None: break;
  }
  return Category::Other;
}

// One op does for several checks, which only their reasons tell apart.
std::string kind_of(Node node) {
  const OpInfo& op = node.info();
  std::string kind(op.name);
  for (size_t index = 0; index < op.parameters.size; ++index) {
    if (op.parameters[index] == ParameterKind::Reason)
      kind += " (" + std::string(describe(node.parameter<DeoptReason>(index))) + ")";
  }
  return kind;
}

// Not labels, constants, promises or what only an exit computes.
bool does_work(Node node, const Schedule& schedule) {
  constexpr Op kFree[] = {Op::Phi, Op::Parameter, Op::Refine, Op::RefineShape, Op::RefineBounds, Op::Checkpoint};
  return node.info().placement != Placement::Head && !is_constant(node) && !std::ranges::count(kFree, node.op()) &&
         !schedule.is_for_exits_only(node);
}

Tier tier_of(BackendKind backend) { return backend == BackendKind::Fast ? Tier::Fast : Tier::Full; }

class CountObserver final : public Observer {
 public:
  explicit CountObserver(Runtime& rt) : rt_(rt), target_("--count-ops", *rt.flags.count_ops) {}

  // The nodes between two ways out of a block run equally often, so the first has a counter for them all.
  void graph_finished(Compilation& compilation) override {
    std::vector<uint64_t*>& counters = compilation.job->counters;
    counters.resize(compilation.graph->id_limit());
    const Schedule schedule(*compilation.graph);
    for (const Block* block : schedule.flow().blocks()) {
      uint64_t* counter = nullptr;
      for (Node node : schedule.nodes_of(*block)) {
        if (!does_work(node, schedule)) continue;
        if (!counter) counter = counters[node.id()] = &counters_.emplace_back();
        ops_.emplace_back(describe_op(compilation, node), counter);
        // Nothing may come between a call and the test for its exception, which ends the block.
        if (node.info().can_exit() && node.on_throw() != OnThrow::Catch) counter = nullptr;
      }
    }
  }

  void deoptimized(Code& code, const Deoptimization& exit) override {
    add_loss(code, exit.reason, exit.function, place_of(exit.function, exit.bytecode_offset));
  }

  void invalidated(Code& code, const char*) override {
    add_loss(code, DeoptReason::Invalidated, code.function, place_of(code.function));
  }

  bool run_finished() override {
    std::vector<OpCount> counts = std::move(losses_);
    for (auto& [op, counter] : ops_) {
      if ((op.count = *counter)) counts.push_back(std::move(op));
    }
    add_bytecodes(counts);
    const bool is_written =
        target_.write(target_.wants_json() ? op_counts_json(std::move(counts)) : op_counts_text(std::move(counts)));
    say_what_was_seen();
    return is_written;
  }

 private:
  static OpCount describe_op(Compilation& compilation, Node node) {
    const Category category = category_of(cost_of(node.op()));
    const auto check = static_cast<size_t>(check_kind(node).value_or(CheckKind::Other));
    NamedPlace where = place_of(compilation, node);
    return {.tier = tier_of(compilation.backend),
            .category = category,
            .kind = kind_of(node),
            .check = category == Category::Checks ? kCheckKindNames[check] : "",
            .function = std::move(where.function),
            .function_place = place_of(where.info),
            .place = std::move(where.place)};
  }

  void add_loss(const Code& code, DeoptReason reason, const FunctionInfo* function, Place place) {
    losses_.push_back({tier_of(code.backend), Category::Deopts, std::string(describe(reason)), "", name_of(function),
                       place_of(function), std::move(place), 1});
  }

  void add_bytecodes(std::vector<OpCount>& counts) {
    BytecodeCounts& all = rt_.state<BytecodeCounts>();
    for (const FunctionInfo* function : all.functions) {
      const std::string name = name_of(function);
      const auto& [interpreted, in_baseline_code] = all.of(function);
      for (const Instruction& instruction : instructions_of(*function->bytecode)) {
        const auto add = [&](Tier tier, uint64_t count) {
          if (!count) return;
          counts.push_back({tier, Category::Other, std::string(info(instruction.bytecode).name), "", name,
                            place_of(function), place_of(function, instruction.offset), count});
        };
        add(Tier::Interpreter, interpreted[instruction.offset]);
        add(Tier::Baseline, in_baseline_code[instruction.offset]);
      }
    }
  }

  // It is measured, so it goes beside the counts, which are the same in every run.
  void say_what_was_seen() {
    constexpr uint32_t kFewestSamples = 10;
    Samples samples;
    for (const Sample& sample : rt_.state<Profile>().samples) ++samples[sample.activity];
    const uint32_t all = samples.total() - samples[Activity::Reports];
    if (all < kFewestSamples) return;
    const uint32_t counted =
        samples[Activity::Interpreter] + samples[Activity::Baseline] + samples[Activity::Optimized];
    const uint32_t in_runtime = samples[Activity::Runtime] + samples[Activity::Collector];
    const auto percent = [&](uint32_t part) { return (100 * part + all / 2) / all; };
    std::fflush(stdout);
    fmt::print(stderr,
               "seafan: the counts cover {}% of this run's time; {}% went to builtins, the runtime and the collector, "
               "and {}% to compiling\n",
               percent(counted), percent(in_runtime), percent(all - counted - in_runtime));
  }

  Runtime& rt_;
  ReportTarget target_;
  std::deque<uint64_t> counters_;
  std::vector<std::pair<OpCount, const uint64_t*>> ops_;
  std::vector<OpCount> losses_;
};

}  // namespace

std::unique_ptr<Observer> make_count_observer(Runtime& rt) {
  return rt.flags.count_ops ? std::make_unique<CountObserver>(rt) : nullptr;
}

}  // namespace seafan
