// --count-ops: counts what optimized code executes. The back ends add to the counters that this hands them.
#include "driver/reports/op_kinds.h"
#include "driver/reports/output_file.h"
#include "driver/reports/places.h"
#include "runtime/runtime.h"
#include "support/flags.h"
#include "viz/op_counts.h"

namespace seafan {
namespace {

OpCount::Category category_of(Cost cost) {
  using enum OpCount::Category;
  return cost == Cost::Check        ? Checks
         : cost == Cost::Allocation ? Allocations
         : cost == Cost::Call       ? Calls
                                    : GenericOps;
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

class CountObserver final : public Observer {
 public:
  explicit CountObserver(const std::string& target) : target_("--count-ops", target) {}

  void graph_finished(Compilation& compilation) override {
    std::vector<uint64_t*>& counters = compilation.job->counters;
    counters.resize(compilation.graph->id_limit());
    for (Node node : compilation.graph->nodes()) {
      const Cost cost = cost_of(node.op());
      if (cost != Cost::None)
        counters[node.id()] = &counter(category_of(cost), kind_of(node), place_of(compilation, node));
    }
  }

  void deoptimized(Code&, const Deoptimization& exit) override {
    ++counter(OpCount::Category::Deopts, std::string(describe(exit.reason)),
              {name_of(exit.function), place_of(exit.function, exit.bytecode_offset)});
  }

  void invalidated(Code& code, const char*) override {
    ++counter(OpCount::Category::Deopts, std::string(describe(DeoptReason::Invalidated)),
              {name_of(code.function), place_of(code.function)});
  }

  bool run_finished() override {
    std::vector<OpCount> counts;
    for (const auto& [key, count] : counts_) counts.push_back(count);
    return target_.write(target_.wants_json() ? op_counts_json(std::move(counts)) : op_counts_text(std::move(counts)));
  }

 private:
  // Every copy of a site, in any compilation, shares one.
  uint64_t& counter(OpCount::Category category, const std::string& kind, const NamedPlace& where) {
    const std::string file = where.place.source ? where.place.source->name() : "";
    const OpCount first{category, kind, where.function, where.place};
    return counts_.try_emplace({file, where.place.offset, where.function, kind}, first).first->second.count;
  }

  ReportTarget target_;
  std::map<std::tuple<std::string, SourceOffset, std::string, std::string>, OpCount> counts_;
};

}  // namespace

std::unique_ptr<Observer> make_count_observer(Runtime& rt) {
  return rt.flags.count_ops ? std::make_unique<CountObserver>(*rt.flags.count_ops) : nullptr;
}

}  // namespace seafan
