// What x86-64 tells the tiers about itself.
#ifdef SEAFAN_LLVM
#include <llvm/Support/TargetSelect.h>
#endif

#include "backend/x86_64/encoder.h"
#include "ir/op_groups.h"

namespace seafan::x86_64 {
namespace {

using fast::set_of;
using enum Op;

constexpr RegisterSet kAllGeneral = (RegisterSet{1} << kXmm0) - 1, kAllFloats = kAllGeneral << kXmm0;

constexpr OpSet kDivisions{Int32Div, Int32Mod, Uint32Div, Uint32Mod};
constexpr OpSet kShifts{Int32ShiftLeft, Int32ShiftRight, Int32ShiftRightLogical,
                        WordShiftLeft,  WordShiftRight,  WordRotateLeft};
// These copy their first operand to the result, and then read the others.
constexpr OpSet kTwoAddress{Int32Sub, WordSub, CheckedInt32Sub, Float64Sub, Float64Div, Float64Min, Float64Max, Select};

std::string name_of(Register one) {
  static constexpr const char* kLow[] = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"};
  return one < kR8 ? kLow[one] : one < kXmm0 ? "r" + std::to_string(one) : "xmm" + std::to_string(one - kXmm0);
}

uint8_t dwarf_number(Register one) {
  constexpr uint8_t kLow[] = {0, 2, 1, 3, 7, 6, 4, 5};
  return one < kR8 ? kLow[one] : one < kXmm0 ? one : one + 1;
}

constexpr RegisterFile kRegisters{
    .count = kXmm15 + 1,
    .generals = kAllGeneral & ~set_of({kRsp, kRbp, kScratch}),
    .floats = kAllFloats & ~set_of({kFloatScratch}),
    .spare = kFloatScratch,
    .stack_pointer = kRsp,
    .frame_pointer = kRbp,
    .result = kRax,
    .first_float = kXmm0,
    .call_target = kRax,
    .arguments_of_c = kArgumentsOfC,
    .arguments_of_register_entry = kArgumentsOfRegisterEntry,
    .kept_by_c = set_of({kRbx, kR12, kR13, kR14, kR15}),
    .kept_by_seldom_helper = kAllGeneral & ~set_of({kRax, kR11}),
    .name_of = name_of,
    .dwarf_number = dwarf_number,
};

bool fits_immediate(Op op, uint64_t bits, bool is_wide) {
  // Dividing by such a constant is multiplying by its reciprocal.
  if (kDivisions.has(op)) return bits >= 2 && bits <= INT32_MAX;
  if (op == WordOverlaps) return bits <= UINT32_MAX;
  return !is_wide || static_cast<int64_t>(bits) == static_cast<int32_t>(bits);
}

void constrain(Instruction& instruction) {
  const Op op = instruction.op;
  if (kTwoAddress.has(op)) instruction.sharing = fast::Sharing::First;
  if (kDivisions.has(op)) instruction.clobbers = set_of({kRax, kRdx});
  if (kShifts.has(op) && !instruction.has_immediate) instruction.clobbers = set_of({kRcx});
}

CodeImage encode(const fast::LowCode& code, MachineGraph& graph, Listings& listings) {
  return Encoder(code, graph, listings).run();
}

void initialize_llvm() {
#ifdef SEAFAN_LLVM
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeX86Disassembler();
#endif
}

std::vector<const char*> llvm_options(std::string_view model) {
  // The first four are passes that cost compile time and gain no run time on our code.
  std::vector<const char*> options{"-disable-x86-domain-reassignment", "-disable-x86-lea-opt", "-x86-disable-avoid-SFB",
                                   "-x86-cmov-converter=false", "-x86-experimental-pref-innermost-loop-alignment=5"};
  // These run a jump slowly if it crosses 32 bytes.
  if (model.starts_with("skylake") || model == "cascadelake") options.push_back("-x86-branches-within-32B-boundaries");
  return options;
}

// APX adds 16 general registers.
constexpr const char* kApx[] = {"egpr", "push2pop2", "ppx", "ndd", "ccmp", "nf", "cf", "zu"};

}  // namespace

constinit const Processor kProcessor{
    .name = "x86-64",
    .make_portable_assembler = make_portable_assembler,
    .registers = kRegisters,
    .fits_immediate = fits_immediate,
    .constrain = constrain,
    .encode = encode,
    .llvm = {.triple = "x86_64-pc-linux-gnu",
             .portable_model = "x86-64-v2",
             .initialize = initialize_llvm,
             .options = llvm_options,
             .unwanted_features = kApx,
             .exit_call_size = 13,
             .zero_register = std::nullopt,
             .has_fast_selector = true,
             .reuses_passes = true,
             .has_other_syntax = true,  // Intel's, as V8 prints it
             .shortest_instruction = 1,
             .is_jump = [](std::string_view mnemonic) { return mnemonic.starts_with('j'); }},
};

}  // namespace seafan::x86_64
