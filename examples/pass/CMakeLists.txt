cmake_minimum_required(VERSION 3.25)
project(Reciprocal CXX)

find_package(Seafan REQUIRED)
seafan_add_plugin(reciprocal reciprocal.cpp)

enable_testing()
seafan_add_fixtures(reciprocal OPTIONS --passes=reciprocal FILES reciprocal.sea)
