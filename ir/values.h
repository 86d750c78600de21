// What can be told of a value from its own node, without the typer.
#pragma once

#include <optional>
#include <vector>

#include "ir/graph.h"

namespace seafan {

// Which input of an Allocate is the word at this offset.
constexpr size_t word_index(int32_t offset) { return offset / layout::kWord - 1; }

// The longest array that NewArray makes.
inline constexpr int32_t kMaxNewArrayLength = 1 << 25;

// The same value before any check or Refine that gave it back unchanged. It stops at one that the constant or new cell
// behind it cannot pass, so what is read out of the result is always what the check's users take it for.
Node unrefined(Node value);
// For telling values apart, never for reading them: it stops at nothing.
Node origin_of(Node value);
// One step of those: what a check or Refine gives back. Null for any other node.
Node refined_input(Node node);
// Whether a check, Refine or HasShape fails on every value that its input may be.
bool rejects_input(Node test);
// The shapes, one of which the value has where the node stands. Empty if the node itself does not say.
std::vector<ShapeId> stated_shapes(Node node);

// The classes that the value, once boxed, may fall into.
TypeMask known_type(Node value);
inline bool is_known(Node value, TypeMask mask) { return is_within(known_type(value), mask); }
TypeMask type_of_instances(CellKind kind);
// What LoadElement gives, for a kind that is not double.
TypeMask type_of_elements(ElementsKind kind);

TypeMask type_with_typeof(TypeofResult result);

// Of any representation.
bool is_constant(Node node);

// These look through checks.
// The function of which the value is certainly a closure, or None.
FunctionId known_function(Node value);
std::optional<ConstantId> as_constant(Node value);
std::optional<int32_t> as_int32(Node value);
// Of a constant of any representation.
std::optional<double> as_number(Node value);
std::optional<bool> as_bool(Node value);

// The frame state to which a node exits.
inline Node exit_state(Node node) { return node.info().can_throw() ? node.state_after() : node.state(); }
// The reason that a failing check reports.
DeoptReason deopt_reason(Node check);
// The inputs of a check that a report of its failure shows: at most two.
std::vector<Node> reported_operands(Node node);

}  // namespace seafan
