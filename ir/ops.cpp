#include "ir/ops.h"

#include <atomic>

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

constinit std::array<std::string_view, kOpCount> row_names = {
#define OP(name, ...) #name,
#include "ir/ops.def"
};
constinit std::atomic<size_t> used_row_count = kBuiltInOpCount;

}  // namespace

constinit std::array<OpInfo, kOpCount> op_rows = {{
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

std::span<const OpInfo> all_ops() { return std::span(op_rows).first(used_row_count); }

std::span<const std::string_view> op_names() { return std::span(row_names).first(used_row_count); }

std::optional<Op> add_op(OpInfo row) {
  if (used_row_count == kOpCount) return std::nullopt;
  row.parameters = kinds_of(row.parameter_names);
  op_rows[used_row_count] = row;
  row_names[used_row_count] = row.name;
  return static_cast<Op>(used_row_count++);
}

std::string_view describe(DeoptReason reason) { return kReasonWords[static_cast<size_t>(reason)]; }
std::string_view describe(Need need) { return kNeedWords[static_cast<size_t>(need)]; }

}  // namespace seafan
