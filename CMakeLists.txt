cmake_minimum_required(VERSION 3.25)

if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_C_COMPILER clang-19)
  set(CMAKE_CXX_COMPILER clang++-19)
endif()
project(Seafan VERSION 0.1.0 LANGUAGES C CXX)

option(SEAFAN_ASSERTS "Check internal invariants (SEAFAN_ASSERT) at run time" OFF)
option(SEAFAN_LLVM "Build the LLVM back end" ON)
set(SEAFAN_SANITIZE "" CACHE STRING "What to pass to -fsanitize=; see CMakePresets.json")
option(SEAFAN_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Toolchain.cmake)
include(cmake/Libraries.cmake)
include(cmake/NpmPackages.cmake)

foreach(folder support ir passes frontend runtime host backend viz driver)
  add_subdirectory(${folder})
endforeach()

include(cmake/Package.cmake)

if(SEAFAN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
