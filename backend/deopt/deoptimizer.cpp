#include "backend/deopt/deoptimizer.h"

#include <cmath>
#include <optional>

#include "backend/deopt/continuation.h"
#include "backend/helpers.h"
#include "frontend/bytecode/bytecode_array.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/objects/bigint.h"
#include "runtime/objects/string_join.h"
#include "runtime/runtime.h"
#include "support/flags.h"

namespace seafan {
namespace {

// The word that memory holds for a double: no NaN may look like the hole.
uint64_t canonical_bits(uint64_t bits) {
  return std::isnan(std::bit_cast<double>(bits)) ? tagging::kCanonicalNaN : bits;
}

// Of any kind but Object.
Value boxed(const CompiledCode& code, ExitValue value, const uint64_t* inputs) {
  switch (value.kind) {
    case ExitValue::Kind::Constant: return code.value(static_cast<ConstantId>(value.index));
    case ExitValue::Kind::Tagged: return Value::from_bits(inputs[value.index]);
    case ExitValue::Kind::Int32: return Value::smi(static_cast<int32_t>(inputs[value.index]));
    case ExitValue::Kind::Bool: return Value::boolean(inputs[value.index] & 1);
    case ExitValue::Kind::Float64:
      return Value::number(code.environment.rt, std::bit_cast<double>(inputs[value.index]));
    case ExitValue::Kind::Int64:
      return BigInt::from_int64(code.environment.rt, static_cast<int64_t>(inputs[value.index]));
    case ExitValue::Kind::Uint64: return BigInt::from_uint64(code.environment.rt, inputs[value.index]);
    case ExitValue::Kind::RawFloat64: return Value::smi(0);
    case ExitValue::Kind::Object: break;
  }
  SEAFAN_UNREACHABLE();
}

class FrameRebuilder {
 public:
  FrameRebuilder(CompiledCode& code, const ExitPlan& plan, const uint64_t* inputs)
      : code_(code), rt_(code.environment.rt), inputs_(inputs), objects_(rt_.heap), registers_(rt_.heap) {
    for (const ExitPlan::Object& object : plan.objects) materialize(object);
    size_t total = 0;
    for (const ExitPlan::Frame& frame : plan.frames) total += words_below_locals(frame) + locals(frame) + 1;
    registers_.assign(total, Value::undefined());
    Value* next = registers_.data();
    for (const ExitPlan::Frame& frame : plan.frames) {
      Value* first_local = next + words_below_locals(frame);
      Value& accumulator = first_local[locals(frame)];
      for (const auto& [index, value] : frame.registers) {
        (index == registers::kAccumulator ? accumulator : first_local[index]) = tagged(value);
      }
      images.push_back({frame.bytecode_offset, frame.resumption, first_local, accumulator});
      next = &accumulator + 1;
    }
  }

  std::vector<FrameImage> images;

 private:
  static size_t words_below_locals(const ExitPlan::Frame& frame) {
    return Register::kFixedCount + frame.function->bytecode->parameter_count;
  }
  static size_t locals(const ExitPlan::Frame& frame) { return frame.function->bytecode->register_count; }

  Value tagged(ExitValue value) {
    return value.kind == ExitValue::Kind::Object ? objects_[value.index] : boxed(code_, value, inputs_);
  }

  // Boxing may allocate, so it is all done before the cell exists.
  void materialize(const ExitPlan::Object& object) {
    ValueVector values(rt_.heap);
    for (ExitValue word : object.words) values.push_back(tagged(word));
    if (object.operation == Op::StringJoin)
      return objects_.push_back(join_strings(rt_, {values.data(), values.size()}));
    if (object.operation) return objects_.push_back(apply_to_bigints(rt_, *object.operation, values[0], values[1]));
    auto* words = static_cast<uint64_t*>(rt_.heap.allocate_uninitialized((1 + values.size()) * layout::kWord));
    words[0] = object.header;
    for (size_t i = 0; i < values.size(); ++i) {
      const ExitValue word = object.words[i];
      words[i + 1] = word.kind == ExitValue::Kind::RawFloat64 ? canonical_bits(inputs_[word.index]) : values[i].bits();
    }
    objects_.push_back(reinterpret_cast<Cell*>(words));
  }

  CompiledCode& code_;
  Runtime& rt_;
  const uint64_t* inputs_;
  ValueVector objects_;
  ValueVector registers_;
};

}  // namespace

Value deoptimize(CompiledCode& code, uint32_t cause_index, const uint64_t* inputs, Value result) {
  const ExitCause& cause = code.exits.cause(cause_index);
  Deoptimization report = cause.report;
  const ExitPlan& plan = code.exits.plan(cause.plan);
  for (size_t i = 0; i < plan.operands.size(); ++i) report.operands[i] = boxed(code, plan.operands[i], inputs);
  if (cause.kind != ExitCause::Kind::AfterCall) {
    result = Value::undefined();
  } else if (result.is_exception() && cause.on_throw == OnThrow::Propagate) {
    return result;
  } else if (code.is_valid()) {
    report.reason = DeoptReason::UnseenException;
    report.is_lazy = false;
  }
  Runtime& rt = code.environment.rt;
  const Foreign* cell = code.cell;
  if (report.is_forced) code.environment.checks_until_forced_exit = rt.flags.stress_deopt;
  const bool is_hot = report.reason == DeoptReason::Hot && !report.is_forced;
  DeoptListener& listener = code.environment.listener;
  std::optional<FrameRebuilder> frames;
  FailureResponse response;
  if (listener.answers_failed_checks() && cause.kind == ExitCause::Kind::Check && !is_hot && code.is_valid() &&
      plan.frames.back().resumption == Resumption::Reexecute) {
    frames.emplace(code, plan, inputs);
    response = listener.check_failed(code, report, {plan.frames.size(), plan.frames.back(), frames->images.back()});
    report.keeps_code = response.keeps_code;
  }
  if (cause.kind != ExitCause::Kind::LoopEnd && !is_hot) listener.deoptimized(code, report);
  if (!frames) frames.emplace(code, plan, inputs);
  std::vector<FrameImage>& images = frames->images;
  if (is_hot) listener.code_is_hot(code, images[0].registers[registers::kClosure].as<JSFunction>());
  if (response.continuation)
    continue_in(rt, response.continuation, images.back(), code.is_continuation && images.size() == 1);
  result = code.is_loop ? resume_frames_into(rt, *rt.top_frame, images, result) : resume_frames(rt, images, result);
  cell->keep_alive();
  return result;
}

}  // namespace seafan
