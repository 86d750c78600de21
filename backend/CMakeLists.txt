seafan_library(backend ${CMAKE_CURRENT_SOURCE_DIR} seafan_ir seafan_runtime)
