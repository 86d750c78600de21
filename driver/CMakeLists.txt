seafan_library(driver ${CMAKE_CURRENT_SOURCE_DIR} seafan_host seafan_passes seafan_lift seafan_backend seafan_viz
               ${CMAKE_DL_LIBS})
set_source_files_properties(seafan_main.cpp seafan_opt_main.cpp workbench/pipeline_setup.cpp
                            PROPERTIES COMPILE_DEFINITIONS SEAFAN_VERSION="${PROJECT_VERSION}")

# Plugins call into the program, so it holds all of their API, and exports Seafan's symbols but not LLVM's.
target_link_options(seafan_driver INTERFACE "LINKER:--export-dynamic-symbol=*6seafan*" "LINKER:--whole-archive,\
$<TARGET_FILE:$<TARGET_NAME:seafan_ir>>,$<TARGET_FILE:$<TARGET_NAME:seafan_passes>>,--no-whole-archive")

add_executable(seafan seafan_main.cpp)
add_executable(seafan-opt seafan_opt_main.cpp)
# The C library comes before libbsd, which would replace its sources of random numbers.
target_link_libraries(seafan PRIVATE seafan_fixed_dispatch seafan_driver ${SEAFAN_EDIT} ${SEAFAN_TINFO} c ${SEAFAN_BSD})
target_link_libraries(seafan-opt PRIVATE seafan_driver)
# The libraries are position-independent, but the commands start sooner with nothing of LLVM's to relocate.
target_link_options(seafan-opt PRIVATE -no-pie)
target_link_options(seafan PRIVATE -no-pie "LINKER:--script=${PROJECT_SOURCE_DIR}/cmake/startup.ld")
set_property(TARGET seafan APPEND PROPERTY LINK_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/startup.ld)
