// What the rules of inline-builtins share: the call at hand, and the usual guesses about its arguments.
#pragma once

#include <algorithm>

#include "ir/values.h"

#include "passes/speculation/speculation.h"
#include "support/intrinsics.h"

namespace seafan {

class BuiltinCall {
 public:
  BuiltinCall(Editor& edit, Node call) : edit(edit), facts(edit.facts), node(call), failed(call.failures()) {}

  size_t argument_count() const { return node.value_count() - 2; }
  Node argument(size_t index) const { return index < argument_count() ? node.value(index + 2) : edit.undefined(); }
  Node receiver() const { return node.right(); }

  // Replaces the call by what `build_result` gives, in any representation.
  bool lower(FunctionRef<Node(Splice&)> build_result) const {
    if (!edit.rewrite(node, "inline-builtin")) return false;
    Splice build(edit, node);
    build.finish(edit.box(build_result(build)));
    return true;
  }

  Node number(Builder& build, size_t index) const {
    const bool takes_oddballs = failed.has(DeoptReason::NotANumber) || index >= argument_count();
    return build.add(takes_oddballs ? Op::CheckNumberOrOddball : Op::CheckNumber, {argument(index)});
  }

  Node truncated(Builder& build, size_t index) const { return build.add(Op::TruncateToInt32, {number(build, index)}); }

  Node index_argument(Builder& build, size_t index) const {
    const bool may_be_double = failed.has(DeoptReason::NotASmi) || is_known(argument(index), TypeMask::Number);
    return may_be_double ? build.add(Op::CheckFloat64IsInt32, {number(build, index)}, {0})
                         : checked_int32(build, argument(index));
  }

  Node receiver_of_kind(Builder& build, CellKind kind) const { return build.add(Op::CheckKind, {receiver()}, {kind}); }

  // Empty unless they are all of that kind.
  std::vector<ShapeId> likely_shapes_of(Node object, CellKind kind) const {
    std::vector<ShapeId> shapes = likely_receiver_shapes(node, object);
    if (std::ranges::any_of(shapes, [&](ShapeId shape) { return facts[shape].kind != kind; })) return {};
    return shapes;
  }

  Editor& edit;
  Facts& facts;
  const Node node;
  const Failures failed;
};

// inline_arrays.cpp
bool inline_push(const BuiltinCall& call);
bool inline_pop(const BuiltinCall& call);
bool inline_at(const BuiltinCall& call);

// inline_strings.cpp
enum class CharacterAs : uint8_t { String, CodeUnit, CodePoint };
enum class Search : uint8_t { IndexOf, Includes, StartsWith, EndsWith };
bool inline_character_at(const BuiltinCall& call, CharacterAs result);
bool inline_slice(const BuiltinCall& call, bool is_substring);
bool inline_substr(const BuiltinCall& call);
bool inline_from_code_point(const BuiltinCall& call);
bool inline_search(const BuiltinCall& call, Search search);

// inline_collections.cpp
bool inline_collection_method(const BuiltinCall& call, CellKind kind, Op op);
bool inline_weak_lookup(const BuiltinCall& call, CellKind kind, bool wants_value);
bool inline_iterator_next(const BuiltinCall& call, CellKind kind);
bool inline_cursor(const BuiltinCall& call, Intrinsic intrinsic);

// inline_views.cpp
bool inline_view_load(const BuiltinCall& call, ElementsKind kind);
bool inline_view_store(const BuiltinCall& call, ElementsKind kind);

}  // namespace seafan
