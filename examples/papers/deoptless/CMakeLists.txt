cmake_minimum_required(VERSION 3.25)
project(Deoptless CXX)

find_package(Seafan REQUIRED)
seafan_add_plugin(deoptless deoptless.cpp)

enable_testing()
add_test(NAME phases COMMAND Seafan::seafan --load-pass=$<TARGET_FILE:deoptless> --predictable --verify-ir --stats
                             ${CMAKE_CURRENT_SOURCE_DIR}/phases.js)
set_tests_properties(phases PROPERTIES PASS_REGULAR_EXPRESSION
                     "^449700000\n.* [1-9]  continuations\n +0  deoptimizations\n +[1-9][0-9][0-9]  entries")

seafan_add_python_test(figures ../compare_plugin.py deoptless --seafan $<TARGET_FILE:Seafan::seafan>
                       --plugin $<TARGET_FILE:deoptless> --programs phases.js --rounds 1)
