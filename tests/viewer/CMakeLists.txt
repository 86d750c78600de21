# This does nothing once playwright-core is there.
add_test(NAME viewer/packages
         COMMAND ${SEAFAN_NPM} install --no-save --ignore-scripts --prefer-offline --no-audit --no-fund
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(viewer/packages PROPERTIES FIXTURES_SETUP viewer_packages)

add_test(NAME viewer/browsers COMMAND ${SEAFAN_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/all.mjs)
set_tests_properties(viewer/browsers PROPERTIES FIXTURES_REQUIRED viewer_packages TIMEOUT 1800
                                                ENVIRONMENT SEAFAN_BUILD=${PROJECT_BINARY_DIR})
