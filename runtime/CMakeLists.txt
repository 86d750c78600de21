seafan_library(runtime ${CMAKE_CURRENT_SOURCE_DIR} seafan_bytecode asmjit::asmjit Threads::Threads nlohmann_json::nlohmann_json ICU::i18n ${SEAFAN_PCRE2_8} ${SEAFAN_PCRE2_16} ${SEAFAN_GMP})
seafan_embed_scripts(seafan_runtime embedded_script)

# A bytecode that calls nothing needs no frame, and each of its paths should end in a jump of its own.
set_source_files_properties(interpreter/dispatch.cpp PROPERTIES
  COMPILE_OPTIONS "-momit-leaf-frame-pointer;-mllvm=-tail-dup-placement-threshold=12;-fno-slp-vectorize")
