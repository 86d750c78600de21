// The objects that escape analysis holds in its head at one point of the program, and the edits that it plans.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "ir/control_flow.h"
#include "ir/editor.h"

namespace seafan {

// Just ahead of a fixed node, or on one incoming edge of a Merge or Loop.
struct Place {
  Node before;
  size_t edge = 0;
};

struct TrackedObject {
  Node allocation;  // for its kind, flags and position
  ShapeId shape;
  std::vector<Node> words;
  Node real;  // once it has escaped, the value that holds it

  bool is_virtual() const { return !real; }
  bool has_layout_of(const TrackedObject& other) const;
};

// Every exit and every merge walks the virtual objects that are alive there. Past this many words they are allocated,
// which keeps the pass linear.
inline constexpr size_t kMaxVirtualWords = 1024;

// By the Allocate or Phi that defines each.
using VirtualHeap = std::map<Node, TrackedObject>;

// A loop is analyzed again until its guesses hold, so nothing is changed before the end.
struct PlannedEdit {
  enum class Kind : uint8_t { Link, SetInput, Replace };

  Kind kind;
  Node node;
  Node other;  // Link: what it goes ahead of. Replace: null if nothing will use the node.
  size_t index = 0;
  Node origin;  // Link: the allocation that it stands for
};

class EscapePlan {
 public:
  EscapePlan(Editor& edit, const ControlFlow& flow);

  // The object that the value is, or null.
  Node object_of(Node value) const { return objects_[value]; }
  // Null unless the value is an object that has not escaped.
  TrackedObject* virtual_object(VirtualHeap& heap, Node value) const;
  void set_object_of(Node value, Node object);
  // Whether a block from this one on may use the object through a value that is known to be it.
  bool is_used_from(Node object, const Block& block) const { return last_use_[object] >= block.index; }

  // The virtual objects that the values are or hold. Nothing if those have more than kMaxVirtualWords words.
  std::optional<std::set<Node>> objects_behind(VirtualHeap& heap, std::vector<Node> values) const;

  // The value as real code sees it. A virtual object is allocated at the place, after those that it holds.
  Node escape(VirtualHeap& heap, Node value, Place place);
  // The same without allocating: a virtual object stands for itself.
  Node current(VirtualHeap& heap, Node value) const;
  // The frame state with a VirtualObject for each object that has not escaped.
  Node describe_for_exit(VirtualHeap& heap, Node value, std::map<Node, Node>& described);

  void set_input(Node user, size_t index, Node input);
  void replace(Node node, Node replacement) { edits.push_back({PlannedEdit::Kind::Replace, node, replacement}); }
  void apply();

  std::vector<PlannedEdit> edits;

 private:
  Editor& edit_;
  const ControlFlow& flow_;
  NodeMap<Node> objects_;
  NodeMap<uint32_t> last_user_block_;
  NodeMap<uint32_t> last_use_;  // by object
};

}  // namespace seafan
