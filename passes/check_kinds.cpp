#include "passes/check_kinds.h"

#include "ir/values.h"

namespace seafan {

std::optional<CheckKind> check_kind(Node node) {
  using enum DeoptReason;
  if (!node.info().is_check() || node.is(Op::CheckHeat)) return std::nullopt;
  const bool only_checks = node.info().name.starts_with("Check") || node.is(Op::ExitUnless);
  if (!only_checks || node.is(Op::CheckNumberOrOddball)) return CheckKind::Other;
  switch (deopt_reason(node)) {
    case WrongShape: return CheckKind::Shape;
    case NotASmi: return CheckKind::Smi;
    case NotANumber:
    case NotANumberOrOddball: return CheckKind::Number;
    case NotAString:
    case WrongType: return CheckKind::Type;
    case WrongCallTarget:
    case WrongName:
    case WrongValue: return CheckKind::Value;
    case OutOfBounds: return CheckKind::Bounds;
    case Hole:
    case Uninitialized: return CheckKind::Hole;
    case Overflow: return CheckKind::Overflow;
    case MinusZero:
    case DivisionByZero:
    case LostPrecision: return CheckKind::Precision;
    default: return CheckKind::Other;
  }
}

}  // namespace seafan
