cmake_minimum_required(VERSION 3.25)
project(CheckCosts CXX)

find_package(Seafan REQUIRED)

enable_testing()
seafan_add_python_test(particles check_costs.py --seafan $<TARGET_FILE:Seafan::seafan> --kernels particles.js --rounds 1)
# Each of the first four groups has run, and no removal has changed the result.
string(REPEAT " [1-9][0-9.]*% \\|" 4 shares)
string(REPEAT " [0-9.]+ \\|" 5 speeds)
set_tests_properties(particles PROPERTIES PASS_REGULAR_EXPRESSION "particles \\|${shares}[^\n]*% \\|${speeds}\n")
