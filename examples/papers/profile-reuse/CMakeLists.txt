cmake_minimum_required(VERSION 3.25)
project(ProfileReuse CXX)

find_package(Seafan REQUIRED)

enable_testing()
seafan_add_python_test(phases profile_reuse.py --seafan $<TARGET_FILE:Seafan::seafan> --programs phases.js --rounds 1)
set_tests_properties(phases PROPERTIES PASS_REGULAR_EXPRESSION "\\| phases \\|[^\n]*\n\\| \\*\\*geometric mean")
