#include "backend/native/native_code.h"

#include <algorithm>
#include <cstring>

#include "backend/call_stubs.h"
#include "backend/deopt/deoptimizer.h"
#include "backend/frame_record.h"
#include "backend/processor.h"

namespace seafan {
namespace {

// Of the runtimes on this thread.
thread_local std::vector<const NativeEnvironment*> environments_with_code;

}  // namespace

NativeCode* NativeEnvironment::find(const void* address) const {
  if (is_changing) return nullptr;
  const auto place = reinterpret_cast<uintptr_t>(address);
  // Most frames of a stack are C++, which lies to one side of all generated code.
  if (code_by_end.empty() || place < code_by_end.begin()->second->image.linked->address) return nullptr;
  const auto next = code_by_end.lower_bound(place);
  return next != code_by_end.end() && next->second->image.linked->address <= place ? next->second : nullptr;
}

[[gnu::used]] uint64_t seafan_leave_native_code(uintptr_t return_address, const uint64_t* registers) {
  for (const NativeEnvironment* environment : environments_with_code) {
    if (NativeCode* code = environment->find(reinterpret_cast<const void*>(return_address)))
      return code->leave(return_address, registers).bits();
  }
  SEAFAN_UNREACHABLE();
}

NativeCode::NativeCode(std::shared_ptr<NativeEnvironment> shared, const Graph& graph)
    : CompiledCode(*shared),
      convention(convention_of(graph)),
      parameter_count(graph.facts[graph.function].parameter_count),
      shared_(std::move(shared)) {}

NativeCode::~NativeCode() {
  if (!is_published_) return;
  shared_->is_changing = true;
  shared_->code_by_end.erase(image.linked->address + image.linked->size);
  shared_->is_changing = false;
  if (shared_->code_by_end.empty()) std::erase(environments_with_code, shared_.get());
}

Entry NativeCode::entry() const {
  return convention == Convention::Registers ? entry_to_registers(parameter_count)
                                             : reinterpret_cast<Entry>(image.linked->address);
}

Value NativeCode::enter_loop(Runtime&, Frame& frame) {
  return reinterpret_cast<LoopEntry>(image.linked->address)(frame.registers);
}

void NativeCode::publish() {
  if (shared_->code_by_end.empty()) environments_with_code.push_back(shared_.get());
  shared_->is_changing = true;
  shared_->code_by_end[image.linked->address + image.linked->size] = this;
  shared_->is_changing = false;
  is_published_ = true;
  if (convention == Convention::Registers) function->register_entry = static_cast<intptr_t>(image.linked->address);
}

std::string NativeCode::disassembly() const {
#ifdef SEAFAN_LLVM
  constexpr std::pair<uint32_t, NodeId> kNoOrigins[] = {{0, 0}};
  return list_instructions(image.linked->bytes(), image.linked->address,
                           disassemble(image.linked->bytes(), host_processor()), kNoOrigins);
#else
  return "this build has no disassembler; --print-code lists code as it is made\n";
#endif
}

void NativeCode::invalidate() {
  if (is_valid() && is_published_ && convention == Convention::Registers) {
    function->register_entry = reinterpret_cast<intptr_t>(register_adaptor());
  }
  CompiledCode::invalidate();
}

void NativeCode::visit_frame(const void* frame_pointer, FunctionRef<void(const OptimizedActivation&)> visit) const {
  if (!image.record_offset) return visit_activations(0, false, visit);
  const auto& record =
      *reinterpret_cast<const FrameRecord*>(static_cast<const char*>(frame_pointer) + *image.record_offset);
  // A profiler may look before the record is written, so its words are not followed.
  const bool can_construct = function->constructor_kind != ConstructorKind::None;
  visit_activations(record.call_site, can_construct && record.new_target != tagging::kUndefined, visit);
}

Value NativeCode::leave(uintptr_t return_address, const uint64_t* registers) {
  if (image.exit_address_register) return_address = registers[*image.exit_address_register];
  const ExitRecord& record = *std::ranges::lower_bound(image.exit_records, return_address - image.linked->address, {},
                                                       &ExitRecord::return_offset);
  auto* values = static_cast<uint64_t*>(__builtin_alloca(record.location_count * sizeof(uint64_t)));
  for (uint32_t i = 0; i < record.location_count; ++i) {
    const ValueLocation& place = image.locations[record.first_location + i];
    switch (place.kind) {
      case ValueLocation::Kind::Register: values[i] = registers[place.dwarf_register]; break;
      case ValueLocation::Kind::Stack:
        std::memcpy(&values[i], reinterpret_cast<const char*>(registers[place.dwarf_register]) + place.number,
                    sizeof(uint64_t));
        break;
      case ValueLocation::Kind::Constant: values[i] = place.number; break;
      case ValueLocation::Kind::LargeConstant: values[i] = image.large_constants[place.number]; break;
    }
  }
  const uint64_t cause = record.cause == ExitRecord::kCauseIsAValue ? values[record.location_count - 1] : record.cause;
  return deoptimize(*this, static_cast<uint32_t>(cause), values + 1, Value::from_bits(values[0]));
}

}  // namespace seafan
