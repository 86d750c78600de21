# The outside libraries, all from Debian.

find_package(Threads REQUIRED)
find_package(asmjit REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(double-conversion REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_library(SEAFAN_GMP gmp REQUIRED)
# The REPL's line editing and what that needs. Static, so that a script's start does not load them.
find_library(SEAFAN_EDIT NAMES libedit.a edit REQUIRED)
find_library(SEAFAN_TINFO NAMES libtinfo.a tinfo ncursesw REQUIRED)
find_library(SEAFAN_BSD NAMES libbsd.a bsd REQUIRED)
find_program(SEAFAN_LLVM_CONFIG llvm-config-19)
if(SEAFAN_LLVM AND NOT SEAFAN_LLVM_CONFIG)
  message(FATAL_ERROR "llvm-config-19 is missing: install llvm-19-dev, or configure with -DSEAFAN_LLVM=OFF")
endif()
# Static, since only the viewer's page needs it.
find_library(SEAFAN_ZLIB NAMES libz.a z REQUIRED)
# Static too, since few programs hash.
find_library(SEAFAN_MD NAMES libmd.a md REQUIRED)
find_program(SEAFAN_NPM npm REQUIRED)
find_program(SEAFAN_NODE NAMES node nodejs REQUIRED)
