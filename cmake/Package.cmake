# What `cmake --install` and `cpack` deliver, and what `find_package(Seafan)` finds there or in the build folder.
# The component Workbench is the commands and the plugins' API; Embedding is the engine as static libraries.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/seafan)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Seafan)

function(seafan_add_api target public_name)
  add_library(${target} INTERFACE)
  add_library(Seafan::${public_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${public_name})
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${header_folder}>)
  target_compile_features(${target} INTERFACE cxx_std_20)
endfunction()

function(seafan_install component export_set)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" "TARGETS;HEADERS")
  foreach(header ${given_HEADERS})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION ${header_folder}/${folder} COMPONENT ${component})
  endforeach()
  install(TARGETS ${given_TARGETS} EXPORT ${export_set} RUNTIME COMPONENT ${component}
          ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/seafan COMPONENT ${component})
  install(EXPORT ${export_set} NAMESPACE Seafan:: DESTINATION ${package_folder} COMPONENT ${component})
  export(EXPORT ${export_set} NAMESPACE Seafan:: FILE ${PROJECT_BINARY_DIR}/${export_set}.cmake)
endfunction()

seafan_add_api(seafan_plugin_api PluginApi)
target_compile_definitions(seafan_plugin_api INTERFACE SEAFAN_VERSION="${PROJECT_VERSION}")
target_link_libraries(seafan_plugin_api INTERFACE fmt::fmt)
add_executable(Seafan::seafan ALIAS seafan)
add_executable(Seafan::seafan-opt ALIAS seafan-opt)
include(cmake/SeafanPlugins.cmake)
# The headers are those that docs/plugins.md names, and what they include.
seafan_install(Workbench SeafanTargets TARGETS seafan seafan-opt seafan_plugin_api HEADERS
  driver/hooks.h
  ir/builder.h ir/control_flow.h ir/deopt_reasons.def ir/editor.h ir/facts.h ir/graph.h ir/helpers.def ir/interval.h
  ir/machine.h ir/needs.def ir/ops.def ir/ops.h ir/parameters.def ir/ssa_repair.h ir/type.h
  ir/type_mask.h ir/typer.h ir/values.h ir/work_budget.h
  passes/inlining_policy.h passes/loops/induction.h passes/loops/loop_entry.h passes/loops/region_copy.h
  passes/lower/machine_builder.h passes/op_definition.h passes/pass.h passes/plugin.h
  support/check.h support/flags.def support/flags.h support/function_ref.h support/id_table.h support/object_model.def
  support/object_model.h support/source.h support/tagging.h)

seafan_add_api(seafan_embedding Embedding)
target_link_libraries(seafan_embedding INTERFACE $<LINK_ONLY:seafan_driver>)
# A stack trace is taken by frame pointers, also through a host function.
target_compile_options(seafan_embedding INTERFACE -fno-omit-frame-pointer)
target_link_options(seafan_embedding INTERFACE LINKER:--gc-sections)
get_property(libraries GLOBAL PROPERTY SEAFAN_LIBRARIES)
seafan_install(Embedding SeafanEmbedding TARGETS seafan_embedding ${libraries} HEADERS driver/embedding.h)

configure_file(cmake/SeafanConfig.cmake SeafanConfig.cmake COPYONLY)
configure_file(cmake/SeafanPlugins.cmake SeafanPlugins.cmake COPYONLY)
write_basic_package_version_file(SeafanConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/SeafanConfig.cmake cmake/SeafanPlugins.cmake ${PROJECT_BINARY_DIR}/SeafanConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT Workbench)
install(PROGRAMS tools/seafan-fuzz tools/seafan-update-checks TYPE BIN COMPONENT Workbench)
install(DIRECTORY tools/seafan_fuzz DESTINATION share/seafan COMPONENT Workbench PATTERN __pycache__ EXCLUDE)
install(DIRECTORY tools/python DESTINATION share/seafan COMPONENT Workbench PATTERN __pycache__ EXCLUDE)
# So that the Python package lies beside the commands in a build folder too.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/seafan)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/tools/python ${PROJECT_BINARY_DIR}/share/seafan/python SYMBOLIC)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/seafan COMPONENT Workbench)
install(FILES ${SEAFAN_NPM_PACKAGES}/whatwg-url/LICENSE.txt RENAME LICENSE.whatwg-url
        DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/seafan COMPONENT Workbench)
install(FILES ${SEAFAN_NPM_PACKAGES}/webidl-conversions/LICENSE.md RENAME LICENSE.webidl-conversions
        DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/seafan COMPONENT Workbench)
install(FILES CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/seafan COMPONENT Workbench)
install(DIRECTORY ir/rules DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/seafan/ir COMPONENT Workbench
        FILES_MATCHING PATTERN *.rules)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/seafan COMPONENT Workbench
        USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "Seafan maintainers")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "sea-of-nodes optimizing compiler toolkit for JavaScript")
  set(CPACK_PACKAGE_DESCRIPTION "The commands seafan and seafan-opt, and a CMake package for plugins and embedding.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, libfmt-dev, llvm-19-tools, python3")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
      "libdouble-conversion-dev, libgmp-dev, libicu-dev, libmd-dev, llvm-19-dev, nlohmann-json3-dev, zlib1g-dev")
  include(CPack)
endif()
