seafan_library(ir ${CMAKE_CURRENT_SOURCE_DIR} seafan_support)
# It reads no cell of the heap, and this lets the graph's arrays stay in registers.
target_compile_options(seafan_ir PRIVATE -fstrict-aliasing)

file(GLOB rule_files CONFIGURE_DEPENDS rules/*.rules)
add_custom_command(
  OUTPUT embedded_rules.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=embedded_rules.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/EmbedRules.cmake
  DEPENDS ${rule_files} ${PROJECT_SOURCE_DIR}/cmake/EmbedRules.cmake)
target_sources(seafan_ir PRIVATE embedded_rules.cpp)
