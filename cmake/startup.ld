/* LLVM's static constructors register its options, and run in every process. Their code lies all over its libraries,
   and each page that they touch makes its neighbours resident too, so it is gathered here. */
SECTIONS {
  .text.startup : {
    *(.text.startup .text.startup.*)
    *(.text.*4llvm2cl* .text.*NS_2cl* .text.*DebugCounter* .text.*RegisterPassParser* .text.*TensorSpec*)
  }
} INSERT AFTER .text;
