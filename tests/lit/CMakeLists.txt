if(NOT SEAFAN_LLVM_CONFIG)
  message(STATUS "Leaving out the lit tests, which need llvm-19 and llvm-19-tools")
  return()
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
execute_process(COMMAND ${SEAFAN_LLVM_CONFIG} --prefix OUTPUT_VARIABLE llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)

add_test(NAME lit COMMAND Python3::Interpreter ${llvm_prefix}/build/utils/lit/lit.py --succinct --verbose
                          --param bin=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${CMAKE_CURRENT_SOURCE_DIR})

foreach(plugin constants hooks new_ops outdated placed planted unruly)
  seafan_add_plugin(${plugin} plugins/Inputs/${plugin}.cpp)
  target_compile_options(${plugin} PRIVATE -O0 -fPIC)
  target_link_options(${plugin} PRIVATE -Wno-unused-command-line-argument)
endforeach()
