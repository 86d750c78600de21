// The list of processors.
#include "backend/aarch64/registers.h"
#include "backend/processor.h"
#include "backend/x86_64/registers.h"

namespace seafan {

const Processor* find_processor(std::string_view name) {
  for (const Processor* processor : {&x86_64::kProcessor, &aarch64::kProcessor}) {
    if (processor->name == name) return processor;
  }
  return nullptr;
}

}  // namespace seafan
