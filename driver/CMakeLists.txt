seafan_library(driver ${CMAKE_CURRENT_SOURCE_DIR} seafan_passes seafan_lift seafan_backend seafan_viz)
