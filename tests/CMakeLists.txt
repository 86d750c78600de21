find_package(GTest REQUIRED)

# Each folder of unit/ is one executable, linked to the library of the same name.
file(GLOB unit_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
foreach(library ${unit_folders})
  file(GLOB sources CONFIGURE_DEPENDS unit/${library}/*.cpp)
  add_executable(${library}_test ${sources})
  target_compile_options(${library}_test PRIVATE -O0)
  target_link_libraries(${library}_test PRIVATE seafan_${library} GTest::gtest_main)
  add_test(NAME unit/${library} COMMAND ${library}_test)
endforeach()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
if(SEAFAN_SANITIZE)
  set(js_options --sanitizer --timeout=900)
endif()
add_test(NAME js COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run_js.py $<TARGET_FILE:seafan> ${js_options})

add_test(NAME folder-order COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/folder_order.py ${PROJECT_SOURCE_DIR})

add_test(NAME process COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/process_test.py $<TARGET_FILE:seafan>)

add_test(NAME differential COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/tools/seafan-fuzz --count=150
                                   --seafan=$<TARGET_FILE:seafan> --shrink-seconds=20 --timeout=60)

add_subdirectory(fuzz)
add_subdirectory(lit)
add_subdirectory(viewer)
