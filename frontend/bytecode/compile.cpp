// Runs the parser and scope analysis, and makes function templates that generate their bytecode on demand.
#include "frontend/bytecode/compile.h"

#include <algorithm>

#include "frontend/bytecode/generator.h"
#include "frontend/bytecode/natives.h"
#include "frontend/syntax/ast_printer.h"
#include "frontend/syntax/parser.h"
#include "frontend/syntax/scope_analysis.h"
#include "support/activity.h"
#include "support/unicode.h"

namespace seafan {
namespace {

class LazyFunction final : public FunctionTemplate {
 public:
  LazyFunction(std::shared_ptr<Program> program, ast::Function& function)
      : program_(std::move(program)), function_(function) {}

  const BytecodeArray* bytecode(uintptr_t stack_limit) override {
    const ActivityScope scope(Activity::Parser);
    try {
      if (function_.skimmed) parse_body(stack_limit);
      if (!bytecode_) bytecode_ = BytecodeGenerator(program_, function_, stack_limit).generate();
      return &*bytecode_;
    } catch (const ParseError&) {
      return nullptr;
    }
  }
  const Program& program() const { return *program_; }
  const ast::Function& syntax() const { return function_; }

 private:
  // Only the stack can make this fail, and then a later call starts afresh.
  void parse_body(uintptr_t stack_limit) {
    ParseOptions options = program_->options;
    options.stack_limit = stack_limit;
    options.validate_regexp = nullptr;
    const bool is_module = program_->root->function_kind == FunctionKind::Module;
    const ast::Function skimmed = function_;
    const Arena::Mark before = program_->arena.mark();
    try {
      Parser(*program_, options, is_module, function_.skimmed->begin).parse_skimmed_body(function_);
      ScopeAnalysis(*program_, stack_limit).run_on_called(function_);
    } catch (const ParseError&) {
      function_ = skimmed;
      program_->arena.release(before);
      throw;
    }
  }

  std::shared_ptr<Program> program_;
  ast::Function& function_;
  std::optional<BytecodeArray> bytecode_;
};

// `A.prototype.b` is "A.b" and `this.b` is "b", as in V8.
std::string inferred_name(const ast::Node* target) {
  std::string name;
  const auto prepend = [&name](const Name* part) {
    if (part->text != u"prototype") name = to_utf8(part->text) + (name.empty() ? "" : ".") + name;
  };
  for (; target->is<ast::Member>(); target = target->as<ast::Member>().object) {
    const auto* key = target->as<ast::Member>().key->try_as<ast::String>();
    if (!key) return name;
    prepend(key->value);
  }
  if (const auto* root = target->try_as<ast::Identifier>()) prepend(root->name);
  return name;
}

CompileResult compile(std::shared_ptr<Program> program, ParseOptions options, bool is_module,
                      FunctionRef<ast::Function*(Parser&)> parse, Scope* caller = nullptr) {
  const ActivityScope scope(Activity::Parser);
  options.validate_native = validate_native;
  program->options = options;
  try {
    Parser parser(*program, options, is_module);
    program->root = parse(parser);
    ScopeAnalysis(*program, options.stack_limit).run(caller);
    program->arena.trim();
  } catch (ParseError& error) {
    if (options.is_typescript && !error.code && !error.is_stack_overflow) error.code = "ERR_INVALID_TYPESCRIPT_SYNTAX";
    return {nullptr, std::move(error)};
  }
  return {make_function_template(program, *program->root), {}, program->root->has_top_level_await};
}

}  // namespace

std::shared_ptr<FunctionTemplate> make_function_template(std::shared_ptr<Program> program, ast::Function& function) {
  auto result = std::make_shared<LazyFunction>(program, function);
  const FunctionKind kind = function.function_kind;
  if (function.name) {
    result->name = kind == FunctionKind::Getter ? u"get " : kind == FunctionKind::Setter ? u"set " : u"";
    result->name += function.name->text;
  }
  result->debug_name = function.assigned_to ? inferred_name(function.assigned_to) : to_utf8(result->name);
  if (function.member_of) {
    const auto* type = function.member_of->try_as<ast::Class>();
    result->type_name = type && type->constructor->name ? to_utf8(type->constructor->name->text) : "Object";
  }
  result->source = program->source;
  const SourceRange text = function.constructor_of ? SourceRange(*function.constructor_of) : function;
  result->begin = text.begin;
  result->parameters_begin = function.parameters_begin;
  result->end = text.end;
  const auto is_optional = [](const ast::Node* node) { return node->is<ast::Assignment>() || node->is<ast::Spread>(); };
  const ast::Nodes parameters = function.parameters;
  result->length = std::find_if(parameters.begin(), parameters.end(), is_optional) - parameters.begin();
  result->expected_property_count = function.expected_property_count;
  result->kind = kind;
  result->is_strict = function.is_strict;
  result->is_builtin = program->options.is_builtin;
  return result;
}

CompileResult compile_script(std::shared_ptr<const Source> source, const ParseOptions& options) {
  return compile(std::make_shared<Program>(std::move(source)), options, /*is_module=*/false,
                 [](Parser& parser) { return parser.parse_top_level(FunctionKind::Script, /*is_strict=*/false); });
}

CompileResult compile_eval(std::shared_ptr<const Source> source, const ParseOptions& options,
                           std::shared_ptr<const EvalScope> scope) {
  auto program = std::make_shared<Program>(std::move(source));
  if (scope) program->caller = scope->program;
  const auto parse = [&](Parser& parser) {
    return parser.parse_top_level(FunctionKind::Eval, scope && scope->is_strict);
  };
  return compile(std::move(program), options, /*is_module=*/false, parse, scope ? scope->scope : nullptr);
}

CompileResult compile_function_body(std::shared_ptr<const Source> source, const ParseOptions& options,
                                    std::span<const std::u16string_view> parameters) {
  return compile(std::make_shared<Program>(std::move(source)), options, /*is_module=*/false,
                 [&](Parser& parser) { return parser.parse_as_function_body(parameters); });
}

CompileResult compile_dynamic_function(std::shared_ptr<const Source> source, const ParseOptions& options,
                                       SourceOffset parameters_end) {
  return compile(std::make_shared<Program>(std::move(source)), options, /*is_module=*/false,
                 [&](Parser& parser) { return parser.parse_dynamic_function(parameters_end); });
}

CompileResult compile_module(std::shared_ptr<Program> program, const ParseOptions& options) {
  return compile(std::move(program), options, /*is_module=*/true,
                 [](Parser& parser) { return parser.parse_top_level(FunctionKind::Module, /*is_strict=*/true); });
}

std::u16string source_text_of(const FunctionTemplate& code) {
  std::span<const Erasure> erasures;
  if (const auto* function = dynamic_cast<const LazyFunction*>(&code)) erasures = function->program().erasures;
  return erased_text(code.source->text(), {code.begin, code.end}, erasures);
}

std::string print_syntax_tree(const FunctionTemplate& code) {
  const auto* function = dynamic_cast<const LazyFunction*>(&code);
  return function ? print_ast(function->syntax(), *code.source) : "";
}

std::vector<std::vector<std::u16string_view>> captured_variable_names(const FunctionTemplate& code) {
  std::vector<std::vector<std::u16string_view>> contexts;
  const auto* function = dynamic_cast<const LazyFunction*>(&code);
  for (const Scope* scope = function ? function->syntax().scope : nullptr; scope; scope = scope->outer) {
    if (scope->function == &function->syntax() || !scope->has_context()) continue;
    auto& names = contexts.emplace_back(scope->slot_count);
    for (const Variable* variable : scope->variables) {
      if (variable->location == Location::Context && variable->name) names[variable->index] = variable->name->text;
    }
  }
  return contexts;
}

}  // namespace seafan
