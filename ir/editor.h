// How a pass changes a graph. Every rewrite names its rule here, and that one call gives provenance, statistics,
// remarks and bisection.
#pragma once

#include <fmt/core.h>

#include <map>
#include <string>
#include <string_view>

#include "ir/graph.h"

namespace seafan {

struct Flags;

// Hears of each rewrite of a compilation, and of each one that a pass could not make.
class RewriteListener {
 public:
  virtual ~RewriteListener() = default;

  // False forbids it.
  virtual bool permit(const Rewrite& rewrite) = 0;
  virtual bool wants_remarks() const = 0;
  virtual void remark(Node node, std::string_view pass, bool is_missed, std::string text) = 0;
};

class Editor {
 public:
  // `pass` and every rule name outlive the graph, as string literals do.
  Editor(Graph& graph, const Flags& flags, std::string_view pass, RewriteListener* listener = nullptr);

  Graph& graph;
  Facts& facts;
  const Flags& flags;
  // The pass's own parameters, as it declared them or as --passes set them.
  std::map<std::string, int64_t> options;
  // In the short pipeline, a pass may leave what would take long to find.
  bool is_hasty = false;

  // The graph's as it is now. It lasts as long as this editor, and does not learn of later changes: ask again for
  // those.
  const ControlFlow& control_flow();

  // Gives the nodes made from now on this node's position.
  void focus(Node node);

  // Announces a rewrite of `subject`, and focuses on it. If it gives true, change the graph by any means, leaving it
  // valid by the next rewrite; if false, change nothing.
  [[nodiscard]] bool rewrite(Node subject, std::string_view rule);
  // Whole rewrites, each true if it was made. A fixed node leaves its chain; `replacement` is floating or dominates.
  bool replace(Node node, Node replacement, std::string_view rule);
  bool remove(Node node, std::string_view rule);
  bool fold_branch(Node branch, bool condition, std::string_view rule);

  // Announces a step that cannot be refused, within a rewrite that was allowed.
  void part_of_rewrite(Node subject, std::string_view rule);

  // The steps of those, for use after rewrite().
  void substitute(Node node, Node replacement_or_null);
  // For a read whose value is known. If the value's type says less than the read's did, a Refine keeps that in place.
  void forward(Node read, Node value);
  void take_branch(Node branch, bool condition);
  // Follows the check with an exit, and cuts off what came after it.
  void end_after(Node check);

  void assume(AssumptionId assumption);
  void assume(const Assumptions& assumptions);

  // Why something was left as it is. Gives false, so that a rule can return it.
  template <class... Values>
  bool missed(Node node, fmt::string_view format, const Values&... values) {
    if (wants_remarks()) remark(node, true, format, fmt::make_format_args(values...));
    return false;
  }
  // More about a rewrite than its rule's name says.
  template <class... Values>
  void note(Node node, fmt::string_view format, const Values&... values) {
    if (wants_remarks()) remark(node, false, format, fmt::make_format_args(values...));
  }

  // A floating node, folded on construction unless that is forbidden.
  Node make(Op op, Nodes values, const Parameters& parameters = {});
  // Removes a node that has just been added, and gives what it folds to; or leaves it, and gives null.
  Node fold_new(Node node);
  // Announces a rule that applies to a node as it is made. False forbids it.
  [[nodiscard]] bool fold_at_construction(Node node, std::string_view rule);
  Node constant(ConstantId id) { return graph.leaf(Op::Constant, id); }
  Node undefined() { return constant(ConstantId::Undefined); }
  Node number(double number) { return constant(facts.number(number)); }
  Node string(std::string_view text) { return constant(facts.string(text)); }
  Node int32(int32_t integer) { return graph.leaf(Op::Int32Constant, integer); }
  Node float64(double number) { return graph.leaf(Op::Float64Constant, number); }
  Node boolean(bool truth) { return graph.leaf(Op::BoolConstant, truth); }
  // The tagged form of a value of any representation.
  Node box(Node value);

  // How many rewrites this editor has made.
  size_t change_count() const { return change_count_; }

  // For with_guess, which holds a guess to its check.
  size_t test_count = 0;  // checks and branches that a Builder was asked for
  bool is_guessing = false;

 private:
  bool is_permitted(const Rewrite& rewrite);
  bool wants_remarks() const { return listener_ && listener_->wants_remarks(); }
  void remark(Node node, bool is_missed, fmt::string_view format, fmt::format_args values);

  std::string_view pass_;
  RewriteListener* listener_;
  NodeId first_unclaimed_;
  size_t change_count_ = 0;
  std::vector<std::shared_ptr<const ControlFlow>> flows_;
};

}  // namespace seafan
