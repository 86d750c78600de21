seafan_library(viz ${CMAKE_CURRENT_SOURCE_DIR} seafan_ir nlohmann_json::nlohmann_json ${SEAFAN_ZLIB})

# The page quotes the source of each rule.
set(root ${PROJECT_SOURCE_DIR})
file(GLOB_RECURSE rule_sources CONFIGURE_DEPENDS ${root}/passes/*.cpp ${root}/passes/passes.def ${root}/ir/fold*.cpp
     ${root}/ir/*.rules)
add_custom_command(
  OUTPUT rules.json
  COMMAND ${SEAFAN_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/collect_rules.mjs rules.json ${root} ${rule_sources}
  DEPENDS collect_rules.mjs ${rule_sources}
  COMMENT "Collecting the rules' texts")

set(web ${CMAKE_CURRENT_SOURCE_DIR}/web)
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS web/*.ts web/*.css web/*.html)
add_custom_command(
  OUTPUT viewer_html.cpp viewer.html
  COMMAND ${SEAFAN_NPM_PACKAGES}/.bin/esbuild main=${web}/main.ts
          style=${web}/style/index.css --bundle --minify --target=es2022 --outdir=. --log-level=warning
  COMMAND ${CMAKE_COMMAND} -DTEMPLATE=${web}/index.html -P ${PROJECT_SOURCE_DIR}/cmake/EmbedViewer.cmake
  DEPENDS ${web_sources} rules.json seafan_npm_packages ${PROJECT_SOURCE_DIR}/package-lock.json
          ${PROJECT_SOURCE_DIR}/cmake/EmbedViewer.cmake
  COMMENT "Bundling the viewer")
target_sources(seafan_viz PRIVATE viewer_html.cpp)
