#include "driver/reports/profile.h"

#include <filesystem>

#include "driver/reports/places.h"
#include "frontend/bytecode/function_template.h"

namespace seafan {

Profile::Profile(Runtime& rt) : functions(rt.heap) {
  calls.push_back({});
  patterns_.push_back(0);
}

double Profile::now() const {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() -
         report_milliseconds;
}

uint32_t Profile::callee_of(uint32_t caller, const Call& wanted) {
  for (uint32_t index = calls[caller].first_callee; index != Call::kRoot; index = calls[index].next_sibling) {
    const Call& call = calls[index];
    if (call.function == wanted.function && call.builtin_name == wanted.builtin_name &&
        call.bytecode_offset == wanted.bytecode_offset)
      return index;
  }
  calls.push_back(
      {wanted.function, wanted.builtin_name, wanted.bytecode_offset, caller, Call::kRoot, calls[caller].first_callee});
  return calls[caller].first_callee = calls.size() - 1;
}

uint32_t Profile::note_pattern(Call& call, FlatView source, uint16_t flags) {
  constexpr uint32_t kLongest = 2000;
  if (source.length > kLongest) return 0;
  const auto is_latest = [&](auto text) { return std::ranges::equal(text, pattern_at(call.pattern).first); };
  if (call.pattern && source.visit(is_latest)) return call.pattern;
  call.pattern = patterns_.size();
  patterns_.push_back(source.length);
  patterns_.push_back(flags);
  for (uint32_t i = 0; i < source.length; ++i) patterns_.push_back(source[i]);
  return call.pattern;
}

std::pair<std::u16string_view, uint16_t> Profile::pattern_at(uint32_t pattern) const {
  return {{&patterns_[pattern + 2], patterns_[pattern]}, patterns_[pattern + 1]};
}

const Call* Profile::users_call(uint32_t call) const {
  while (call != Call::kRoot && !is_users(calls[call].function)) call = calls[call].caller;
  return call == Call::kRoot ? nullptr : &calls[call];
}

// The functions of Intl's and the host's scripts have no public names, so they are named after their files.
std::string Profile::builtin_name(const Call& call) {
  if (call.builtin_name) return call.builtin_name;
  const FunctionTemplate* code = call.function ? call.function->code : nullptr;
  if (!code || !code->source || code->debug_name.empty()) return "";
  const std::string &path = code->source->name(), &name = code->debug_name;
  if (path.starts_with("builtins/intl/")) return name == "Class" ? "Intl's constructor" : "Intl's " + name;
  if (!path.starts_with("seafan:")) return "";
  if (name == "require" || name == "structuredClone" || name.find('.') != std::string::npos) return name;
  return std::filesystem::path(path).stem().string() + "." + name;
}

}  // namespace seafan
