# Read by find_package(Seafan). It gives the commands as Seafan::seafan and Seafan::seafan-opt, and the functions of
# SeafanPlugins.cmake. The component Embedding adds the engine itself, as Seafan::Embedding.

include(CMakeFindDependencyMacro)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/SeafanTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SeafanPlugins.cmake)

if("Embedding" IN_LIST Seafan_FIND_COMPONENTS)
  find_dependency(Threads)
  find_dependency(asmjit)
  find_dependency(nlohmann_json)
  find_dependency(double-conversion)
  find_dependency(ICU COMPONENTS uc i18n)
  include(${CMAKE_CURRENT_LIST_DIR}/SeafanEmbedding.cmake)
endif()
