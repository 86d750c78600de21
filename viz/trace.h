// What the viewer and Turbolizer show of one compilation: plain data that outlives the graph.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ir/graph.h"
#include "ir/type.h"

namespace seafan {

struct TracedNode {
  NodeId id = 0;
  Op op = Op::Dead;
  std::string label;
  std::string type;  // empty if it gives no value
  std::vector<NodeId> inputs;
  std::string input_kinds;  // a letter for each input: value, state, effect or control
  Position position;
  uint32_t made_by = Graph::kLifted;
};

struct TracedBlock {
  std::vector<NodeId> nodes;
  std::vector<uint32_t> predecessors;
  std::vector<uint32_t> successors;
  bool is_cold = false;

  bool operator==(const TracedBlock&) const = default;
};

struct TracedRewrite {
  std::string rule;
  NodeId subject = 0;
  NodeId origin = 0;  // the subject; or, if this same pass made that, the older node that it goes back to
};

struct TracedRemark {
  NodeId node = 0;
  bool is_missed = false;
  std::string text;
};

// How the graph differs from what the pass before left.
struct TracedPass {
  std::string name;
  double milliseconds = 0;
  std::vector<TracedNode> nodes;                     // the new and the changed
  std::vector<std::pair<NodeId, uint32_t>> removed;  // each with the number of its rewrite
  std::vector<TracedBlock> blocks;                   // empty if the schedule is the same
  std::vector<TracedRewrite> rewrites;               // numbered on from those of earlier passes
  std::vector<TracedRemark> remarks;
};

struct BytecodeLine {
  uint32_t offset = 0;
  SourceOffset source_offset = 0;
  std::string text;
  std::string feedback;
};

struct TracedFunction {
  FunctionId id = FunctionId::None;
  std::string name;
  std::shared_ptr<const Source> source;  // null for a fixture
  SourceOffset begin = 0;
  SourceOffset end = 0;
  std::vector<BytecodeLine> bytecode;
};

struct TracedDeopt {
  NodeId check = 0;
  std::string reason;
  uint32_t count = 0;
};

struct TracedShape {
  std::string name;  // how labels and types call it
  std::string description;
};

class Trace {
 public:
  // Of the pass that is running.
  void add_remark(Node node, bool is_missed, std::string text);
  // Call it on the swept graph after lifting and after each pass.
  void add_pass(Graph& graph, std::string_view name, double milliseconds);
  // Where the function is in `functions`.
  size_t index_of_inlined(FunctionId function) const;

  // Before a pass is added, each shape that is new to the facts may be named, in order. Else it is called by its id.
  void add_shape(std::string name, std::string description);

  uint32_t id = 0;
  std::vector<std::string> rule_files;  // of --load-rules
  std::optional<uint32_t> osr_offset;
  std::vector<TracedFunction> functions;  // the compiled one, then each that is inlined; `bytecode` is the caller's job
  std::vector<Inlining> inlinings;
  std::vector<TracedShape> shapes;  // by id
  std::vector<TracedPass> passes;
  std::string backend;  // as --backend names it; empty if none ran
  std::string llvm;     // as in Listings
  std::string registers;
  std::string assembly;
  std::vector<TracedDeopt> deopts;

 private:
  // With what its text was made from, since making that is most of the cost of tracing.
  struct KnownNode {
    TracedNode traced;
    Parameters parameters;
    Type type;
  };

  std::string label_of(Node node) const;
  std::string type_text(const Type& type, const Facts& facts) const;
  bool update(KnownNode& known, Node node, const Type& type) const;
  void add_rewrites(const Graph& graph, TracedPass& pass);
  void add_functions(const Graph& graph);
  void add_changes(Graph& graph, TracedPass& pass);

  std::map<NodeId, KnownNode> nodes_;
  std::map<std::string, int> shape_name_counts_;
  std::vector<TracedBlock> blocks_;
  std::vector<TracedRemark> remarks_;
  size_t rewrite_count_ = 0;
};

}  // namespace seafan
