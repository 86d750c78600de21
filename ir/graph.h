// The sea of nodes, in flat arrays. A Node is a handle to one of them.
//
// A node's inputs are its values, then its frame states, then at most one effect, then its controls. Fixed nodes form
// chains by their control inputs, from a head (Start, Merge, Loop, IfTrue, IfFalse) to a tail or to the next Merge or
// Loop. Everything else floats until it is scheduled.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "ir/facts.h"
#include "support/check.h"
#include "support/id_table.h"

namespace seafan {

using NodeId = uint32_t;

// The register numbers of Parameter and FrameState. They are the bytecode's: locals count up from 0.
namespace registers {
inline constexpr int32_t kContext = -1;
inline constexpr int32_t kClosure = -2;
inline constexpr int32_t kNewTarget = -3;
inline constexpr int32_t kReceiver = -4;
inline constexpr int32_t kAccumulator = INT32_MAX;
constexpr int32_t argument(int32_t index) { return -5 - index; }
}  // namespace registers

struct Position {
  static constexpr int32_t kNotInlined = -1;
  static constexpr uint32_t kUnknown = UINT32_MAX;

  int32_t inlining = kNotInlined;  // an index into Graph::inlinings
  uint32_t bytecode_offset = kUnknown;
  SourceOffset source_offset = kUnknown;

  bool operator==(const Position&) const = default;
};

struct Inlining {
  FunctionId function;
  Position call;
  bool is_construct_call = false;
  double frequency = 1;  // calls for each entry to the graph
};

// What follows when a node throws.
enum class OnThrow : uint8_t {
  Propagate,   // no frame of this graph has a handler
  Deoptimize,  // one has, but it has never run
  Catch,       // the node gives the sentinel, and the next node is Branch(IsException(node))
};

// One of an op's parameters: an integer, a double, an id or an enumerator. The graph converts it to what the op takes.
struct Parameter {
  enum class Written : uint8_t { Omitted, Name, Truth, Integer, Float };

  Parameter() = default;
  Parameter(double number) : bits(std::bit_cast<int64_t>(number)), written(Written::Float) {}
  template <class T>
    requires std::is_enum_v<T> || std::is_integral_v<T>
  Parameter(T value)
      : bits(static_cast<int64_t>(value)),
        written(std::is_enum_v<T>         ? Written::Name
                : std::is_same_v<T, bool> ? Written::Truth
                                          : Written::Integer) {}

  bool operator==(const Parameter& other) const { return bits == other.bits; }
  bool is_number() const { return written == Written::Integer || written == Written::Float; }
  double number() const { return written == Written::Float ? std::bit_cast<double>(bits) : static_cast<double>(bits); }

  int64_t bits = 0;
  Written written = Written::Omitted;
};

using Parameters = std::array<Parameter, kMaxParameters>;

class ControlFlow;
class Node;
class OpSet;

// A span that a braced list converts to.
struct Nodes : std::span<const Node> {
  Nodes() = default;
  Nodes(std::initializer_list<Node> nodes);
  Nodes(const std::vector<Node>& nodes);
  Nodes(std::span<const Node> nodes) : span(nodes) {}
};

struct Use;

class Node {
 public:
  Node() = default;
  Node(Graph* graph, NodeId id) : graph_(graph), id_(id) {}

  explicit operator bool() const { return id_ != 0; }
  bool operator==(const Node& other) const { return id_ == other.id_; }
  auto operator<=>(const Node& other) const { return id_ <=> other.id_; }
  NodeId id() const { return id_; }
  Graph& graph() const { return *graph_; }
  Facts& facts() const;

  Op op() const;
  bool is(Op wanted) const { return op() == wanted; }
  const OpInfo& info() const { return seafan::info(op()); }
  Rep rep() const;
  AliasSet reads() const;
  AliasSet writes() const;
  bool is_removed() const;
  // It is a link in a control chain, its head and tail included.
  bool is_fixed() const;

  // A method for each name in ir/parameters.def. The op must have that parameter.
#define PARAMETER(name, kind, Type, meaning) \
  Type name() const { return parameter<Type>(index_of(ParameterName::name)); }
#include "ir/parameters.def"
  // Whether the op has that parameter, and it is 1.
  bool is_set(ParameterName name) const { return info().has(name) && parameter<bool>(index_of(name)); }
  // By position, for code that treats every op alike.
  const Parameters& parameters() const;
  template <class T>
  T parameter(size_t index = 0) const {
    const Parameter& stored = parameters()[index];
    if constexpr (std::is_floating_point_v<T>) {
      return stored.number();
    } else {
      // Only an int64_t holds the bits of a double.
      SEAFAN_CHECK(sizeof(T) == sizeof(double) || stored.written != Parameter::Written::Float);
      return static_cast<T>(stored.bits);
    }
  }
  // What field_id(), site_id() and shape_list() stand for.
  const Field& field() const;
  SEAFAN_RAW_FEEDBACK const Site& site() const;
  std::span<const ShapeId> shapes() const;

  size_t input_count() const;
  Node input(size_t index) const;
  size_t value_count() const;
  Node value(size_t index = 0) const { return input(index); }
  Node left() const { return input(0); }
  Node right() const { return input(1); }
  std::vector<Node> values(size_t first = 0) const;
  size_t state_count() const;
  // The only one; a generic op's state before it; a FrameState's caller. Null if there is none.
  Node state() const { return state_count() ? input(value_count()) : Node(); }
  // Of an op that can throw.
  Node state_after() const { return input(value_count() + state_count() - 1); }
  // Of a read that floats: the fixed node after which memory is as it needs it. Else null.
  Node effect() const;
  size_t control_count() const;
  Node control(size_t index = 0) const { return input(input_count() - control_count() + index); }

  // The fixed node, Merge or Loop that follows this fixed node; null after a tail.
  Node next() const;
  // Of a Branch.
  Node successor(bool condition) const;
  // Of a Merge or Loop, by id.
  std::vector<Node> phis() const;
  // A copy, so the graph may change while it is walked.
  std::vector<Use> uses() const;
  // Without the copy, for when it does not.
  template <class Visit>
  void for_each_use(Visit visit) const;
  template <class Wanted>
  std::optional<Use> find_use(Wanted wanted) const;
  bool has_uses() const;
  bool has_one_use() const;  // besides being what another node follows
  // Uses by other than a control or effect edge.
  bool has_value_uses() const;

  const Position& position() const;
  // The function in whose bytecode the position lies.
  FunctionId function() const;
  // Of the guesses that earlier code made at this node's bytecode.
  Failures failures() const;
  OnThrow on_throw() const;
  // A check moved out of its loop: if it fails, its bytecode is marked so that it is not hoisted again.
  bool is_hoisted() const;

 private:
  Rep rep_by_parameter() const;
  AliasSet aliases_by_parameter() const;
  size_t index_of(ParameterName name) const {
    const size_t index = info().index_of(name);
    SEAFAN_CHECK(index < info().parameters.size);
    return index;
  }

  Graph* graph_ = nullptr;
  NodeId id_ = 0;
};

inline Nodes::Nodes(std::initializer_list<Node> nodes) : span(nodes.begin(), nodes.size()) {}
inline Nodes::Nodes(const std::vector<Node>& nodes) : span(nodes) {}

enum class EdgeKind : uint8_t { Value, State, Effect, Control };

struct Use {
  Node user;
  uint32_t index;
  EdgeKind kind;

  bool carries_value() const { return kind == EdgeKind::Value || kind == EdgeKind::State; }
};

// How an element of that kind is held once loaded.
Rep rep_of_elements(ElementsKind kind);

// One application of a named rule.
struct Rewrite {
  std::string_view pass;
  std::string_view rule;
  Node subject;  // while a callee is lifted for inlining, a node of its own graph
  Position position;
  // A node is folded as it is made: a step of lifting or of another rewrite, so the graph may not be whole.
  bool is_at_construction = false;
};

// Its mutators keep use lists right and nothing else. Passes go through an Editor or a Builder.
class Graph {
 public:
  static constexpr uint32_t kLifted = UINT32_MAX;

  Graph(Facts& facts, FunctionId function);
  // With the same ids, over the same Facts.
  std::unique_ptr<Graph> clone() const;
  Graph(const Graph&) = delete;

  Facts& facts;
  FunctionId function;
  std::optional<uint32_t> osr_offset;  // the header of the loop that on-stack replacement enters
  std::vector<Inlining> inlinings;
  Assumptions assumptions;
  std::vector<Rewrite> rewrites;
  // New nodes get these.
  Position current_position;
  uint32_t current_rewrite = kLifted;

  Node start() { return {this, 1}; }
  Node node(NodeId id) { return {this, id}; }
  // Ids are below this, and are never reused.
  NodeId id_limit() const { return nodes_.size(); }
  // Those not removed, by id.
  std::vector<Node> nodes();
  std::vector<Node> nodes_of(Op op);
  std::vector<Node> nodes_of(const OpSet& ops);
  // Those that are new, or have had a value input or a parameter changed, since set_folded.
  std::vector<Node> unfolded_nodes();
  size_t count_of(const OpSet& ops) const;
  bool has_loops() const { return !loops_.empty(); }
  void reserve(size_t node_count);

  // Blocks, dominators and loops. It is worked out again only after a chain, a Phi or a fixed node's parameter changes.
  std::shared_ptr<const ControlFlow> control_flow();
  // The fixed nodes, each after all that lead to it but by a back edge. It is kept likewise, and is cheaper.
  std::vector<Node> chain_order();
  std::vector<Node> chain_order_of(const OpSet& ops);

  Node add(Op op, Nodes values, const Parameters& parameters = {}, Nodes states = {}, Nodes controls = {});
  // Constants and Parameters are shared.
  Node leaf(Op op, Parameter parameter);

  void set_input(Node user, size_t index, Node input);
  void set_control(Node user, Node control, size_t index = 0);
  void set_values(Node user, Nodes values);
  void set_states(Node user, Nodes states);
  void set_controls(Node user, Nodes controls);
  // Makes a read float after `last_write`. It must already be out of its chain.
  void set_effect(Node read, Node last_write);
  void set_parameter(Node node, size_t index, Parameter parameter);
  void set_parameter(Node node, ParameterName name, Parameter parameter) {
    set_parameter(node, node.info().index_of(name), parameter);
  }
  void set_position(Node node, Position position) { details_[node.id()].position = position; }
  void set_on_throw(Node node, OnThrow mode) { nodes_[node.id()].on_throw = mode; }
  void set_hoisted(Node node) { nodes_[node.id()].is_hoisted = true; }
  void set_folded(Node node) { nodes_[node.id()].is_unfolded = false; }

  // Value and frame-state uses.
  void replace_value_uses(Node old_node, Node new_node);
  // Takes a fixed node out of its chain, which closes up; reads that were tied to it are tied to the node before.
  void unlink(Node node);
  // Links a node that is in no chain just before the fixed node `place`, which has one control input.
  void link_before(Node node, Node place);
  void link_after(Node node, Node place);
  // What followed `node` follows `control` instead; a null `control` cuts it off from Start.
  void move_successor(Node node, Node control);
  // Drops its inputs. Its remaining users must be about to go too.
  void remove(Node node);
  // Removes what Start does not reach and what nothing uses; trims Merges, Loops and their Phis to match.
  void sweep();

  // Indices into `rewrites`, or kLifted.
  uint32_t made_by(Node node) const { return details_[node.id()].made_by; }
  uint32_t removed_by(Node node) const { return details_[node.id()].removed_by; }
  void set_made_by(Node node, uint32_t rewrite) { details_[node.id()].made_by = rewrite; }

 private:
  friend class Node;

  // What an edge is to its user. Frame states make lists of uses long, so the Links of chains have a list of their own.
  enum class Role : uint8_t { Value, State, Effect, OfPhi, Link };

  struct NodeData {
    Op op = Op::Dead;
    OnThrow on_throw = OnThrow::Propagate;
    bool is_removed = false;
    bool is_hoisted = false;
    bool is_unfolded = true;
    bool has_effect = false;
    uint8_t state_count = 0;
    uint32_t value_count = 0;
    uint32_t control_count = 0;
    uint32_t first_edge = 0;
    uint32_t input_count = 0;
    std::array<uint32_t, 2> first_use{};  // by whether it is a Link
  };

  // Apart, since most walks of a graph read none of it.
  struct NodeDetails {
    Position position;
    uint32_t made_by = kLifted;
    uint32_t removed_by = kLifted;
    Parameters parameters;
  };

  // Also a member of a use list of `input`; edge 0 ends a list.
  struct Edge {
    NodeId input = 0;
    NodeId user : 29 = 0;
    Role role : 3 = Role::Value;
    uint32_t previous_use = 0;
    uint32_t next_use = 0;
  };

  template <class Test>
  std::vector<Node> nodes_where(Test test);
  void find_chain_order();
  void append_edges(NodeId user, Nodes values, Nodes states, Node effect, Nodes controls);
  void connect(uint32_t edge, NodeId input);
  void disconnect(uint32_t edge);
  void disconnect_inputs(NodeId user);
  void redirect(uint32_t edge, NodeId input);
  template <class Test>
  void redirect_uses(uint32_t first_edge, NodeId input, Test is_wanted);
  void forget_control_flow();
  bool breaks_chain(Node node) const;
  void drop_unused_suspects();
  bool may_have_dead_circle();
  void mark_and_sweep();
  void drop(Node node);
  void trim_join(Node join, const std::vector<uint8_t>& reached);
  void rewire(Node user, Nodes values, Nodes states, Node effect, Nodes controls);

  std::vector<NodeData> nodes_;
  std::vector<NodeDetails> details_;
  std::vector<Edge> edges_;
  IdTable<NodeId> leaves_;
  std::vector<NodeId> present_;   // in order: all that are not removed, and those removed since the last sweep
  std::vector<NodeId> suspects_;  // new since then, or left with no use, or with their chain changed
  std::vector<NodeId> loops_;
  bool has_floating_reads_ = false;
  // Each is empty once it is out of date.
  std::shared_ptr<const ControlFlow> control_flow_;
  std::vector<Node> chain_order_;
};

inline Facts& Node::facts() const { return graph_->facts; }
inline Op Node::op() const { return graph_->nodes_[id_].op; }
inline bool Node::is_removed() const { return graph_->nodes_[id_].is_removed; }
inline const Parameters& Node::parameters() const { return graph_->details_[id_].parameters; }
inline size_t Node::value_count() const { return graph_->nodes_[id_].value_count; }
inline size_t Node::state_count() const { return graph_->nodes_[id_].state_count; }
inline size_t Node::control_count() const { return graph_->nodes_[id_].control_count; }
inline size_t Node::input_count() const { return graph_->nodes_[id_].input_count; }
inline Node Node::input(size_t index) const {
  SEAFAN_ASSERT(index < input_count());
  return {graph_, graph_->edges_[graph_->nodes_[id_].first_edge + index].input};
}
inline Node Node::effect() const {
  return graph_->nodes_[id_].has_effect ? input(value_count() + state_count()) : Node();
}
inline bool Node::has_uses() const {
  return graph_->nodes_[id_].first_use[false] | graph_->nodes_[id_].first_use[true];
}
inline Rep Node::rep() const { return info().result < Rep::OfParameter ? info().result : rep_by_parameter(); }
inline AliasSet Node::reads() const {
  return info().reads == alias::OfParameter ? aliases_by_parameter() : info().reads;
}
inline AliasSet Node::writes() const {
  return info().writes == alias::OfParameter ? aliases_by_parameter() : info().writes;
}
inline const Field& Node::field() const { return facts()[field_id()]; }

inline Node Node::next() const {
  const uint32_t edge = is(Op::Branch) ? 0 : graph_->nodes_[id_].first_use[true];
  return {graph_, graph_->edges_[edge].user};
}

inline Node Node::successor(bool condition) const {
  for (uint32_t edge = graph_->nodes_[id_].first_use[true]; edge; edge = graph_->edges_[edge].next_use) {
    const Node user(graph_, graph_->edges_[edge].user);
    if (user.is(condition ? Op::IfTrue : Op::IfFalse)) return user;
  }
  return {};
}

inline const Position& Node::position() const { return graph_->details_[id_].position; }
inline OnThrow Node::on_throw() const { return graph_->nodes_[id_].on_throw; }
inline bool Node::is_hoisted() const { return graph_->nodes_[id_].is_hoisted; }

inline bool Node::is_fixed() const {
  const Placement placement = info().placement;
  return placement != Placement::Pure && placement != Placement::Phi && !graph_->nodes_[id_].has_effect;
}

inline EdgeKind edge_kind(Node user, size_t index) {
  if (index < user.value_count()) return EdgeKind::Value;
  if (index < user.value_count() + user.state_count()) return EdgeKind::State;
  return index < user.input_count() - user.control_count() ? EdgeKind::Effect : EdgeKind::Control;
}

template <class Wanted>
std::optional<Use> Node::find_use(Wanted wanted) const {
  for (const uint32_t first : graph_->nodes_[id_].first_use) {
    for (uint32_t edge = first; edge; edge = graph_->edges_[edge].next_use) {
      const Graph::Edge& link = graph_->edges_[edge];
      const auto kind = link.role == Graph::Role::Link ? EdgeKind::Control : static_cast<EdgeKind>(link.role);
      const Use use{{graph_, link.user}, edge - graph_->nodes_[link.user].first_edge, kind};
      facts().work.spend(1);
      if (wanted(use)) return use;
    }
  }
  return std::nullopt;
}

template <class Visit>
void Node::for_each_use(Visit visit) const {
  find_use([&](const Use& use) {
    visit(use);
    return false;
  });
}

// A side table that grows with the graph. Writing a new node's entry invalidates references.
template <class T>
class NodeMap {
 public:
  explicit NodeMap(const Graph& graph, T initial = T()) : initial_(initial), entries_(graph.id_limit(), {initial}) {}

  T& operator[](Node node) {
    if (node.id() >= entries_.size()) [[unlikely]]
      entries_.resize(node.graph().id_limit(), {initial_});
    return entries_[node.id()].item;
  }
  const T& operator[](Node node) const { return node.id() < entries_.size() ? entries_[node.id()].item : initial_; }

 private:
  struct Entry {
    T item;  // boxed, so that bool is no special case
  };

  T initial_;
  std::vector<Entry> entries_;
};

}  // namespace seafan
