/* LLVM's static constructors register thousands of options, and most runs never reach LLVM. So they are kept from the
   loader, and start_llvm() in backend/llvm/machine.cpp calls them. */
SECTIONS {
  .llvm_constructors : {
    seafan_llvm_constructors = .;
    KEEP(*libLLVM*.a:*(.init_array))
    seafan_llvm_constructors_end = .;
  }
} INSERT AFTER .data.rel.ro;
