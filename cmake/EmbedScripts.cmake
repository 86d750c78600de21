# Run with -P: writes OUTPUT, a C++ file whose FUNCTION gives the text of each .js file below FOLDER,
# and of each in the list GENERATED.

file(GLOB_RECURSE scripts RELATIVE ${FOLDER} ${FOLDER}/*.js)
set(cases "")
foreach(script ${scripts} ${GENERATED})
  if(EXISTS ${FOLDER}/${script})
    file(READ ${FOLDER}/${script} text)
  else()
    file(READ ${script} text)
  endif()
  string(APPEND cases "  if (path == \"${script}\") return uR\"embedded(${text})embedded\"sv;\n")
endforeach()
file(WRITE ${OUTPUT} "#include <string_view>
namespace seafan {
std::u16string_view ${FUNCTION}(std::string_view path) {
  using namespace std::literals;
${cases}  return {};
}
}  // namespace seafan
")
