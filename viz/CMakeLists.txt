seafan_library(viz ${CMAKE_CURRENT_SOURCE_DIR} seafan_ir nlohmann_json::nlohmann_json ${SEAFAN_ZLIB} ${SEAFAN_RESOLV})

# The bundler and the layout library go into the build folder, apart from the tools that only check the source.
set(packages ${CMAKE_CURRENT_BINARY_DIR}/node_modules)
add_custom_command(
  OUTPUT ${packages}/.package-lock.json
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/package.json ${PROJECT_SOURCE_DIR}/package-lock.json .
  COMMAND ${SEAFAN_NPM} ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
  DEPENDS ${PROJECT_SOURCE_DIR}/package-lock.json
  COMMENT "Installing the viewer's packages from npm")

set(web ${CMAKE_CURRENT_SOURCE_DIR}/web)
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS web/*.ts web/*.css web/*.html)
add_custom_command(
  OUTPUT viewer_html.cpp viewer.html
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${packages} ${packages}/.bin/esbuild main=${web}/main.ts
          style=${web}/style/index.css --bundle --minify --target=es2022 --outdir=. --log-level=warning
  COMMAND ${CMAKE_COMMAND} -DTEMPLATE=${web}/index.html -P ${PROJECT_SOURCE_DIR}/cmake/EmbedViewer.cmake
  DEPENDS ${web_sources} ${packages}/.package-lock.json ${PROJECT_SOURCE_DIR}/cmake/EmbedViewer.cmake
  COMMENT "Bundling the viewer")
target_sources(seafan_viz PRIVATE viewer_html.cpp)
