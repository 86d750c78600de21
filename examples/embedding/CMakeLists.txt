cmake_minimum_required(VERSION 3.25)
project(Embed CXX)

set(SEAFAN_URL "" CACHE STRING "A git URL from which to build Seafan, in place of an installed one")
if(SEAFAN_URL)
  include(FetchContent)
  FetchContent_Declare(Seafan GIT_REPOSITORY ${SEAFAN_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Seafan)
else()
  find_package(Seafan REQUIRED COMPONENTS Embedding)
endif()

add_executable(embed embed.cpp)
target_link_libraries(embed PRIVATE Seafan::Embedding)
