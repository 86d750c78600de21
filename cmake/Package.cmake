# What `cmake --install` installs, and what `find_package(Seafan)` finds there or in the build folder.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The plugins' API: passes/plugin.h and what it includes.
set(api_headers
  ir/builder.h ir/control_flow.h ir/deopt_reasons.def ir/editor.h ir/facts.h ir/graph.h ir/ops.def ir/ops.h ir/type.h
  ir/type_mask.h ir/typer.h ir/values.h
  passes/inlining_policy.h passes/pass.h passes/plugin.h
  support/check.h support/flags.def support/flags.h support/function_ref.h support/object_model.def
  support/object_model.h support/source.h)
foreach(header ${api_headers})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/seafan/${folder})
endforeach()

add_library(seafan_plugin_api INTERFACE)
set_target_properties(seafan_plugin_api PROPERTIES EXPORT_NAME PluginApi)
target_include_directories(seafan_plugin_api INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/seafan>)
target_compile_definitions(seafan_plugin_api INTERFACE SEAFAN_VERSION="${PROJECT_VERSION}")
target_compile_features(seafan_plugin_api INTERFACE cxx_std_20)
target_link_libraries(seafan_plugin_api INTERFACE fmt::fmt)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Seafan)
configure_file(cmake/SeafanConfig.cmake SeafanConfig.cmake COPYONLY)
write_basic_package_version_file(SeafanConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS seafan seafan-opt seafan_plugin_api EXPORT SeafanTargets)
install(EXPORT SeafanTargets NAMESPACE Seafan:: DESTINATION ${package_folder})
export(EXPORT SeafanTargets NAMESPACE Seafan:: FILE ${PROJECT_BINARY_DIR}/SeafanTargets.cmake)
install(FILES cmake/SeafanConfig.cmake ${PROJECT_BINARY_DIR}/SeafanConfigVersion.cmake DESTINATION ${package_folder})
install(PROGRAMS tools/seafan-update-checks TYPE BIN)
