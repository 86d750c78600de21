seafan_library(runtime ${CMAKE_CURRENT_SOURCE_DIR} seafan_bytecode asmjit::asmjit Threads::Threads nlohmann_json::nlohmann_json ICU::i18n ${SEAFAN_GMP})
seafan_embed_scripts(seafan_runtime embedded_script)

# A bytecode that calls nothing needs no frame, and each of its paths should end in a jump of its own.
set_source_files_properties(interpreter/dispatch.cpp PROPERTIES
  COMPILE_OPTIONS "-momit-leaf-frame-pointer;-mllvm=-tail-dup-placement-threshold=12;-fno-slp-vectorize")

# At a fixed address, dispatch takes one instruction less for each bytecode. So `seafan` links this copy in place of the
# library's.
add_library(seafan_fixed_dispatch OBJECT interpreter/dispatch.cpp)
target_compile_options(seafan_fixed_dispatch PRIVATE -fno-pie)
target_link_libraries(seafan_fixed_dispatch PRIVATE seafan_runtime)
