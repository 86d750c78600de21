// Maps each intrinsic to its function.
#include "runtime/interpreter/intrinsic_table.h"

namespace seafan {

IntrinsicFunction intrinsic_function(Intrinsic intrinsic) {
  static constexpr IntrinsicFunction kFunctions[] = {
#define INTRINSIC(name, ...) intrinsic_##name,
#include "support/intrinsics.def"
  };
  return kFunctions[static_cast<size_t>(intrinsic)];
}

}  // namespace seafan
