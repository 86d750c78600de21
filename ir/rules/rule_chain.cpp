#include "ir/rules/rule_chain.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <set>

#include "ir/rules/rule.h"

namespace seafan::rules {
namespace {

constexpr size_t kMaxDepth = 64;
// By here a chain is past whatever led up to its cycle.
constexpr size_t kSettledDepth = kMaxDepth / 2;
constexpr int kExitBadRules = 2;

struct Chain {
  NodeId first_new = 0;
  std::vector<Node> inputs;          // of each link's node in turn
  std::vector<size_t> first_inputs;  // an index into those for each link
  bool is_endless = false;
  std::set<std::string> culprits;
};

thread_local Chain chain;

class Link {
 public:
  explicit Link(Node node) {
    if (chain.first_inputs.empty()) chain.first_new = node.graph().id_limit();
    chain.first_inputs.push_back(chain.inputs.size());
    for (size_t i = 0; i < node.value_count() && !node.info().is_variadic(); ++i) chain.inputs.push_back(node.value(i));
  }
  Link(const Link&) = delete;
  ~Link() {
    chain.inputs.resize(chain.first_inputs.back());
    chain.first_inputs.pop_back();
  }
};

// The nodes from before the chain that these are made of. A constant is no sign of progress.
std::set<Node> older_nodes(std::vector<Node> pending) {
  std::set<Node> seen, older;
  while (!pending.empty()) {
    const Node node = pending.back();
    pending.pop_back();
    if (!seen.insert(node).second || node.value_count() == 0) continue;
    if (node.id() < chain.first_new) {
      older.insert(node);
    } else {
      std::ranges::copy(node.values(), std::back_inserter(pending));
    }
  }
  return older;
}

bool makes_progress() {
  const auto settled = chain.inputs.begin() + static_cast<ptrdiff_t>(chain.first_inputs[kSettledDepth]);
  return !std::ranges::includes(older_nodes({chain.inputs.begin(), settled}),
                                older_nodes({settled, chain.inputs.end()}));
}

std::string describe(const Folded& folded) {
  if (!folded.source) return fmt::format("built in: rule {}", folded.rule);
  return fmt::format("{}:{}: {}", folded.source->file, folded.source->line, folded.source->text);
}

[[noreturn]] void refuse_endless_chain() {
  std::fflush(stdout);
  fmt::print(stderr, "error: {}, so folding would never end:\n",
             chain.culprits.size() == 1 ? "this rule keeps matching its own result" : "these rules undo each other");
  for (const std::string& culprit : chain.culprits) fmt::print(stderr, "  {}\n", culprit);
  std::_Exit(kExitBadRules);
}

}  // namespace

Folded as_link_of_chain(Node node, FunctionRef<Folded()> fold) {
  const size_t depth = chain.first_inputs.size();
  if (depth == kMaxDepth && !chain.is_endless) chain.is_endless = !makes_progress();
  if (depth == kMaxDepth || chain.is_endless) return {};
  const Link link(node);
  const Folded folded = fold();
  // A rule in C++ tells its name only when it is done, so the names are gathered on the way back.
  if (chain.is_endless) {
    if (folded.replacement) chain.culprits.insert(describe(folded));
    if (depth == kSettledDepth) refuse_endless_chain();
  }
  return folded;
}

}  // namespace seafan::rules
