// The rules of inline-builtins for the methods of strings.
#include <cmath>

#include "passes/speculation/builtin_call.h"

namespace seafan {
namespace {

Node checked_string(Builder& build, Node value) {
  return build.add(Op::CheckType, {value}, {TypeMask::String, DeoptReason::NotAString});
}

Node lesser(Builder& build, Node a, Node b) {
  return build.add(Op::Select, {build.add(Op::Int32LessThan, {a, b}), a, b}, {Rep::Int32});
}

Node greater(Builder& build, Node a, Node b) {
  return build.add(Op::Select, {build.add(Op::Int32LessThan, {a, b}), b, a}, {Rep::Int32});
}

// `unit` is at `index`. A surrogate that has no partner is its own code point.
Node code_point_from(Builder& build, Node string, Node index, Node unit) {
  Editor& edit = build.edit;
  const auto is_half = [&](Node code, int32_t first) {
    return build.add(Op::Int32Equal, {build.add(Op::Int32And, {code, edit.int32(0xFC00)}), edit.int32(first)});
  };
  Join done;
  const auto unless = [&](Node condition, Likelihood likelihood) {
    const Node other = build.branch(condition, likelihood), here = build.control();
    build.set_control(other);
    build.jump(done, {unit});
    build.set_control(here);
  };
  const Node next = build.add(Op::Int32Add, {index, edit.int32(1)}), length = build.add(Op::StringLength, {string});
  unless(is_half(unit, 0xD800), Likelihood::Unlikely);
  unless(build.add(Op::Uint32LessThan, {next, length}), Likelihood::Likely);
  const Node trail = build.add(Op::StringCodeAt, {string, build.refine_bounds(next, length)});
  unless(is_half(trail, 0xDC00), Likelihood::Likely);
  const Node halves = build.add(Op::Int32Add, {build.add(Op::Int32ShiftLeft, {unit, edit.int32(10)}), trail});
  build.jump(done, {build.add(Op::Int32Add, {halves, edit.int32(0x10000 - (0xD800 << 10) - 0xDC00)})});
  const std::vector<Node> result = build.bind(done);
  return result.empty() ? unit : result[0];
}

}  // namespace

bool inline_character_at(const BuiltinCall& call, CharacterAs result) {
  if (call.argument_count() != 1) return false;
  Editor& edit = call.edit;
  return call.lower([&](Splice& build) {
    const Node string = checked_string(build, call.receiver()), index = call.index_argument(build, 0);
    const Node length = build.add(Op::StringLength, {string});
    const auto read = [&](Node at) {
      const Node unit = build.add(Op::StringCodeAt, {string, at});
      if (result == CharacterAs::CodePoint) return code_point_from(build, string, at, unit);
      return result == CharacterAs::CodeUnit ? unit : build.add(Op::StringFromCode, {unit});
    };
    if (!call.failed.has(DeoptReason::OutOfBounds)) return read(build.add(Op::CheckBounds, {index, length}));
    Join done;
    const Node beyond = build.branch(build.add(Op::Uint32LessThan, {index, length}), Likelihood::Likely);
    build.jump(done, {edit.box(read(build.refine_bounds(index, length)))});
    build.set_control(beyond);
    build.jump(done, {result == CharacterAs::String     ? edit.constant(call.facts.string(""))
                      : result == CharacterAs::CodeUnit ? edit.number(NAN)
                                                        : edit.undefined()});
    const std::vector<Node> joined = build.bind(done);
    return joined.empty() ? edit.undefined() : joined[0];
  });
}

bool inline_slice(const BuiltinCall& call, bool is_substring) {
  if (call.argument_count() == 0 || call.failed.count) return false;
  return call.lower([&](Splice& build) {
    const Node string = checked_string(build, call.receiver()), begin = call.index_argument(build, 0);
    const Node end = call.argument_count() > 1 ? call.index_argument(build, 1) : build.add(Op::StringLength, {string});
    if (!is_substring) return build.add(Op::StringSlice, {string, begin, end});
    const Node first = greater(build, begin, call.edit.int32(0)), second = greater(build, end, call.edit.int32(0));
    return build.add(Op::StringSlice, {string, lesser(build, first, second), greater(build, first, second)});
  });
}

bool inline_substr(const BuiltinCall& call) {
  if (call.argument_count() == 0 || call.failed.count) return false;
  return call.lower([&](Splice& build) {
    const Node string = checked_string(build, call.receiver()), start = call.index_argument(build, 0);
    const Node zero = call.edit.int32(0), length = build.add(Op::StringLength, {string});
    if (call.argument_count() == 1) return build.add(Op::StringSlice, {string, start, length});
    const Node from_end = greater(build, build.add(Op::Int32Add, {length, lesser(build, start, zero)}), zero);
    const Node begin =
        build.add(Op::Select, {build.add(Op::Int32LessThan, {start, zero}), from_end, lesser(build, start, length)},
                  {Rep::Int32});
    const Node count = lesser(build, greater(build, call.index_argument(build, 1), zero), length);
    return build.add(Op::StringSlice, {string, begin, build.add(Op::Int32Add, {begin, count})});
  });
}

bool inline_from_code_point(const BuiltinCall& call) {
  if (call.argument_count() != 1 || call.failed.count) return false;
  return call.lower([&](Splice& build) {
    const Node unit = build.add(Op::CheckBounds, {call.index_argument(build, 0), call.edit.int32(0x10000)});
    return build.add(Op::StringFromCode, {unit});
  });
}

bool inline_search(const BuiltinCall& call, Search search) {
  if (call.argument_count() == 0 || call.failed.count) return false;
  return call.lower([&](Splice& build) {
    const Node text = checked_string(build, call.receiver()), needle = checked_string(build, call.argument(0));
    const Node zero = call.edit.int32(0), length = build.add(Op::StringLength, {text});
    Node edge = search == Search::EndsWith ? length : zero;
    if (call.argument_count() > 1) edge = lesser(build, greater(build, call.index_argument(build, 1), zero), length);
    if (search == Search::EndsWith) edge = build.add(Op::Int32Sub, {edge, build.add(Op::StringLength, {needle})});
    if (search == Search::StartsWith || search == Search::EndsWith)
      return build.add(Op::StringOccursAt, {text, needle, edge});
    const Node found = build.add(Op::StringIndexOf, {text, needle, edge});
    return search == Search::IndexOf ? found : build.add(Op::Int32LessThanOrEqual, {zero, found});
  });
}

}  // namespace seafan
