// Scripts, direct and indirect eval, and the Function constructors.
#include "runtime/language/scripts.h"

#include "frontend/bytecode/bytecode_array.h"
#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/language/eval_cache.h"
#include "runtime/regexp/validate.h"
#include "support/flags.h"

namespace seafan {
namespace {

// The private symbol under which a syntax error keeps its place.
struct PlaceKey final : RuntimeState, Root {
  explicit PlaceKey(Runtime& rt) : Root(rt.heap) { symbol = Symbol::make(rt, nullptr, Symbol::kPrivateFlag); }
  void trace(Tracer& tracer) override { tracer.visit_cell(symbol); }

  Symbol* symbol = nullptr;
};

Maybe<JSFunction*> prepare_eval(Runtime& rt, String* text, std::shared_ptr<const EvalScope> scope, Context* context) {
  return instantiate_text(rt, text->to_utf16(), {scope}, context, [&](std::shared_ptr<const Source> source) {
    return compile_eval(std::move(source), parse_options(rt), scope);
  });
}

Value indirect_eval(Runtime& rt, const NativeCall& arguments) {
  if (!arguments[0].is_string()) return arguments[0];
  return call(rt, JS_TRY(prepare_eval(rt, arguments[0].as<String>(), nullptr, nullptr)), rt.global_object);
}

struct DynamicFunctionForm {
  std::u16string_view keywords;
  Builtin type;
};

DynamicFunctionForm form_of(FunctionKind kind) {
  switch (kind) {
    case FunctionKind::Generator: return {u"function*", Builtin::GeneratorFunction};
    case FunctionKind::Async: return {u"async function", Builtin::AsyncFunction};
    case FunctionKind::AsyncGenerator: return {u"async function*", Builtin::AsyncGeneratorFunction};
    default: return {u"function", Builtin::Function};
  }
}

template <FunctionKind kind>
void install_function_constructor(Runtime& rt, const char* name, Builtin instances = Builtin::Count) {
  const auto native = [](Runtime& rt, const NativeCall& call) { return create_dynamic_function(rt, call, kind); };
  const Builtin type = form_of(kind).type;
  Installer::for_hidden_constructor(rt, type, 1, native);
  Installer prototype = Installer::for_prototype(rt, type);
  if (instances != Builtin::Count) {
    prototype.value("prototype", rt.prototype(instances), kConfigurable);
    Installer::for_prototype(rt, instances).value("constructor", rt.prototype(type), kConfigurable);
  }
  prototype.value("constructor", rt.constructor(type), kConfigurable).to_string_tag(name);
}

}  // namespace

ParseOptions parse_options(Runtime& rt) {
  return {.allow_natives_syntax = rt.flags.allow_natives_syntax,
          .stack_limit = rt.stack_limit,
          .validate_regexp = validate_regexp};
}

Thrown throw_parse_error(Runtime& rt, const ParseError& error, const Source& source) {
  JSObject* object =
      make_error(rt, error.is_stack_overflow ? Builtin::RangeError : Builtin::SyntaxError, error.message);
  if (error.code) object->put(rt, rt.name<"code">(), String::from_latin1(rt, error.code));
  String* place = String::from_utf8(rt, source.excerpt(error.begin, error.end));
  object->put(rt, rt.state<PlaceKey>().symbol, place, kReadOnly);
  return throw_value(rt, object);
}

std::string syntax_error_place(Runtime& rt, Value error) {
  if (!error.has_kind(CellKind::Error)) return "";
  const Value place = error.as<JSObject>()->peek(rt, rt.state<PlaceKey>().symbol);
  return place.is_string() ? place.as<String>()->to_utf8() : "";
}

Maybe<JSFunction*> instantiate(Runtime& rt, CompileResult compiled, const Source& source, Context* context) {
  if (!compiled.function) return throw_parse_error(rt, compiled.error, source);
  FunctionInfo* info = FunctionInfo::make(rt, std::move(compiled.function));
  return JSFunction::make(rt, info, context ? context : rt.global_context);
}

Value run_script(Runtime& rt, std::shared_ptr<const Source> source) {
  return call(rt, JS_TRY(instantiate(rt, compile_script(source, parse_options(rt)), *source)), rt.global_object);
}

Value create_dynamic_function(Runtime& rt, const NativeCall& call, FunctionKind kind) {
  const auto [keywords, type] = form_of(kind);
  const size_t count = call.arguments.size();
  std::u16string text = std::u16string(keywords) + u" anonymous(";
  for (size_t i = 0; i + 1 < count; ++i) text += (i ? u"," : u"") + JS_TRY(to_string(rt, call[i]))->to_utf16();
  text += u"\n)";
  const SourceOffset parameters_end = text.size() - 1;
  text += u" {\n";
  if (count > 0) text += JS_TRY(to_string(rt, call[count - 1]))->to_utf16();
  text += u"\n}";

  const auto compile = [&](std::shared_ptr<const Source> source) {
    return compile_dynamic_function(std::move(source), parse_options(rt), parameters_end);
  };
  JSFunction* function = JS_TRY(instantiate_text(rt, std::move(text), {nullptr, parameters_end}, nullptr, compile));
  JSObject* prototype = JS_TRY(prototype_from_constructor(rt, call.new_target, type));
  JS_TRY(function->set_prototype_of(rt, prototype, OnRefusal::Throw));
  return function;
}

// (callee, array of arguments, calling closure, its context, constant index of the EvalScope): what to call.
Value intrinsic_ResolveDirectEval(Runtime& rt, Arguments arguments) {
  const Value callee = arguments[0];
  if (!callee.is_callable() || callee.as<JSFunction>()->info->native != indirect_eval) return callee;
  auto* list = arguments[1].as<JSArray>();
  if (list->length() == 0 || !list->element(rt, 0).is_string()) return callee;
  const PoolConstant& scope = arguments[2].as<JSFunction>()->info->bytecode->constants[arguments[4].as_smi()];
  return JS_TRY(prepare_eval(rt, list->element(rt, 0).as<String>(), std::get<std::shared_ptr<const EvalScope>>(scope),
                             arguments[3].as<Context>()));
}

void install_plain_function_constructor(Runtime& rt) {
  Installer::for_constructor(rt, Builtin::Function, 1, [](Runtime& rt, const NativeCall& call) {
    return create_dynamic_function(rt, call, FunctionKind::Normal);
  });
}

void install_eval(Runtime& rt) {
  Installer::for_globals(rt).methods({{"eval", 1, indirect_eval}});
  install_function_constructor<FunctionKind::Generator>(rt, "GeneratorFunction", Builtin::Generator);
  install_function_constructor<FunctionKind::Async>(rt, "AsyncFunction");
  install_function_constructor<FunctionKind::AsyncGenerator>(rt, "AsyncGeneratorFunction", Builtin::AsyncGenerator);
}

}  // namespace seafan
