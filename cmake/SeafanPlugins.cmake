# The functions that a plugin's CMakeLists.txt calls.

# Builds NAME.so for --load-pass. It links nothing of Seafan: the command that loads it has the symbols.
function(seafan_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_link_libraries(${name} PRIVATE Seafan::PluginApi)
endfunction()

# Makes ctest run each fixture through `seafan-opt --load-pass=PLUGIN.so OPTIONS...` and FileCheck.
function(seafan_add_fixtures plugin)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "OPTIONS;FILES")
  find_program(SEAFAN_FILECHECK NAMES FileCheck-19 FileCheck REQUIRED)
  foreach(file ${given_FILES})
    cmake_path(ABSOLUTE_PATH file OUTPUT_VARIABLE path)
    add_test(NAME ${file} COMMAND bash -o pipefail -c [["${@:2}" "$0" | "$1" "$0"]] ${path} ${SEAFAN_FILECHECK}
                                  $<TARGET_FILE:Seafan::seafan-opt> --load-pass=$<TARGET_FILE:${plugin}> ${given_OPTIONS})
  endforeach()
endfunction()

# A test that runs a script of the current folder, which may import the Python package `seafan`.
function(seafan_add_python_test name script)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B ${script} ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT PYTHONPATH=$<TARGET_FILE_DIR:Seafan::seafan>/../share/seafan/python)
endfunction()
