seafan_library(passes ${CMAKE_CURRENT_SOURCE_DIR} seafan_ir)
