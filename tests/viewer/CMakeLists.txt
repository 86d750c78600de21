# This does nothing once playwright-core is there.
add_test(NAME viewer/packages
         COMMAND ${SEAFAN_NPM} install --no-save --ignore-scripts --prefer-offline --no-audit --no-fund
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(viewer/packages PROPERTIES FIXTURES_SETUP viewer_packages)

file(GLOB suites CONFIGURE_DEPENDS *.test.mjs)
foreach(suite ${suites})
  get_filename_component(name ${suite} NAME_WE)
  add_test(NAME viewer/${name} COMMAND ${SEAFAN_NODE} ${suite})
  set_tests_properties(viewer/${name} PROPERTIES FIXTURES_REQUIRED viewer_packages TIMEOUT 600 RESOURCE_LOCK browser
                                                 ENVIRONMENT SEAFAN_BUILD=${PROJECT_BINARY_DIR})
endforeach()
