// Leads from an address in baseline or optimized code to the bytecodes that run there.
#pragma once

#include <map>

#include "driver/observer.h"

namespace seafan {

struct MappedCode {
  // It ends where the next begins.
  struct Stretch {
    uint32_t offset;
    Position position;
    NodeId node = 0;
  };

  struct Inlined {
    FunctionInfo* function;
    Position call;
  };

  const Stretch& stretch_at(uintptr_t address) const;

  uintptr_t begin;
  uintptr_t end;
  FunctionInfo* function;
  std::optional<uint32_t> compilation;  // none for baseline code
  bool is_loop = false;
  std::vector<Inlined> inlinings;
  std::vector<Stretch> stretches;  // in order, from the offset 0
};

// A signal handler may read it whenever the thread's activity is not Reports.
class CodeMap {
 public:
  void add(const BaselineListing& listing);
  // Its job was asked for origins.
  void add(Compilation& compilation);

  const MappedCode* find(uintptr_t address) const;

 private:
  void add(MappedCode code);

  std::map<uintptr_t, MappedCode> by_end_;
};

}  // namespace seafan
