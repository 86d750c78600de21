seafan_library(syntax syntax seafan_support)
seafan_library(bytecode bytecode seafan_syntax)
seafan_library(lift lift seafan_bytecode seafan_ir)
