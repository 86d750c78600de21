seafan_library(backend ${CMAKE_CURRENT_SOURCE_DIR} seafan_ir seafan_runtime asmjit::asmjit)
target_compile_definitions(seafan_backend PUBLIC $<$<BOOL:${SEAFAN_LLVM}>:SEAFAN_LLVM>)

if(NOT SEAFAN_LLVM)
  get_target_property(sources seafan_backend SOURCES)
  list(FILTER sources EXCLUDE REGEX "/backend/llvm/")
  set_target_properties(seafan_backend PROPERTIES SOURCES "${sources}")
  return()
endif()

function(ask_llvm_config variable)
  execute_process(COMMAND ${SEAFAN_LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(answer UNIX_COMMAND "${answer}")
  set(${variable} ${answer} PARENT_SCOPE)
endfunction()

# Static, because the shared library takes 25 ms longer to start.
ask_llvm_config(llvm_headers --includedir)
ask_llvm_config(llvm_libraries --link-static --libfiles orcjit debuginfodwarf vectorize instcombine
                x86codegen x86disassembler aarch64codegen aarch64disassembler)
# A cross build finds the same files in its own root.
list(TRANSFORM llvm_headers PREPEND "${CMAKE_SYSROOT}")
list(TRANSFORM llvm_libraries PREPEND "${CMAKE_SYSROOT}")
find_library(SEAFAN_ZSTD NAMES libzstd.a zstd REQUIRED)
target_include_directories(seafan_backend SYSTEM PRIVATE ${llvm_headers})
target_link_libraries(seafan_backend PRIVATE ${llvm_libraries} ${SEAFAN_ZLIB} ${SEAFAN_ZSTD})
