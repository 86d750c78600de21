// What only a build for AArch64 has: the trampoline of exits, and the registers of a stopped thread.
#ifdef __aarch64__

#include "backend/aarch64/registers.h"

extern "C" void seafan_exit_trampoline();

// It saves the registers in DWARF's order: x0 to x30, the stack pointer, a gap of 32, and the low halves of the 32
// vector ones. The zero stands where a stack walk expects the return address, so that traces show the rebuilt frames
// alone.
asm(R"(
  .text
  .p2align 2
  .globl seafan_exit_trampoline
  .type seafan_exit_trampoline, %function
seafan_exit_trampoline:
  stp x29, xzr, [sp, #-16]!
  sub sp, sp, #768
  .irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    str x\number, [sp, #8 * \number]
    str d\number, [sp, #512 + 8 * \number]
  .endr
  .irp number, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30
    str x\number, [sp, #8 * \number]
    str d\number, [sp, #512 + 8 * \number]
  .endr
  str d31, [sp, #512 + 8 * 31]
  add x0, sp, #768 + 16
  str x0, [sp, #8 * 31]
  add x29, sp, #768
  mov x0, x30
  mov x1, sp
  bl seafan_leave_native_code
  ldp x29, x30, [sp, #8 * 29]
  add sp, sp, #768 + 16
  ret
  .size seafan_exit_trampoline, . - seafan_exit_trampoline
)");

namespace seafan {

using namespace aarch64;

const Processor& host_processor() { return kProcessor; }

uintptr_t exit_trampoline_address() { return reinterpret_cast<uintptr_t>(seafan_exit_trampoline); }

bool is_saved_at_exits(unsigned dwarf_register) {
  constexpr unsigned kFirstVector = 64, kLastVector = 95;
  return dwarf_register <= kStackPointer || (dwarf_register >= kFirstVector && dwarf_register <= kLastVector);
}

StoppedThread read_registers(const mcontext_t& context) {
  return {context.pc, context.sp, context.regs[kFramePointer], context.regs[kArgumentsOfRegisterEntry[0]]};
}

// It is in the link register, until the function makes a call: from then on that points into the function itself.
uintptr_t unlinked_return_address(const mcontext_t& context, std::span<const uint8_t> generated) {
  const uintptr_t link = context.regs[kLinkRegister];
  return link - reinterpret_cast<uintptr_t>(generated.data()) < generated.size() ? 0 : link;
}

}  // namespace seafan

#endif
