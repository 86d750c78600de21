// The back end that makes native code, with a code generator.
#include "backend/native/native_code.h"

namespace seafan {
namespace {

std::unique_ptr<CodeGenerator> make_generator(const CodeEnvironment& environment) {
#ifdef SEAFAN_LLVM
  if (environment.kind == BackendKind::Llvm) return make_llvm_generator(environment.target);
#endif
  return make_fast_generator(environment.target);
}

class NativeJob final : public CodeJob {
 public:
  NativeJob(std::unique_ptr<CodeGenerator>& generator, std::shared_ptr<Graph> graph, Foreign* cell)
      : generator_(generator), graph_(std::move(graph)), cell_(cell), code_(cell->as<NativeCode>()) {}

  Foreign* code() const override { return cell_; }

  void compile() override {
    // Only now, so that a program that compiles nothing never starts LLVM.
    if (!generator_) generator_ = make_generator(code_.environment);
    MachineGraph lowered(code_, *graph_, *this);
    code_.image = generator_->generate(lowered, listings);
  }

  void finish() override {
    generator_->install(code_.image, listings);
    if (!code_.image.linked) return code_.invalidate();
    code_address = code_.image.linked->address;
    code_size = code_.image.linked->size;
  }

 private:
  std::unique_ptr<CodeGenerator>& generator_;
  const std::shared_ptr<Graph> graph_;
  Foreign* const cell_;
  NativeCode& code_;
};

class NativeBackend final : public Backend {
 public:
  explicit NativeBackend(const CodeEnvironment& environment)
      : environment_(std::make_shared<NativeEnvironment>(environment)) {}

  std::unique_ptr<CodeJob> prepare(std::shared_ptr<Graph> graph, Linkage& linkage) override {
    Foreign* cell = CompiledCode::link(std::make_unique<NativeCode>(environment_, *graph), *graph, linkage);
    return std::make_unique<NativeJob>(generator_, std::move(graph), cell);
  }

  void visit_activations(const void* return_address, const void* frame_pointer,
                         FunctionRef<void(const OptimizedActivation&)> visit) override {
    if (const NativeCode* code = environment_->find(return_address)) code->visit_frame(frame_pointer, visit);
  }

 private:
  const std::shared_ptr<NativeEnvironment> environment_;
  std::unique_ptr<CodeGenerator> generator_;
};

}  // namespace

std::unique_ptr<Backend> make_native_backend(const CodeEnvironment& environment) {
  return std::make_unique<NativeBackend>(environment);
}

}  // namespace seafan
