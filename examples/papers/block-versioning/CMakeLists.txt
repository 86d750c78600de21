cmake_minimum_required(VERSION 3.25)
project(BlockVersioning CXX)

find_package(Seafan REQUIRED)
seafan_add_plugin(block-versioning block_versioning.cpp)

enable_testing()
seafan_add_fixtures(block-versioning OPTIONS --passes=version-blocks FILES versions.sea)
add_test(NAME shapes COMMAND Seafan::seafan --load-pass=$<TARGET_FILE:block-versioning> --predictable --verify-ir --stats
                             ${CMAKE_CURRENT_SOURCE_DIR}/shapes.js)
set_tests_properties(shapes PROPERTIES PASS_REGULAR_EXPRESSION "^6300000\n.* [1-9][0-9]*  versions")

seafan_add_python_test(figures ../compare_plugin.py block-versioning --seafan $<TARGET_FILE:Seafan::seafan>
                       --plugin $<TARGET_FILE:block-versioning> --programs shapes.js --rounds 1)
