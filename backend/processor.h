// All that Seafan asks of a processor. Each has a folder, such as backend/x86_64/, that defines a Processor, which can
// make code on any machine. Its host.cpp defines the functions at the end, in a build for that processor.
#pragma once

#include <ucontext.h>

#include <memory>
#include <optional>
#include <string_view>

#include "backend/fast/low_code.h"
#include "backend/native/code_generator.h"

namespace seafan {

namespace portable {
class Assembler;
}

// The registers, as the fast back end numbers them, and the roles that the calling conventions give them.
struct RegisterFile {
  using Register = fast::Register;
  using RegisterSet = fast::RegisterSet;

  // The callee, the receiver, new.target, and any arguments that come in registers.
  std::span<const Register> from_callee_on(Convention convention) const {
    return convention == Convention::Registers ? arguments_of_register_entry.subspan(2) : arguments_of_c.subspan(1, 3);
  }

  Register count;
  // What the allocator may use.
  RegisterSet generals;
  RegisterSet floats;
  // It is in neither set, and can hold any value while a cycle of moves is broken.
  Register spare;
  Register stack_pointer;
  Register frame_pointer;

  Register result;
  Register first_float;  // of C's arguments, and its result
  Register call_target;  // any that takes no argument
  std::span<const Register> arguments_of_c;
  std::span<const Register> arguments_of_register_entry;  // clang's preserve_none
  RegisterSet kept_by_c;
  RegisterSet kept_by_seldom_helper;  // clang's preserve_most

  std::string (*name_of)(Register one);
  uint8_t (*dwarf_number)(Register one);
};

struct LlvmTarget {
  const char* triple;
  const char* portable_model;  // for --target, in place of this machine's own
  void (*initialize)();
  // For LLVM's command line, by the processor's model.
  std::vector<const char*> (*options)(std::string_view model);
  // Those that add registers which an exit does not save.
  std::span<const char* const> unwanted_features;
  // The bytes of the instructions by which a patchpoint calls the trampoline.
  uint32_t exit_call_size;
  // DWARF's number for a register that always reads as 0. A stack map may name it as the place of a value.
  std::optional<uint8_t> zero_register;
  // Whether LLVM's fast instruction selector passes arguments as preserve_none says.
  bool has_fast_selector;
  // Whether LLVM's passes forget one module's stack maps before the next. If not, each compilation makes them anew.
  bool reuses_passes;
  // For the disassembler.
  bool has_other_syntax;
  uint32_t shortest_instruction;
  bool (*is_jump)(std::string_view mnemonic);
};

struct Processor {
  std::string_view name;  // as --target has it

  std::unique_ptr<portable::Assembler> (*make_portable_assembler)();

  // For the fast back end.
  const RegisterFile& registers;
  // Whether an op on 32 bits, or else on 64, can take these bits as part of the instruction.
  bool (*fits_immediate)(Op op, uint64_t bits, bool is_wide);
  // Sets the sharing and the clobbers of one that is no call.
  void (*constrain)(fast::Instruction& instruction);
  // Gives all of the image but `linked`. Its bytes do not depend on where they are put.
  CodeImage (*encode)(const fast::LowCode& code, MachineGraph& graph, Listings& listings);

  LlvmTarget llvm;
};

// For --target; null if there is none of that name. Only a program that calls this links the code generators of other
// processors.
const Processor* find_processor(std::string_view name);

const Processor& host_processor();

// What an exit calls. It saves every register, and returns what seafan_leave_native_code does.
uintptr_t exit_trampoline_address();
bool is_saved_at_exits(unsigned dwarf_register);
// `registers` are in DWARF's order. Gives what the code itself must return.
extern "C" uint64_t seafan_leave_native_code(uintptr_t return_address, const uint64_t* registers);

// What a signal handler finds in the registers.
struct StoppedThread {
  uintptr_t pc;
  uintptr_t stack_pointer;
  uintptr_t frame_pointer;
  uintptr_t first_argument;  // by preserve_none
};
StoppedThread read_registers(const mcontext_t& context);
// If the running function may have linked no frame: where it returns to, or else a word that is no code's address.
// `generated` is its code, or empty if Seafan did not make that.
uintptr_t unlinked_return_address(const mcontext_t& context, std::span<const uint8_t> generated);

}  // namespace seafan
