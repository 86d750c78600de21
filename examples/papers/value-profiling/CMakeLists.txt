cmake_minimum_required(VERSION 3.25)
project(ValueProfiling CXX)

find_package(Seafan REQUIRED)
seafan_add_plugin(value-profiling value_profiling.cpp)

enable_testing()
set(flags --load-pass=$<TARGET_FILE:value-profiling> --predictable --verify-ir --stats)
set(program ${CMAKE_CURRENT_SOURCE_DIR}/buckets.js)
add_test(NAME record COMMAND Seafan::seafan ${flags} --plugin-option=record=values.txt ${program})
add_test(NAME use COMMAND Seafan::seafan ${flags} --plugin-option=use=values.txt ${program})
set_tests_properties(record PROPERTIES FIXTURES_SETUP profile PASS_REGULAR_EXPRESSION "^31219464\n.* 2  probed-arguments")
set_tests_properties(use PROPERTIES FIXTURES_REQUIRED profile PASS_REGULAR_EXPRESSION
                     "^31219464\n.* 1  invariant-arguments\n +[1-9]  specialized-graphs")

seafan_add_python_test(figures ../compare_plugin.py value-profiling --seafan $<TARGET_FILE:Seafan::seafan>
                       --plugin $<TARGET_FILE:value-profiling> --programs buckets.js --rounds 1)
seafan_add_python_test(generator ../compare_plugin.py value-profiling --seafan $<TARGET_FILE:Seafan::seafan>
                       --plugin $<TARGET_FILE:value-profiling> --programs generator.js --rounds 1)
