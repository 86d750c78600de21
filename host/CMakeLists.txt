seafan_library(host ${CMAKE_CURRENT_SOURCE_DIR} seafan_runtime ${SEAFAN_MD})
# As process.arch has them.
set(name_of_x86_64 x64)
set(name_of_aarch64 arm64)
set_property(SOURCE process.cpp PROPERTY COMPILE_DEFINITIONS
             SEAFAN_VERSION="${PROJECT_VERSION}" SEAFAN_ARCHITECTURE="${name_of_${CMAKE_SYSTEM_PROCESSOR}}")

# The package whatwg-url becomes one more host script. ICU stands in for its 200 kB of tables for domain names.
add_custom_command(
  OUTPUT js/web/whatwg_url.js
  COMMAND ${SEAFAN_NPM_PACKAGES}/.bin/esbuild ${SEAFAN_NPM_PACKAGES}/whatwg-url/index.js --bundle --format=cjs
          --minify-whitespace --alias:tr46=web/domain_names --external:web/domain_names
          "--banner:js=const exports = {}, { TextDecoder, TextEncoder } = require('text_coding')"
          "--footer:js=return exports" --outfile=js/web/whatwg_url.js --log-level=warning
  DEPENDS seafan_npm_packages ${PROJECT_SOURCE_DIR}/package-lock.json
  VERBATIM)
seafan_embed_scripts(seafan_host embedded_host_script js/web/whatwg_url.js)
