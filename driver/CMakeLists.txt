seafan_library(driver ${CMAKE_CURRENT_SOURCE_DIR} seafan_runtime seafan_passes seafan_lift seafan_backend seafan_viz)

add_executable(seafan seafan_main.cpp)
target_compile_definitions(seafan PRIVATE SEAFAN_VERSION="${PROJECT_VERSION}")
target_link_libraries(seafan PRIVATE seafan_driver)
