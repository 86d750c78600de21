// The part of an Assembler that AsmJit does alike for every processor: labels, sections and copying.
#pragma once

#include <asmjit/core.h>

#include <utility>

#include "runtime/assembler/assembler.h"
#include "support/check.h"

namespace seafan::portable {

// Emitter is a processor's CheckedAssembler.
template <class Emitter>
class AsmjitAssembler : public Assembler {
 public:
  void clear(Reach reach) final {
    a_.restart(reach);
    a_.holder.newSection(&cold_, ".cold");
    is_finished_ = false;
  }

  Label new_label() final { return static_cast<Label>(a_.newLabel().id() + 1); }
  void bind(Label label) final { a_.bind(label_of(label)); }
  uint32_t position() const final { return a_.holder.textSection()->bufferSize(); }
  bool is_within_reach() const final { return a_.is_within_reach(); }

  uint32_t size() final {
    finish();
    return size_;
  }

  uint32_t offset_of(Label label) final {
    finish();
    return a_.holder.labelOffsetFromBase(label_of(label));
  }

  void copy_to(uint8_t* memory) final {
    finish();
    SEAFAN_CHECK(a_.holder.relocateToBase(reinterpret_cast<uintptr_t>(memory)) == asmjit::kErrorOk);
    SEAFAN_CHECK(a_.holder.copyFlattenedData(memory, size_) == asmjit::kErrorOk);
  }

 protected:
  // Ours count from 1, since 0 is None.
  static asmjit::Label label_of(Label label) { return asmjit::Label(static_cast<uint32_t>(label) - 1); }

  Emitter a_;

 private:
  void set_out_of_line(bool is_out) final { a_.section(is_out ? cold_ : a_.holder.textSection()); }

  void finish() {
    if (std::exchange(is_finished_, true)) return;
    SEAFAN_CHECK(a_.holder.flatten() == asmjit::kErrorOk && a_.holder.resolveUnresolvedLinks() == asmjit::kErrorOk);
    size_ = a_.holder.codeSize();
  }

  asmjit::Section* cold_ = nullptr;
  bool is_finished_ = false;
  uint32_t size_ = 0;
};

}  // namespace seafan::portable
