seafan_library(runtime ${CMAKE_CURRENT_SOURCE_DIR} seafan_bytecode Threads::Threads ICU::i18n ${SEAFAN_PCRE2_8} ${SEAFAN_PCRE2_16} ${SEAFAN_GMP})
