// What only a build for x86-64 has: the trampoline of exits, and the registers of a stopped thread.
#ifdef __x86_64__

#include "backend/x86_64/registers.h"

extern "C" void seafan_exit_trampoline();
extern "C" void seafan_avx512_exit_trampoline();

// It saves the registers in DWARF's order: 16 general ones, a gap, then the low halves of 16 vector ones.
// A second entry goes on to the 16 that AVX-512 adds, which DWARF numbers from 67.
// The zero stands where a stack walk expects the return address, so that traces show the rebuilt frames alone.
asm(R"(
  .text
  .macro trampoline symbol, has_avx512
  .globl \symbol
  .type \symbol, @function
\symbol:
  pushq $0
  pushq %rbp
  movq %rsp, %rbp
  subq $664, %rsp
  andq $-16, %rsp
  .set slot, 0
  .irp name, rax, rdx, rcx, rbx, rsi, rdi, rbp, rsp, r8, r9, r10, r11, r12, r13, r14, r15
    movq %\name, slot(%rsp)
    .set slot, slot + 8
  .endr
  .irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    movq %xmm\number, 136 + 8 * \number(%rsp)
  .endr
  .if \has_avx512
    .irp number, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
      vmovq %xmm\number, 408 + 8 * \number(%rsp)
    .endr
  .endif
  movq (%rbp), %rax
  movq %rax, 48(%rsp)
  leaq 24(%rbp), %rax
  movq %rax, 56(%rsp)
  movq 16(%rbp), %rdi
  movq %rsp, %rsi
  callq seafan_leave_native_code
  leave
  addq $8, %rsp
  retq
  .size \symbol, . - \symbol
  .endm
  trampoline seafan_exit_trampoline, 0
  trampoline seafan_avx512_exit_trampoline, 1
)");

namespace seafan {

const Processor& host_processor() { return x86_64::kProcessor; }

uintptr_t exit_trampoline_address() {
  return reinterpret_cast<uintptr_t>(__builtin_cpu_supports("avx512f") ? seafan_avx512_exit_trampoline
                                                                       : seafan_exit_trampoline);
}

bool is_saved_at_exits(unsigned dwarf_register) {
  constexpr unsigned kGap = 16, kXmm15 = 32, kXmm16 = 67, kXmm31 = 82;
  if (dwarf_register <= kXmm15) return dwarf_register != kGap;
  return dwarf_register >= kXmm16 && dwarf_register <= kXmm31 && __builtin_cpu_supports("avx512f");
}

StoppedThread read_registers(const mcontext_t& context) {
  const auto read = [&](int index) { return static_cast<uintptr_t>(context.gregs[index]); };
  return {read(REG_RIP), read(REG_RSP), read(REG_RBP), read(REG_R12)};
}

// It is on top of the stack, or under the one word that the function has pushed.
[[clang::no_sanitize("address")]] uintptr_t unlinked_return_address(const mcontext_t& context,
                                                                    std::span<const uint8_t> generated) {
  constexpr uint8_t kPushRbp = 0x55, kReturn = 0xC3;
  const StoppedThread thread = read_registers(context);
  const auto* stack = reinterpret_cast<const uintptr_t*>(thread.stack_pointer);
  const bool has_pushed = stack[0] == thread.frame_pointer;
  if (!generated.empty() && !has_pushed) {
    const uint8_t instruction = *reinterpret_cast<const uint8_t*>(thread.pc);
    if (instruction != kPushRbp && instruction != kReturn) return 0;
  }
  return stack[has_pushed];
}

}  // namespace seafan

#endif
