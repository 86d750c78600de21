seafan_library(support ${CMAKE_CURRENT_SOURCE_DIR} fmt::fmt ICU::uc double-conversion::double-conversion
               nlohmann_json::nlohmann_json)
