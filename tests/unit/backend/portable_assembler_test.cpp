// What each processor makes of the baseline tier's instructions, as LLVM's disassembler reads it.
#ifdef SEAFAN_LLVM

#include <gtest/gtest.h>

#include "backend/processor.h"
#include "runtime/assembler/assembler.h"
#include "support/function_ref.h"

namespace seafan::portable {
namespace {

std::string listing(std::string_view target, FunctionRef<void(Assembler&)> emit, Reach reach = Reach::Near) {
  const Processor& processor = *find_processor(target);
  const std::unique_ptr<Assembler> as = processor.make_portable_assembler();
  as->clear(reach);
  emit(*as);
  std::vector<uint8_t> code(as->size());
  as->copy_to(code.data());
  std::string text;
  for (const ListedInstruction& line : disassemble(code, processor))
    text += (text.empty() ? "" : "; ") + line.text + (line.target ? " @" + std::to_string(*line.target) : "");
  return text;
}

// A label that is bound at the start.
Label start(Assembler& as) {
  const Label label = as.new_label();
  as.bind(label);
  return label;
}

#define EXPECT_CODE(instruction, x86_64, aarch64)                           \
  EXPECT_EQ(listing("x86-64", [](Assembler& as) { instruction; }), x86_64); \
  EXPECT_EQ(listing("aarch64", [](Assembler& as) { instruction; }), aarch64)

TEST(PortableAssembler, ReachesAnyOffset) {
  EXPECT_CODE(as.load(Quad, acc, {locals, -256}), "mov rax, qword ptr [rbx - 0x100]", "ldur x7, [x19, #-0x100]");
  EXPECT_CODE(as.load(Quad, acc, {locals, -264}), "mov rax, qword ptr [rbx - 0x108]",
              "mov x17, #-0x108; ldr x7, [x19, x17]");
  EXPECT_CODE(as.load(Quad, r0, {r1, 32760}), "mov rdi, qword ptr [rsi + 0x7ff8]", "ldr x0, [x1, #0x7ff8]");
  EXPECT_CODE(as.load(Quad, r0, {r1, 32768}), "mov rdi, qword ptr [rsi + 0x8000]",
              "mov w17, #0x8000; ldr x0, [x1, x17]");
  EXPECT_CODE(as.store(Half, {r0, 7, r2, 2}, r3), "mov word ptr [rdi + 2*rdx + 0x7], cx",
              "add x17, x0, #0x7; strh w3, [x17, x2, lsl #1]");
  EXPECT_CODE(as.op(Op::SignExtendByte, Long, acc, {r0, 0, r2, 1}), "movsx eax, byte ptr [rdi + rdx]",
              "ldrsb w7, [x0, x2]");
  EXPECT_CODE(as.store(Quad, {r0, 8}, sp), "mov qword ptr [rdi + 0x8], rsp", "mov x16, sp; str x16, [x0, #0x8]");
}

TEST(PortableAssembler, TakesAnyConstant) {
  EXPECT_CODE(as.load_constant(r4, 0xFFFF'1234), "mov r8d, 0xffff1234", "mov w4, #-0xedcc");
  EXPECT_CODE(as.load_constant(r5, 0x1234'0000'5678'0000), "movabs r9, 0x1234000056780000",
              "mov x5, #0x56780000; movk x5, #0x1234, lsl #48");
  EXPECT_CODE(as.compare(Long, r2, -5), "cmp edx, -0x5", "cmn w2, #0x5");
  EXPECT_CODE(as.compare(Byte, r3, 5), "cmp cl, 0x5", "uxtb w16, w3; cmp w16, #0x5");
  EXPECT_CODE(as.test_bits(acc, 5), "test al, 0x5", "mov w17, #0x5; tst w7, w17");
  // The constant and the offset take turns in one register.
  EXPECT_CODE(
      as.alu_constant(Alu::Sub, Long, {r3, 257}, 4097), "sub dword ptr [rcx + 0x101], 0x1001",
      "mov w17, #0x101; ldr w16, [x3, x17]; mov w17, #0x1001; subs w16, w16, w17; mov w17, #0x101; str w16, [x3, x17]");
}

TEST(PortableAssembler, FindsWhatDoesNotFit) {
  EXPECT_CODE(as.multiply_or_jump(r3, r1, start(as)), "imul rcx, rsi; jo @0",
              "smulh x16, x3, x1; mul x3, x3, x1; cmp x16, x3, asr #63; b.ne @0");
  EXPECT_CODE(as.truncate_or_jump(r1, d0, start(as)), "cvttsd2si rsi, xmm0; cmp rsi, 0x1; jo @0",
              "fcvtzs x1, d0; cmp x1, #0x1; b.vs @0; cmn x1, #0x1; b.vs @0");
  EXPECT_CODE(as.increment_unless_greatest({r6, 4}), "add dword ptr [r10 + 0x4], 0x1; sbb dword ptr [r10 + 0x4], 0x0",
              "ldr w16, [x6, #0x4]; adds w16, w16, #0x1; csinv w16, w16, wzr, ne; str w16, [x6, #0x4]");
}

TEST(PortableAssembler, TellsTheOrderOfDoublesFromThatOfIntegers) {
  EXPECT_CODE(as.jump_if(Condition::Above, start(as)), "ja @0", "b.hi @0");
  EXPECT_CODE(as.jump_if(Condition::DoubleGreater, start(as)), "ja @0", "b.gt @0");
  EXPECT_CODE(as.jump_if(!Condition::DoubleAtLeast, start(as)), "jb @0", "b.lt @0");
  EXPECT_CODE(as.jump_if(Condition::Unordered, start(as)), "jp @0", "b.vs @0");
}

TEST(PortableAssembler, SaysWhenJumpsFallShort) {
  const auto emit = [](Assembler& as) { as.jump_if(Condition::Equal, start(as)); };
  EXPECT_EQ(listing("aarch64", emit, Reach::Far), "b.ne @8; b @0");

  const std::unique_ptr<Assembler> as = find_processor("aarch64")->make_portable_assembler();
  for (const Reach reach : {Reach::Near, Reach::Far}) {
    as->clear(reach);
    const Label first = start(*as), last = as->new_label();
    as->jump_if(Condition::Equal, last);
    as->fill({locals, 0}, 1 << 19, acc);
    as->jump_if(Condition::Equal, first);
    as->bind(last);
    EXPECT_EQ(as->is_within_reach(), reach == Reach::Far);
  }
}

}  // namespace
}  // namespace seafan::portable

#endif
