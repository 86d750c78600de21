#include "backend/llvm/linker.h"

#include <llvm/ExecutionEngine/Orc/ExecutionUtils.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>

namespace seafan {

namespace orc = llvm::orc;

namespace {

// Puts a function's constants in the same pages as its code. The kernel then merges the mappings of neighbouring
// functions; with two that differ for each, a process would pass vm.max_map_count at some 32,000 functions.
class OneSegment final : public orc::ObjectLinkingLayer::Plugin {
 public:
  void modifyPassConfig(orc::MaterializationResponsibility&, llvm::jitlink::LinkGraph&,
                        llvm::jitlink::PassConfiguration& passes) override {
    passes.PostPrunePasses.emplace_back([](llvm::jitlink::LinkGraph& graph) {
      const orc::MemProt executable = llvm::BitmaskEnumDetail::operator|(orc::MemProt::Read, orc::MemProt::Exec);
      for (llvm::jitlink::Section& section : graph.sections()) section.setMemProt(executable);
      return llvm::Error::success();
    });
  }
  llvm::Error notifyFailed(orc::MaterializationResponsibility&) override { return llvm::Error::success(); }
  llvm::Error notifyRemovingResources(orc::JITDylib&, orc::ResourceKey) override { return llvm::Error::success(); }
  void notifyTransferringResources(orc::JITDylib&, orc::ResourceKey, orc::ResourceKey) override {}
};

}  // namespace

struct Linker::Session {
  ~Session() { llvm::cantFail(execution.endSession()); }

  orc::ExecutionSession execution{
      llvm::cantFail(orc::SelfExecutorProcessControl::Create(nullptr, std::make_unique<orc::InPlaceTaskDispatcher>()))};
  orc::ObjectLinkingLayer layer{execution};
  orc::JITDylib& library = execution.createBareJITDylib("code");
};

namespace {

struct TrackedCode final : LinkedCode {
  ~TrackedCode() override { llvm::cantFail(tracker->remove()); }

  std::shared_ptr<Linker::Session> session;
  orc::ResourceTrackerSP tracker;
};

}  // namespace

Linker::Linker() : session_(std::make_shared<Session>()) {
  session_->layer.addPlugin(std::make_unique<OneSegment>());
  // For what LLVM leaves to the C library, such as rounding on an old processor.
  session_->library.addGenerator(llvm::cantFail(orc::DynamicLibrarySearchGenerator::GetForCurrentProcess('\0')));
}

std::unique_ptr<LinkedCode> Linker::link(std::unique_ptr<llvm::MemoryBuffer> object, const std::string& symbol) {
  const llvm::ExitOnError or_exit("seafan: cannot place machine code: ");
  auto code = std::make_unique<TrackedCode>();
  code->session = session_;
  code->tracker = session_->library.createResourceTracker();
  or_exit(session_->layer.add(code->tracker, std::move(object)));
  code->address = or_exit(session_->execution.lookup({&session_->library}, symbol)).getAddress().getValue();
  return code;
}

}  // namespace seafan
