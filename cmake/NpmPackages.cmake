# The npm packages that the build needs, in the build folder, apart from the tools that only check the source: the
# bundler and the host's URL parser.

set(SEAFAN_NPM_PACKAGES ${PROJECT_BINARY_DIR}/npm/node_modules)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/npm)
add_custom_command(
  OUTPUT ${SEAFAN_NPM_PACKAGES}/.package-lock.json
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/npm
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/package.json ${PROJECT_SOURCE_DIR}/package-lock.json .
  COMMAND ${SEAFAN_NPM} ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
  DEPENDS ${PROJECT_SOURCE_DIR}/package-lock.json
  COMMENT "Installing packages from npm")
add_custom_target(seafan_npm_packages DEPENDS ${SEAFAN_NPM_PACKAGES}/.package-lock.json)
