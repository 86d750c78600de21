#include "ir/ops.h"

namespace seafan {
namespace {

// The words of the table's column of inputs.
namespace input {
struct Input {
  Rep rep;
  Need need = Need::Nothing;
};
constexpr Input Tagged{Rep::Tagged}, Int32{Rep::Int32}, Float64{Rep::Float64}, Bool{Rep::Bool}, Word{Rep::Word},
    Any{Rep::Any}, Rest{Rep::Rest};
#define NEED(name, rep, words) constexpr Input name{Rep::rep, Need::name};
#include "ir/needs.def"

template <class Member>
constexpr ShortList<Member, kMaxInputs> column(Member Input::* member, const ShortList<Input, kMaxInputs>& inputs) {
  ShortList<Member, kMaxInputs> members;
  for (const Input& one : inputs) members.items[members.size++] = one.*member;
  return members;
}
}  // namespace input

constexpr ParameterKind kParameterKinds[] = {
#define PARAMETER(name, kind, ...) ParameterKind::kind,
#include "ir/parameters.def"
};

constexpr ShortList<ParameterKind, kMaxParameters> kinds_of(const ShortList<ParameterName, kMaxParameters>& names) {
  ShortList<ParameterKind, kMaxParameters> kinds;
  for (ParameterName name : names) kinds.items[kinds.size++] = kParameterKinds[static_cast<size_t>(name)];
  return kinds;
}

// The table names inputs and parameters without their scopes.
#define SEAFAN_LIST(...) {__VA_ARGS__}
#define SEAFAN_INPUTS(member, list)                  \
  [] {                                               \
    using namespace input;                           \
    return column(&Input::member, SEAFAN_LIST list); \
  }()
#define SEAFAN_NAMES(list)                                            \
  [] {                                                                \
    using enum ParameterName;                                         \
    return ShortList<ParameterName, kMaxParameters> SEAFAN_LIST list; \
  }()

constexpr std::string_view kReasonWords[] = {
#define REASON(name, words) words,
#include "ir/deopt_reasons.def"
};

constexpr std::string_view kNeedWords[] = {
    "nothing",
#define NEED(name, rep, words) words,
#include "ir/needs.def"
};

}  // namespace

constexpr std::array<OpInfo, kOpCount> kOpTable = {{
#define SEAFAN_ROW(level, name, placement, result, inputs, parameters, reads, writes, exits, meaning) \
  {#name,                                                                                             \
   Level::level,                                                                                      \
   Placement::placement,                                                                              \
   Rep::result,                                                                                       \
   SEAFAN_INPUTS(rep, inputs),                                                                        \
   SEAFAN_INPUTS(need, inputs),                                                                       \
   kinds_of(SEAFAN_NAMES(parameters)),                                                                \
   SEAFAN_NAMES(parameters),                                                                          \
   alias::reads,                                                                                      \
   alias::writes,                                                                                     \
   Exits::exits,                                                                                      \
   meaning},
#define GENERIC_OP(...) SEAFAN_ROW(Generic, __VA_ARGS__)
#define TYPED_OP(...) SEAFAN_ROW(Typed, __VA_ARGS__)
#define MACHINE_OP(...) SEAFAN_ROW(Machine, __VA_ARGS__)
#include "ir/ops.def"
}};

std::string_view describe(DeoptReason reason) { return kReasonWords[static_cast<size_t>(reason)]; }
std::string_view describe(Need need) { return kNeedWords[static_cast<size_t>(need)]; }

}  // namespace seafan
