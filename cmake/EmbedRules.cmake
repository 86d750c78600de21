# Run with -P: writes OUTPUT, a C++ file that holds every rule file of ir/rules below ROOT. See ir/rules/rule_reader.cpp.

file(GLOB files RELATIVE ${ROOT} ${ROOT}/ir/rules/*.rules)
set(rows "")
foreach(path ${files})
  file(READ ${ROOT}/${path} text)
  string(APPEND rows "      {\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <span>
#include <string_view>
#include <utility>
namespace seafan::rules {
std::span<const std::pair<std::string_view, std::string_view>> embedded_rule_files() {
  static constexpr std::pair<std::string_view, std::string_view> kFiles[] = {
${rows}  };
  return kFiles;
}
}  // namespace seafan::rules
")
