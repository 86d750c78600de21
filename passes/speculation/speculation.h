// What the speculating passes share: when a guess is allowed, checked conversions, and dispatch on shapes.
#pragma once

#include <vector>

#include "ir/builder.h"
#include "ir/op_groups.h"
#include "ir/values.h"
#include "passes/speculation/guess.h"

namespace seafan {

enum class KnownBuiltin : uint8_t {
  None,
#define BUILTIN(id, name) id,
#include "passes/speculation/builtins.def"
};

// Facts and files name a builtin by its text, and this is the one place that reads it. `function` may be None.
KnownBuiltin known_builtin(const Facts& facts, FunctionId function);

// Shows the fixed nodes that the graph has now, dominators first, skipping any that a visit removes.
void for_each_fixed_node(Graph& graph, const OpSet& ops, FunctionRef<void(Node)> visit);

// False, with a remark, once the guesses made at this node's bytecode have failed too often.
bool may_guess(Editor& edit, Node node);

// Each deoptimizes unless the tagged value is such a number.
Node checked_int32(Builder& build, Node value);
Node checked_float64(Builder& build, Node value);
// What a field of that representation stores for the value: a Float64 for Double, else the tagged value.
Node checked_for_field(Builder& build, Node value, FieldRepresentation representation);

// The shapes to expect of `receiver` at the guess's access: what the graph says of it where that is more precise, else
// the site's feedback.
std::vector<ShapeId> likely_shapes(const Guess& guess, Node receiver);
// The same for a method call, whose own feedback has no shapes: those that loading the method checked for.
std::vector<ShapeId> likely_receiver_shapes(Node call, Node receiver);

// Numbers and booleans count as having their root shapes.
Node check_shapes(Builder& build, Node value, std::span<const ShapeId> shapes);

// Builds one path for each group of shapes and gives the joined result. `build_case` gets the refined receiver and the
// group's index. A receiver of another shape goes to a generic copy of `fallback`, or without one deoptimizes.
Node dispatch_on_shape(Builder& build, Node receiver, const std::vector<std::vector<ShapeId>>& groups, Node fallback,
                       FunctionRef<Node(Node checked, size_t group)> build_case);

// The rule of speculate-calls for a JSEnterGenerator.
void speculate_resumption(Editor& edit, Node entry);

// A new object of the shape, with no overflow properties and with `fields` as its first own words.
Node allocate_object(Builder& build, ShapeId shape, Node elements, Nodes fields = {});
// A new backing store, or the empty one. For double kinds the items are Float64.
Node allocate_elements(Builder& build, ElementsKind kind, Nodes items);
// Whether the facts that those two need are known.
bool can_allocate(Facts& facts, ShapeId shape);
ShapeId array_shape(Facts& facts, ElementsKind kind);

}  // namespace seafan
