// What x86-64 asks of selection and allocation.
#include "backend/fast/processor.h"
#include "backend/x86_64/registers.h"
#include "ir/op_groups.h"

namespace seafan::fast::processor {
namespace {

using namespace x86_64;
using enum Op;

constexpr RegisterSet kAll = (RegisterSet{1} << kRegisterCount) - 1,
                      kAllGeneral = (RegisterSet{1} << kFirstFloatRegister) - 1;
constexpr RegisterSet kClobberedByC = kAll & ~set_of({kRbx, kR12, kR13, kR14, kR15});

constexpr OpSet kDivisions{Int32Div, Int32Mod, Uint32Div, Uint32Mod};
constexpr OpSet kShifts{Int32ShiftLeft, Int32ShiftRight, Int32ShiftRightLogical,
                        WordShiftLeft,  WordShiftRight,  WordRotateLeft};
// These copy their first operand to the result, and then read the others.
constexpr OpSet kTwoAddress{Int32Sub, WordSub, CheckedInt32Sub, Float64Sub, Float64Div, Float64Min, Float64Max, Select};

// kHome if the convention has it in memory.
Register place_of_parameter(int32_t reg, Convention convention) {
  const std::span<const Register> given = from_callee_on(convention);
  const size_t index = reg == registers::kClosure     ? 0
                       : reg == registers::kReceiver  ? 1
                       : reg == registers::kNewTarget ? 2
                                                      : 3 + registers::argument(0) - reg;
  return convention != Convention::Loop && index < given.size() ? given[index] : kHome;
}

}  // namespace

const RegisterSet kGeneralRegisters = kAllGeneral & ~set_of({kRsp, kRbp, kScratch});
const RegisterSet kFloatRegisters = kAll & ~kAllGeneral & ~set_of({kFloatScratch});
const Register kSpareRegister = kFloatScratch;

std::string_view name_of(Register one) {
  static constexpr std::string_view kNames[] = {"rax",  "rcx",  "rdx",   "rbx",   "rsp",   "rbp",   "rsi",   "rdi",
                                                "r8",   "r9",   "r10",   "r11",   "r12",   "r13",   "r14",   "r15",
                                                "xmm0", "xmm1", "xmm2",  "xmm3",  "xmm4",  "xmm5",  "xmm6",  "xmm7",
                                                "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"};
  return kNames[one];
}

bool fits_immediate(Op op, uint64_t bits, bool is_wide) {
  // Dividing by such a constant is multiplying by its reciprocal.
  if (kDivisions.has(op)) return bits >= 2 && bits <= INT32_MAX;
  if (op == WordOverlaps) return bits <= UINT32_MAX;
  return !is_wide || static_cast<int64_t>(bits) == static_cast<int32_t>(bits);
}

void constrain(Instruction& instruction, const MachineGraph& graph) {
  const Op op = instruction.op;
  const Node node = instruction.node;
  if (kTwoAddress.has(op)) instruction.sharing = Sharing::First;
  if (kDivisions.has(op)) instruction.clobbers = set_of({kRax, kRdx});
  if (kShifts.has(op) && !instruction.has_immediate) instruction.clobbers = set_of({kRcx});
  if (op == Parameter) instruction.place = place_of_parameter(node.reg(), graph.convention);

  const bool calls_c =
      op == CallEntry || node.info().level == Level::Generic || (op == CallHelper && !info(node.helper()).is_seldom);
  if (!calls_c && op != CallRegisters) return;
  instruction.clobbers = calls_c ? kClobberedByC : kAll;
  if (instruction.result) instruction.place = node.rep() == Rep::Float64 ? kXmm0 : kRax;
}

}  // namespace seafan::fast::processor
