// The part of ir/safety.h that relates two values: an index to a length, and that length to what is indexed.
#pragma once

#include "ir/control_flow.h"

namespace seafan {

// The object whose backing store the node gives, or null.
Node owner_of_store(Node store);

class BoundsProof {
 public:
  explicit BoundsProof(Graph& graph) : flow_(graph.control_flow()) {}

  // `access` indexes its first input: a backing store, a typed array or a string.
  bool is_within_bounds(Node access, Node index) const;
  bool is_store_of(Node object, Node store) const;

 private:
  bool is_below_a_test(Node access, Node refine) const;
  bool is_length_for(Node access, Node length) const;
  bool has_room(Node access, int64_t count) const;

  const std::shared_ptr<const ControlFlow> flow_;
};

}  // namespace seafan
