// The fast back end from end to end: selects instructions, allocates registers, encodes and installs.
#include <fmt/core.h>

#include <algorithm>

#include "backend/fast/allocator.h"
#include "backend/fast/checker.h"
#include "backend/fast/printer.h"
#include "backend/fast/select.h"
#include "backend/processor.h"
#include "support/code_space.h"

namespace seafan {
namespace {

struct InstalledCode final : LinkedCode {
  std::shared_ptr<const uint8_t> memory;
};

class FastGenerator final : public CodeGenerator {
 public:
  explicit FastGenerator(const Processor* target)
      : processor_(target ? *target : host_processor()), only_lists_(target) {}

  CodeImage generate(MachineGraph& graph, Listings& listings) override {
    fast::LowCode code = fast::select_instructions(graph, processor_);
    fast::allocate_registers(code);
    if (const std::optional<std::string> fault = graph.is_verified ? fast::check_allocation(code) : std::nullopt) {
      fmt::print(stderr, "error: the register allocation is wrong: {}\n{}", *fault,
                 fast::print_allocation(code, graph));
      SEAFAN_UNREACHABLE();
    }
    if (listings.wants_registers) listings.registers = fast::print_allocation(code, graph);

    CodeImage image = processor_.encode(code, graph, listings);
    if (only_lists_ && listings.wants_assembly)
      listings.assembly = list_instructions(image.bytes, 0, image.listed, listings.origins);
    return image;
  }

  void install(CodeImage& image, Listings& listings) override {
    if (only_lists_ || image.bytes.empty()) return;
    const std::vector<uint8_t> bytes = std::move(image.bytes);
    const std::vector<ListedInstruction> listed = std::move(image.listed);
    auto installed = std::make_unique<InstalledCode>();
    installed->memory = space_.install(bytes.size(), [&](uint8_t* memory) { std::ranges::copy(bytes, memory); });
    if (!installed->memory) return;
    installed->address = reinterpret_cast<uintptr_t>(installed->memory.get());
    installed->size = bytes.size();
    if (listings.wants_assembly)
      listings.assembly = list_instructions(installed->bytes(), installed->address, listed, listings.origins);
    image.linked = std::move(installed);
  }

 private:
  const Processor& processor_;
  const bool only_lists_;
  CodeSpace space_;
};

}  // namespace

std::unique_ptr<CodeGenerator> make_fast_generator(const Processor* target) {
  return std::make_unique<FastGenerator>(target);
}

}  // namespace seafan
