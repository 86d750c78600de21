seafan_library(viz ${CMAKE_CURRENT_SOURCE_DIR} seafan_ir nlohmann_json::nlohmann_json)
