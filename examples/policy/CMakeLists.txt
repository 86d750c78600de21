cmake_minimum_required(VERSION 3.25)
project(Payback CXX)

find_package(Seafan REQUIRED)
seafan_add_plugin(payback payback.cpp)

enable_testing()
seafan_add_fixtures(payback OPTIONS --passes=inline FILES payback.sea)
