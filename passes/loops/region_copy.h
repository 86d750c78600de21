// Copies blocks of a graph, and leaves it valid: the ways out of both copies meet, with Phis and new frame states.
//
// Call these within a rewrite. They sweep the graph, so any ControlFlow is out of date afterwards, and any node that
// nothing used yet is gone.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "ir/control_flow.h"
#include "ir/editor.h"

namespace seafan {

// Blocks that are entered only through the first, which starts with a Merge or Loop. A loop is in it whole or not at
// all, unless the region lies within that loop.
using Region = std::span<Block* const>;

Region blocks_of(const ControlFlow& flow, const LoopInfo& loop);
// Of fixed nodes.
size_t size_of(Region region);

// Why it cannot be copied; empty if it can. A Phi would hide some proofs from the verifier, such as that of an index.
std::string_view obstacle_to_copying(const ControlFlow& flow, Region region);

// Gives one way into the first block its own copy of the region. The result has the copy of each fixed node; that of a
// Merge which is left with one input has been removed.
NodeMap<Node> copy_region(Editor& edit, const ControlFlow& flow, Region region, size_t edge);

// Puts a copy of the first iteration ahead of the loop. If can_keep_entry_state, checks can still be hoisted out of it.
NodeMap<Node> peel_loop(Editor& edit, const ControlFlow& flow, const LoopInfo& loop);
bool can_keep_entry_state(const ControlFlow& flow, const LoopInfo& loop);
// A whole rewrite, unless the loop has more than `room` fixed nodes or would lose its entry state. A remark says which.
bool peel_if_possible(Editor& edit, const ControlFlow& flow, const LoopInfo& loop, size_t room, std::string_view rule);

// A copy of the loop runs if the condition, which is invariant, holds; else the original does.
NodeMap<Node> version_loop(Editor& edit, const LoopInfo& loop, Node condition,
                           Likelihood likelihood = Likelihood::Unknown);

}  // namespace seafan
