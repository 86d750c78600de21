#include "driver/reports/deopt_findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "driver/reports/shape_words.h"
#include "runtime/operations/errors.h"

namespace seafan {
namespace {

struct Wording {
  const char* title;
  const char* expected;
  const char* advice;
  const char* seafan_only = "";
};

Wording wording_of(DeoptReason reason) {
  switch (reason) {
    case DeoptReason::WrongShape:
      return {"An object arrived in a shape that this code had not seen.", "an object of a known shape",
              "Build these objects with the same properties in the same order, and add or delete none later."};
    case DeoptReason::NotASmi:
      return {"A value was not a small integer, as it had always been.", "an integer that fits in 32 bits",
              "Keep to one type here. If fractions are normal, let one come early; if they are not, round with `| 0`."};
    case DeoptReason::NotANumber:
    case DeoptReason::NotANumberOrOddball:
      return {"A value was not a number, as it had always been.", "a number",
              "Convert input to numbers where it enters the program, and give fields a number from the start."};
    case DeoptReason::NotAString:
      return {"A value was not a string, as it had always been.", "a string",
              "Convert the value with String() before it gets here."};
    case DeoptReason::WrongType:
      return {"A value had a type that this code had not seen.", "a value of the same type as before",
              "Keep to one type here."};
    case DeoptReason::Overflow:
      return {
          "Integer arithmetic went beyond 32 bits.", "a result from -2147483648 to 2147483647",
          "If it is meant to wrap, use `| 0` or Math.imul. If not, it is floating-point from now on, which is fine."};
    case DeoptReason::MinusZero:
      return {"Integer arithmetic gave -0, which no integer can hold.", "a result other than -0",
              "If the sign of zero does not matter, apply `| 0`."};
    case DeoptReason::DivisionByZero:
      return {"An integer was divided by zero.", "a divisor other than 0", "Test for zero first."};
    case DeoptReason::LostPrecision:
      return {"A result was not a whole number, as it had always been.", "a whole number that fits in 32 bits",
              "If you want an integer, round it with `| 0` or Math.floor."};
    case DeoptReason::OutOfBounds:
      return {"An index was outside the array or string.", "an index from 0 to the length minus 1",
              "Compare the index with the length before using it."};
    case DeoptReason::Hole:
      return {"An array element that was never set was read.", "an element that is there",
              "Fill the array before reading it."};
    case DeoptReason::Uninitialized:
      return {"A variable was used before its declaration had run.", "an initialized variable",
              "Declare it before this code can run.", "V8 throws the ReferenceError from optimized code."};
    case DeoptReason::WrongCallTarget:
      return {"This call went to another function than before.", "the same function as before",
              "Make callbacks once rather than for each use, or give each hot callback a loop of its own."};
    case DeoptReason::WrongName:
      return {"A computed key differed from the only one seen before.", "the same key as before",
              "If the keys are data, use a Map."};
    case DeoptReason::WrongValue:
      return {"A value that had been constant changed.", "the same value as before",
              "Set it once, before the hot code runs."};
    case DeoptReason::CouldNotGrow:
      return {"An array, string or collection could not grow in the fast way.", "a store at or near the end",
              "Fill arrays in order, without large gaps."};
    case DeoptReason::NotData:
      return {"A read of a property met a getter, a proxy or other special object, null or undefined.",
              "a plain data property", "Let a site that sees many shapes read only data properties.",
              "V8 makes no guess at a megamorphic site."};
    case DeoptReason::Proxy:
      return {"`instanceof` met a proxy.", "ordinary objects on the prototype chain", "Keep proxies out of hot code.",
              "V8 calls its runtime here and stays in optimized code."};
    case DeoptReason::NoFeedback: return {"This code ran for the first time after its function was optimized.", "", ""};
    case DeoptReason::UnseenException:
      return {"An exception reached a handler that had never run.", "", "",
              "V8 compiles a `catch` block before it has run."};
    case DeoptReason::Hot:
    case DeoptReason::Invalidated: break;
  }
  SEAFAN_UNREACHABLE();
}

// An op has one reason for all the ways in which it can fail. Its operands tell which one it was.
Wording wording_of(Op op, const Deoptimization& exit) {
  using enum DeoptReason;
  const auto [first, second] = exit.operands;
  const double a = first.is_number() ? first.as_number() : NAN, b = second.is_number() ? second.as_number() : NAN;
  const auto why_no_int32 = [](double result) {
    return wording_of(result == 0 ? MinusZero : result == std::trunc(result) ? Overflow : LostPrecision);
  };
  switch (op) {
    case Op::CheckedInt32Mul: return why_no_int32(a * b);
    case Op::CheckedInt32Div: return b == 0 ? wording_of(DivisionByZero) : why_no_int32(a / b);
    case Op::CheckedInt32Mod: return wording_of(b == 0 ? DivisionByZero : MinusZero);
    case Op::CheckFloat64IsInt32: return why_no_int32(a);
    case Op::CheckUint32IsInt32: return wording_of(Overflow);
    case Op::StringConcat: return {"A string grew too long.", "a shorter string", "Keep the text in pieces."};
    case Op::CheckShape: return wording_of(first.is_object() ? WrongShape : WrongType);
    default: return wording_of(exit.reason);
  }
}

std::vector<Shape*> shapes_of(Compilation& compilation, Node check) {
  std::vector<Shape*> shapes;
  if (!check.is(Op::CheckShape)) return shapes;
  const auto add_those_of = [&](Node test) {
    for (ShapeId shape : test.shapes()) shapes.push_back(compilation.linkage->shape(shape));
  };
  // At a polymorphic site the check comes last, after a test for each of the other shapes.
  for (const Use& use : check.value().uses()) {
    if (use.user.is(Op::HasShape) && use.user.position() == check.position()) add_those_of(use.user);
  }
  add_those_of(check);
  return shapes;
}

std::vector<Finding::Detail> expectations_of(Compilation& compilation, Node check) {
  if (!check.is(Op::CheckFunction)) return {};
  const FunctionInfo* function = compilation.linkage->function(check.function_id());
  return {{"expected", "the function " + name_of(function), place_of(function)}};
}

Finding::Detail describe_value(Runtime& rt, std::string label, Value value) {
  constexpr size_t kLongest = 60;
  if (value.is_callable()) {
    const FunctionInfo* function = value.as<JSFunction>()->info.get();
    return {std::move(label), "the function " + name_of(function), place_of(function)};
  }
  if (value.is_object()) return describe_shape(rt, std::move(label), value.as_cell()->shape());
  if (value.is_number() && value.as_number() == 0 && std::signbit(value.as_number())) return {std::move(label), "-0"};
  const std::string text = describe(rt, value);
  if (!value.is_string()) return {std::move(label), text};
  return {std::move(label), text.size() > kLongest ? "a long string" : fmt::format("the string \"{}\"", text)};
}

void add_operands(Runtime& rt, Op op, const Deoptimization& exit, std::vector<Finding::Detail>& details) {
  const auto [first, second] = exit.operands;
  // Some checks compare cells that the program never sees.
  const auto is_shown = [](Value value) {
    return !value.is_hole() && (!value.is_cell() || !is_internal_kind(value.as_cell()->kind));
  };
  // The input of a CheckTrue is only the outcome of its test.
  if (!is_shown(first) || op == Op::CheckTrue) return;
  if (op == Op::CheckUint32IsInt32)
    return details.push_back({"arrived", std::to_string(static_cast<uint32_t>(first.as_smi()))});
  if (op == Op::CheckValue) {
    if (is_shown(second)) details = {describe_value(rt, "expected", second)};
  } else if (first.is_number() && second.is_number()) {
    const bool checks_sign_alone = second.as_number() == INT32_MAX;
    const char* format = op != Op::CheckBounds ? "the operands {} and {}"
                         : checks_sign_alone   ? "the index {}"
                                               : "the index {}, with a length of {}";
    return details.push_back({"arrived", fmt::format(fmt::runtime(format), describe(rt, first), describe(rt, second))});
  }
  details.push_back(describe_value(rt, "arrived", first));
}

}  // namespace

void DeoptFindings::note_checks(Compilation& compilation) {
  compilation.job->reports_operands = true;
  for (Node node : compilation.graph->nodes()) {
    if (node.info().can_exit())
      checks_[{compilation.id, node.id()}] = {node.op(), place_of(compilation, node), shapes_of(compilation, node),
                                              expectations_of(compilation, node)};
  }
}

size_t DeoptFindings::add(Code& code, const Deoptimization& exit, bool loses_code) {
  const Check& check = checks_[{code.id, exit.check}];
  const Wording wording = wording_of(check.op, exit);
  const bool is_warm_up = !*wording.expected || !loses_code;
  Finding finding{.kind = is_warm_up ? Finding::Kind::WarmUp : Finding::Kind::Deopt,
                  .function_key = check.where.info,
                  .function = check.where.function,
                  .place = check.where.place,
                  .title = wording.title,
                  .details = check.expected,
                  .advice = wording.advice,
                  .seafan_only = wording.seafan_only,
                  .compilation = code.id,
                  .node = exit.check};
  for (Shape* shape : check.shapes) finding.details.push_back(describe_shape(rt_, "expected", shape));
  if (!check.shapes.empty() && exit.operands[0].is_object()) {
    std::vector<Shape*> shapes = check.shapes;
    shapes.push_back(exit.operands[0].as_cell()->shape());
    finding.advice = advice_for(rt_, shapes);
  }
  if (exit.reason == DeoptReason::NotASmi && !exit.operands[0].is_number())
    finding.advice = wording_of(DeoptReason::WrongType).advice;
  if (!is_warm_up) {
    if (finding.seafan_only.empty()) finding.seafan_only = words_of(finding.kind).seafan_only;
    if (finding.details.empty()) finding.details.push_back({"expected", wording.expected});
    add_operands(rt_, check.op, exit, finding.details);
  }
  if (exit.is_hoisted) {
    finding.seafan_only =
        "Seafan made this test once, before the loop, which may never have got so far. From now on it stays inside, as "
        "in V8.";
  }
  return merge(std::move(finding));
}

size_t DeoptFindings::add_invalidation(Code& code, const char* reason) {
  return merge({.kind = Finding::Kind::WarmUp,
                .function_key = code.function,
                .function = name_of(code.function),
                .place = place_of(code.function),
                .title = fmt::format("Its optimized code was thrown away, since {}.", reason),
                .compilation = code.id});
}

size_t DeoptFindings::merge(Finding finding) {
  const auto earlier = std::ranges::find_if(findings, [&](const Finding& other) {
    return other.place == finding.place && other.function == finding.function && other.title == finding.title;
  });
  const size_t index = earlier - findings.begin();
  if (earlier == findings.end()) {
    codes_.push_back({finding.compilation});
    findings.push_back(std::move(finding));
    return index;
  }
  // What arrived once is expected from then on, so only the first expectation is worth listing.
  for (Finding::Detail& detail : finding.details) {
    if (detail.label != "expected" && !std::ranges::count(earlier->details, detail))
      earlier->details.push_back(std::move(detail));
  }
  // Code may be left by one exit many times before it is replaced, and that is one event.
  if (!codes_[index].insert(finding.compilation).second) return index;
  // Warming up happens once. An assumption that fails again and again is a problem.
  constexpr uint32_t kMostWarmUps = 2;
  if (++earlier->count > kMostWarmUps && earlier->kind == Finding::Kind::WarmUp && !earlier->node) {
    earlier->kind = Finding::Kind::Deopt;
    earlier->advice = "Set up globals, prototypes and fields before the hot code runs, and leave them as they are.";
  }
  return index;
}

}  // namespace seafan
