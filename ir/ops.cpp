#include "ir/ops.h"

namespace seafan {
namespace {

// The table names representations and parameter kinds without their enums, and both have a `Rep` or a `Float`.
#define SEAFAN_LIST(...) {__VA_ARGS__}
#define SEAFAN_REPS(list)                      \
  [] {                                         \
    using enum Rep;                            \
    return ShortList<Rep, 5> SEAFAN_LIST list; \
  }()
#define SEAFAN_KINDS(list)                                            \
  [] {                                                                \
    using enum ParameterKind;                                         \
    return ShortList<ParameterKind, kMaxParameters> SEAFAN_LIST list; \
  }()

constexpr std::string_view kReasonWords[] = {
#define REASON(name, words) words,
#include "ir/deopt_reasons.def"
};

}  // namespace

constexpr std::array<OpInfo, kOpCount> kOpTable = {{
#define OP(name, placement, result, inputs, parameters, reads, writes, exits, meaning)                            \
  {#name,         Placement::placement, Rep::result, SEAFAN_REPS(inputs), SEAFAN_KINDS(parameters), alias::reads, \
   alias::writes, Exits::exits,         meaning},
#include "ir/ops.def"
}};

std::string_view describe(DeoptReason reason) { return kReasonWords[static_cast<size_t>(reason)]; }

}  // namespace seafan
