// Builtins written in JavaScript, and the intrinsics that all of them use.
#include "runtime/builtins/self_hosted.h"

#include "frontend/bytecode/compile.h"
#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/objects/dictionary.h"
#include "support/unicode.h"

namespace seafan {
namespace {

class SelfHostedFunction final : public FunctionTemplate {
 public:
  SelfHostedFunction(const char* path, std::string_view function_name, uint32_t parameter_count) : path_(path) {
    name.assign(function_name.begin(), function_name.end());
    debug_name = function_name;
    length = parameter_count;
    kind = FunctionKind::Method;
    is_strict = true;
    is_builtin = true;
  }

  const BytecodeArray* bytecode(uintptr_t stack_limit) override {
    if (!parsed_) parse(stack_limit);
    return parsed_ ? parsed_->bytecode(stack_limit) : nullptr;
  }

 private:
  void parse(uintptr_t stack_limit) {
    std::u16string_view text = embedded_script(path_);
    const size_t start = text.find(u"\nfunction " + name + u"(");
    SEAFAN_CHECK(start != text.npos);
    text.remove_prefix(start + 1);
    text = text.substr(0, text.find(u"\n}") + 2);
    source = std::make_shared<Source>(path_, std::u16string(text));
    const CompileResult result =
        compile_dynamic_function(source, {.is_builtin = true, .stack_limit = stack_limit}, text.find(u')'));
    if (!result.function && !result.error.is_stack_overflow) {
      fail_check((debug_name + ": " + result.error.message).c_str(), path_, 0);
    }
    parsed_ = result.function;
  }

  const char* path_;
  std::shared_ptr<FunctionTemplate> parsed_;
};

const char* file_of_helper(const String* name) {
  const std::u16string start = u"\nfunction " + name->to_utf16() + u"(";
  constexpr const char* kGeneral = "builtins/helpers.js";
  return embedded_script(kGeneral).find(start) != std::u16string_view::npos ? kGeneral : "builtins/iterator/stages.js";
}

// The helper functions that have been asked for, by their interned names.
struct Helpers : RuntimeState, Root {
  explicit Helpers(Runtime& rt) : Root(rt.heap) { made = Dictionary::make(rt, 0); }

  void trace(Tracer& tracer) override { tracer.visit_cell(made); }

  Dictionary* made = nullptr;
};

}  // namespace

JSFunction* make_self_hosted(Runtime& rt, const char* path, const char* name, uint32_t length) {
  FunctionInfo* info = FunctionInfo::make(rt, std::make_shared<SelfHostedFunction>(path, name, length));
  info->wants_feedback_for_each_site = true;
  return JSFunction::make(rt, info, rt.global_context);
}

Value intrinsic_Helper(Runtime& rt, Arguments arguments) {
  String* name = arguments[0].as<String>();
  Dictionary*& made = rt.state<Helpers>().made;
  if (const Dictionary::Entry* known = made->find(PropertyKey::name(name))) return known->value;
  JSFunction* helper = make_self_hosted(rt, file_of_helper(name), name->to_utf8().c_str(), 0);
  made = made->add(rt, PropertyKey::name(name), helper, PropertyKind::Data, kReadOnly);
  return helper;
}

Value intrinsic_ToLength(Runtime& rt, Arguments arguments) {
  if (arguments[0].is_smi() && arguments[0].as_smi() >= 0) return arguments[0];
  return Value::number(rt, JS_TRY(to_length(rt, arguments[0])));
}

Value intrinsic_IsConstructor(Runtime&, Arguments arguments) { return Value::boolean(is_constructor(arguments[0])); }

Value intrinsic_ThrowNotCallable(Runtime& rt, Arguments arguments) { return throw_not_a_function(rt, arguments[0]); }

}  // namespace seafan
