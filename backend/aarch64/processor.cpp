// What AArch64 tells the tiers about itself.
#ifdef SEAFAN_LLVM
#include <llvm/Support/TargetSelect.h>
#endif

#include "backend/aarch64/encoder.h"
#include "backend/aarch64/listing.h"
#include "ir/op_groups.h"

namespace seafan::aarch64 {
namespace {

using fast::set_of;
using enum Op;

std::string name_of(Register one) { return one < kD0 ? "x" + std::to_string(one) : "d" + std::to_string(one - kD0); }

uint8_t dwarf_number(Register one) {
  constexpr uint8_t kDwarfD0 = 64;
  return one < kD0 ? one : one - kD0 + kDwarfD0;
}

constexpr RegisterFile kRegisters{
    .count = kFloatScratch + 1,
    .generals = from_to(0, kFramePointer - 1) & ~set_of({kScratch, kEmitterScratch, kPlatformRegister}),
    .floats = from_to(kD0, kFloatScratch - 1),
    .spare = kFloatScratch,
    .stack_pointer = kStackPointer,
    .frame_pointer = kFramePointer,
    .result = 0,
    .first_float = kD0,
    .call_target = 8,
    .arguments_of_c = kArgumentsOfC,
    .arguments_of_register_entry = kArgumentsOfRegisterEntry,
    .kept_by_c = kKeptByC,
    .kept_by_seldom_helper = kKeptByC | from_to(9, 15),
    .name_of = name_of,
    .dwarf_number = dwarf_number,
};

constexpr OpSet kAdditions{Int32Add,       Int32Sub,        WordAdd,
                           WordSub,        CheckedInt32Add, CheckedInt32Sub,
                           Int32Equal,     Int32LessThan,   Int32LessThanOrEqual,
                           Uint32LessThan, WordEqual,       WordBelow};
constexpr OpSet kLogic{Int32And, Int32Or, Int32Xor, WordAnd, WordOr, WordXor};
constexpr OpSet kShifts{Int32ShiftLeft, Int32ShiftRight, Int32ShiftRightLogical,
                        WordShiftLeft,  WordShiftRight,  WordRotateLeft};

// An Instruction holds 32 bits, which all but WordOverlaps extend by their sign.
bool fits_immediate(Op op, uint64_t bits, bool is_wide) {
  if (op == WordOverlaps) return bits <= UINT32_MAX && fits_logic(bits, 64);
  const auto low = static_cast<int32_t>(bits);
  if (is_wide && static_cast<int64_t>(bits) != low) return false;
  if (op == Store || op == StoreAt) return bits == 0;
  if (kLogic.has(op)) return fits_logic(bits, is_wide ? 64 : 32);
  return kAdditions.has(op) ? fits_addition(low) : kShifts.has(op);
}

CodeImage encode(const fast::LowCode& code, MachineGraph& graph, Listings& listings) {
  for (const Reach reach : {Reach::Near, Reach::Far}) {
    Encoder encoder(code, graph, listings, reach);
    CodeImage image = encoder.run();
    if (!encoder.is_within_reach()) continue;
    for (ListedInstruction& line : image.listed) spell_out(line.text);
    return image;
  }
  return {};
}

void initialize_llvm() {
#ifdef SEAFAN_LLVM
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64Target();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64AsmPrinter();
  LLVMInitializeAArch64Disassembler();
#endif
}

// Unless told not to, this code generator first simplifies the control flow, for the sake of atomics. We have none.
std::vector<const char*> llvm_options(std::string_view) { return {"-aarch64-enable-atomic-cfg-tidy=false"}; }

// Without these, loops use NEON.
constexpr const char* kScalableVectors[] = {"sve", "sme"};

bool is_jump(std::string_view mnemonic) {
  return mnemonic == "b" || mnemonic.starts_with("b.") || mnemonic.starts_with("cb") || mnemonic.starts_with("tb");
}

}  // namespace

constinit const Processor kProcessor{
    .name = "aarch64",
    .make_portable_assembler = make_portable_assembler,
    .registers = kRegisters,
    .fits_immediate = fits_immediate,
    // Any register will do for any operand and result.
    .constrain = [](Instruction&) {},
    .encode = encode,
    .llvm = {.triple = "aarch64-unknown-linux-gnu",
             .portable_model = "generic",
             .initialize = initialize_llvm,
             .options = llvm_options,
             .unwanted_features = kScalableVectors,
             .exit_call_size = 16,
             .zero_register = kStackPointer,  // the two share a number
             .has_fast_selector = false,
             .reuses_passes = false,
             .has_other_syntax = false,
             .shortest_instruction = 4,
             .is_jump = is_jump},
};

}  // namespace seafan::aarch64
