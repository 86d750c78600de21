seafan_library(runtime ${CMAKE_CURRENT_SOURCE_DIR} seafan_bytecode Threads::Threads ${SEAFAN_PCRE2} ${SEAFAN_GMP})
