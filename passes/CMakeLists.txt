seafan_library(passes ${CMAKE_CURRENT_SOURCE_DIR} seafan_ir)
target_compile_definitions(seafan_passes PRIVATE SEAFAN_HIDE_FEEDBACK)
target_compile_options(seafan_passes PRIVATE -fstrict-aliasing) # as for the IR
