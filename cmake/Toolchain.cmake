# Compiler and linker settings, and the functions that declare a library.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 19)
  message(FATAL_ERROR "Seafan needs clang 19: configure an empty folder with -DCMAKE_CXX_COMPILER=clang++-19")
endif()
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|aarch64)$")
  message(FATAL_ERROR "Seafan generates code only for x86-64 and AArch64")
endif()

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(SEAFAN_CCACHE ccache)
if(SEAFAN_CCACHE)
  # Relative paths let every checkout share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${SEAFAN_CCACHE})
endif()

add_compile_options(
  -Wall -Wextra -Werror -Wno-unused-parameter -Wno-missing-field-initializers -Wno-invalid-offsetof
  -fno-omit-frame-pointer # stack traces walk through C++ frames to find native code
  -fno-strict-aliasing    # the collector reads every cell as an array of words
  -ffp-contract=off -fno-math-errno -fPIE -ffunction-sections -fdata-sections)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # As on x86-64, so that code which was tested on one means the same on the other.
  add_compile_options(-fsigned-char)
endif()
add_link_options(-fuse-ld=lld -Wl,--gc-sections)
if(SEAFAN_ASSERTS)
  add_compile_definitions(SEAFAN_ASSERTS)
endif()
if(SEAFAN_SANITIZE)
  add_compile_options(-O1 -fsanitize=${SEAFAN_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${SEAFAN_SANITIZE})
endif()
if(SEAFAN_SANITIZE MATCHES "address")
  # The collector finds values on the real stack, so locals must stay there. LLVM's libraries have no type information.
  add_compile_options(-fsanitize-address-use-after-return=never -fno-sanitize=vptr,function)
endif()

# Makes seafan_NAME from every .cpp file below FOLDER, linked to the remaining arguments.
function(seafan_library name folder)
  set_property(GLOBAL APPEND PROPERTY SEAFAN_LIBRARIES seafan_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "_main\\.cpp$")
  if(NOT sources)
    add_library(seafan_${name} INTERFACE)
    target_link_libraries(seafan_${name} INTERFACE ${ARGN})
    return()
  endif()
  add_library(seafan_${name} STATIC ${sources})
  target_include_directories(seafan_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(seafan_${name} PUBLIC ${ARGN})
endfunction()

# Gives TARGET a C++ function, named FUNCTION, that returns the text of any .js file below the current folder, or
# of one that the remaining arguments name in its build folder.
function(seafan_embed_scripts target function)
  file(GLOB_RECURSE scripts CONFIGURE_DEPENDS *.js)
  add_custom_command(
    OUTPUT embedded_scripts.cpp
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DFUNCTION=${function} -DOUTPUT=embedded_scripts.cpp
            "-DGENERATED=${ARGN}" -P ${PROJECT_SOURCE_DIR}/cmake/EmbedScripts.cmake
    DEPENDS ${scripts} ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/EmbedScripts.cmake
    VERBATIM)
  target_sources(${target} PRIVATE embedded_scripts.cpp)
endfunction()
