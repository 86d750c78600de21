#include "driver/reports/sampled_stack.h"

#include "backend/processor.h"
#include "driver/reports/places.h"
#include "frontend/bytecode/bytecode_array.h"
#include "runtime/objects/frame.h"

// The stack is read wherever a link may lie.
#define READS_RAW_STACK [[clang::no_sanitize("address")]]

namespace seafan {

// The linker defines these: two for the section of SEAFAN_INTERPRETER_CODE, and two for all the program's code.
extern const char interpreter_begin[] asm("__start_seafan_interpreter");
extern const char interpreter_end[] asm("__stop_seafan_interpreter");
extern const char text_begin[] asm("__executable_start");
extern const char text_end[] asm("etext");

namespace {

bool lies_in(uintptr_t address, const void* begin, const void* end) {
  return address >= reinterpret_cast<uintptr_t>(begin) && address < reinterpret_cast<uintptr_t>(end);
}

}  // namespace

READS_RAW_STACK SampledStack::SampledStack(const Frame* top_frame, const CodeMap& code, const mcontext_t& registers,
                                           const void* stack_end, Sample& sample)
    : code_(code), registers_(registers), stack_end_(stack_end), sample_(sample), frame_(top_frame) {
  const StoppedThread thread = read_registers(registers);
  const uintptr_t pc = thread.pc;
  const auto* stack = reinterpret_cast<const uintptr_t*>(thread.stack_pointer);
  const auto* link = reinterpret_cast<const Link*>(thread.frame_pointer);
  is_interpreting_ = frame_ && lies_in(pc, interpreter_begin, interpreter_end);
  visit_code(pc);

  // Builtins that are written in JavaScript count as the runtime, unless the program's code is inlined with them.
  if (sample.activity == Activity::Runtime) {
    if (has_users_call_) sample.activity = Activity::Optimized;
    if (baseline_place_ && is_users(baseline_place_->function)) sample.activity = Activity::Baseline;
    if (is_interpreting_ && is_users(frame_->function->info.get())) sample.activity = Activity::Interpreter;
  }

  if (!starts_chain(link, stack)) {
    link = find_chain(stack);
  } else if (!is_interpreting_) {
    visit_unlinked_caller(pc, link);
  }
  for (const void* floor = stack; is_link(link, floor) && !is_full(); floor = link + 1, link = link->caller) {
    visit_frames_below(link);
    visit_code(link->return_address - 1);
  }
  visit_frames_below(stack_end_);
}

bool SampledStack::is_link(const void* candidate, const void* floor) const {
  return candidate >= floor && candidate <= static_cast<const Link*>(stack_end_) - 1 &&
         reinterpret_cast<uintptr_t>(candidate) % alignof(Link) == 0;
}

READS_RAW_STACK bool SampledStack::starts_chain(const Link* link, const void* floor) const {
  // Any pointer into the stack could pass for one link, but not for several.
  constexpr int kEnoughLinks = 3;
  for (int i = 0; i < kEnoughLinks; ++i, floor = link + 1, link = link->caller) {
    if (!is_link(link, floor)) return false;
    if (!lies_in(link->return_address, text_begin, text_end) && !code_.find(link->return_address - 1)) return false;
  }
  return true;
}

// A library has put the frame pointer to other use. Its frames may hold old links, so
// the search starts above the builtin that called it.
READS_RAW_STACK const SampledStack::Link* SampledStack::find_chain(const uintptr_t* stack) const {
  constexpr int kMostWords = 2048;
  if (frame_ && !frame_->registers) stack = reinterpret_cast<const uintptr_t*>(frame_);
  for (const uintptr_t* word = stack; word < stack + kMostWords && is_link(word, stack); ++word) {
    const auto* link = reinterpret_cast<const Link*>(word);
    if (starts_chain(link, stack)) return link;
  }
  return nullptr;
}

void SampledStack::visit_unlinked_caller(uintptr_t pc, const Link* link) {
  std::span<const uint8_t> generated;
  if (const MappedCode* own = code_.find(pc))
    generated = {reinterpret_cast<const uint8_t*>(own->begin), own->end - own->begin};
  const uintptr_t caller = unlinked_return_address(registers_, generated) - 1;
  // A native function that runs has made no call from machine code, so this is an old word in its frame.
  if (frame_ && !frame_->registers && static_cast<const void*>(frame_) < link->caller) return;
  if (caller + 1 != link->return_address) visit_code(caller);
}

void SampledStack::visit_code(uintptr_t address) {
  const MappedCode* code = code_.find(address);
  if (!code) return;
  const MappedCode::Stretch& stretch = code->stretch_at(address);
  Position position = stretch.position;
  if (!code->compilation) {
    if (!baseline_place_)
      baseline_place_ = Call{.function = code->function, .bytecode_offset = position.bytecode_offset};
    return;
  }
  for (;; position = code->inlinings[position.inlining].call) {
    const bool is_inlined = position.inlining != Position::kNotInlined;
    FunctionInfo* function = is_inlined ? code->inlinings[position.inlining].function : code->function;
    if (!has_users_call_ && is_users(function))
      std::tie(sample_.is_inlined, sample_.compilation, sample_.node) =
          std::tuple(is_inlined, *code->compilation, stretch.node);
    if (function) add(function, position.bytecode_offset);
    if (!is_inlined) break;
  }
  has_shown_loop_ = code->is_loop;
}

void SampledStack::visit_frames_below(const void* address) {
  for (; frame_ && frame_ < address && !is_full(); frame_ = frame_->caller) {
    FunctionInfo* function = frame_->function->info.get();
    if (!frame_->registers) {
      if (!has_users_call_) native_call_ = &static_cast<const NativeCallFrame*>(frame_)->call;
      if (function->builtin_name) calls_[depth_++] = {.builtin_name = function->builtin_name};
    } else if (!frame_->runs_optimized_loop || !has_shown_loop_) {
      add(function, bytecode_offset_of(*frame_));
    }
    baseline_place_.reset();
    is_interpreting_ = has_shown_loop_ = false;
  }
}

// The frame knows its bytecode only while it calls the runtime.
uint32_t SampledStack::bytecode_offset_of(const Frame& frame) const {
  const FunctionInfo* function = frame.function->info.get();
  if (baseline_place_ && baseline_place_->function == function &&
      baseline_place_->bytecode_offset != Position::kUnknown)
    return baseline_place_->bytecode_offset;
  const std::vector<uint8_t>& code = function->bytecode->code;
  // The interpreter passes its place from handler to handler in the first register of `preserve_none`.
  const uintptr_t pc = read_registers(registers_).first_argument;
  const bool is_in_register = is_interpreting_ && lies_in(pc, code.data(), code.data() + code.size());
  return (is_in_register ? reinterpret_cast<const uint8_t*>(pc) : frame.pc) - code.data();
}

void SampledStack::add(FunctionInfo* function, uint32_t bytecode_offset) {
  if (is_full() || !function->bytecode) return;
  // A frame that is being built holds any address.
  const bool is_known = bytecode_offset < function->bytecode->code.size();
  calls_[depth_++] = {function, function->builtin_name, is_known ? bytecode_offset : 0};
  has_users_call_ |= is_users(function);
  // What one builtin passes to another is not the program's.
  if (!has_users_call_ && !function->builtin_name) native_call_ = nullptr;
}

}  // namespace seafan
