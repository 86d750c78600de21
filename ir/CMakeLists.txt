seafan_library(ir ${CMAKE_CURRENT_SOURCE_DIR} seafan_support)
