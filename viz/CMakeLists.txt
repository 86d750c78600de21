seafan_library(viz ${CMAKE_CURRENT_SOURCE_DIR} seafan_ir nlohmann_json::nlohmann_json ${SEAFAN_ZLIB})

set(web ${CMAKE_CURRENT_SOURCE_DIR}/web)
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS web/*.ts web/*.css web/*.html)
add_custom_command(
  OUTPUT viewer_html.cpp viewer.html
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${SEAFAN_NPM_PACKAGES} ${SEAFAN_NPM_PACKAGES}/.bin/esbuild main=${web}/main.ts
          style=${web}/style/index.css --bundle --minify --target=es2022 --outdir=. --log-level=warning
  COMMAND ${CMAKE_COMMAND} -DTEMPLATE=${web}/index.html -P ${PROJECT_SOURCE_DIR}/cmake/EmbedViewer.cmake
  DEPENDS ${web_sources} seafan_npm_packages ${PROJECT_SOURCE_DIR}/package-lock.json
          ${PROJECT_SOURCE_DIR}/cmake/EmbedViewer.cmake
  COMMENT "Bundling the viewer")
target_sources(seafan_viz PRIVATE viewer_html.cpp)
