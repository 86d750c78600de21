// Lists each node's children under their roles, and prints them without recursion.
#include "frontend/syntax/ast_printer.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "frontend/syntax/scope.h"
#include "support/numbers.h"
#include "support/unicode.h"

namespace seafan::inline syntax {
namespace {

using namespace ast;

struct Child {
  std::string_view role;
  const Node* node;  // null if it is absent
};

// What a node's line says, and what goes below it.
struct Outline {
  std::string text;
  std::vector<Child> children;

  Outline& add(std::string_view role, const Node* node) {
    children.push_back({role, node});
    return *this;
  }
  Outline& add(std::string_view role, Nodes nodes) {
    for (const Node* node : nodes) add(role, node);
    return *this;
  }
};

std::string text_of(Token token) { return to_utf8(info(token).text); }
std::string text_of(const Name* name) { return name ? to_utf8(name->text) : ""; }

std::string quoted(const Name* name) {
  std::string text = "\"";
  for (const char character : text_of(name)) {
    const bool is_control = static_cast<unsigned char>(character) < ' ';
    if (character == '"' || character == '\\') text += '\\';
    text += is_control ? fmt::format("\\x{:02x}", static_cast<int>(character)) : std::string(1, character);
  }
  return text + '"';
}

std::string place_of(const Binding& binding) {
  const Variable* variable = binding.variable;
  std::string place = "global";
  if (variable && variable->location == Location::Register) place = "register";
  if (variable && variable->location == Location::Context) place = fmt::format("context[{}]", variable->index);
  return place + (binding.needs_hole_check ? ", hole check" : "") + (binding.is_dynamic ? ", dynamic" : "");
}

std::string heading_of(const Function& function) {
  return fmt::format("Function{}{}{}", function.is_async() ? " async" : "", function.is_generator() ? " generator" : "",
                     function.name ? " " + text_of(function.name) : "");
}

Outline& add_properties(Outline& outline, std::span<const Property> properties) {
  constexpr std::string_view kRoles[] = {"value",  "method",    "getter", "setter",
                                         "spread", "prototype", "field",  "block"};
  for (const Property& property : properties) {
    outline.add(property.is_static ? "static key" : "key", property.key);
    outline.add(kRoles[static_cast<size_t>(property.role)], property.value);
  }
  return outline;
}

Outline outline_of(const Declaration& declaration) {
  Outline outline{"Declaration " + text_of(declaration.keyword) +
                  (declaration.keyword == Token::Await ? " using" : "")};
  for (const auto& [target, value] : declaration.declarators) outline.add("target", target).add("value", value);
  return outline;
}

Outline outline_of(const Switch& statement) {
  Outline outline{"Switch", {{"subject", statement.subject}}};
  for (const auto& [label, statements] : statement.cases) {
    outline.add("case", label).add(label ? "then" : "default", statements);
  }
  return outline;
}

Outline outline_of(const Template& literal) {
  Outline outline{"Template"};
  for (const Name* part : literal.strings) outline.text += " " + quoted(part);
  return outline.add("", literal.substitutions);
}

Outline outline_of(const Node& node) {
  switch (node.kind) {
    case Kind::Oddball: return {"Literal " + text_of(node.as<Oddball>().value)};
    case Kind::Number: return {"Literal " + number_to_string(node.as<Number>().value)};
    case Kind::String: return {"Literal " + quoted(node.as<ast::String>().value)};
    case Kind::BigInt: return {"Literal " + text_of(node.as<ast::BigInt>().digits) + "n"};
    case Kind::RegExp:
      return {"RegExp /" + text_of(node.as<RegExp>().pattern) + "/" + text_of(node.as<RegExp>().flags)};
    case Kind::Template: return outline_of(node.as<Template>());
    case Kind::TemplateObject: return {"TemplateObject"};
    case Kind::Identifier: {
      const auto& identifier = node.as<Identifier>();
      return {fmt::format("Identifier {} ({})", text_of(identifier.name), place_of(identifier.binding))};
    }
    case Kind::PrivateName: return {"PrivateName " + text_of(node.as<PrivateName>().name)};
    case Kind::This: return {"This"};
    case Kind::NewTarget: return {"NewTarget"};
    case Kind::Super: return {"Super"};
    case Kind::ImportMeta: return {"ImportMeta"};
    case Kind::ImportCall:
      return {"ImportCall",
              {{"specifier", node.as<ImportCall>().specifier}, {"options", node.as<ImportCall>().options}}};
    case Kind::Array: return Outline{"Array"}.add("", node.as<Array>().elements);
    case Kind::Object: {
      Outline outline{"Object"};
      return add_properties(outline, node.as<Object>().properties);
    }
    case Kind::Function: return {heading_of(node.as<Function>())};
    case Kind::Class: {
      const auto& type = node.as<Class>();
      Outline outline{type.own_binding ? "Class " + text_of(type.own_binding) : "Class"};
      return add_properties(outline.add("extends", type.heritage).add("constructor", type.constructor), type.elements);
    }
    case Kind::Spread: return {"Spread", {{"", node.as<Spread>().operand}}};
    case Kind::Member: {
      const auto& member = node.as<Member>();
      return {member.is_optional ? "Member ?." : "Member", {{"object", member.object}, {"key", member.key}}};
    }
    case Kind::Call: {
      const auto& call = node.as<Call>();
      return Outline{call.is_optional ? "Call ?." : "Call"}.add("callee", call.callee).add("argument", call.arguments);
    }
    case Kind::New:
      return Outline{"New"}.add("callee", node.as<New>().callee).add("argument", node.as<New>().arguments);
    case Kind::NativeCall:
      return Outline{"NativeCall %" + text_of(node.as<ast::NativeCall>().name)}.add(
          "argument", node.as<ast::NativeCall>().arguments);
    case Kind::OptionalChain: return {"OptionalChain", {{"", node.as<OptionalChain>().chain}}};
    case Kind::Unary: return {"Unary " + text_of(node.as<Unary>().op), {{"", node.as<Unary>().operand}}};
    case Kind::Update: {
      const auto& update = node.as<Update>();
      return {"Update " + text_of(update.op) + (update.is_prefix ? " prefix" : " postfix"), {{"", update.target}}};
    }
    case Kind::Binary: {
      const auto& binary = node.as<Binary>();
      return {"Binary " + text_of(binary.op), {{"", binary.left}, {"", binary.right}}};
    }
    case Kind::Logical:
      return Outline{"Logical " + text_of(node.as<Logical>().op)}.add("", node.as<Logical>().operands);
    case Kind::Conditional: {
      const auto& choice = node.as<Conditional>();
      return {"Conditional", {{"condition", choice.condition}, {"then", choice.then}, {"else", choice.otherwise}}};
    }
    case Kind::Assignment: {
      const auto& assignment = node.as<Assignment>();
      return {"Assignment " + text_of(assignment.op) + (assignment.op == Token::Assign ? "" : "="),
              {{"target", assignment.target}, {"value", assignment.value}}};
    }
    case Kind::Sequence: return Outline{"Sequence"}.add("", node.as<Sequence>().expressions);
    case Kind::Yield: return {node.as<Yield>().delegates ? "Yield *" : "Yield", {{"", node.as<Yield>().operand}}};
    case Kind::Await: return {"Await", {{"", node.as<Await>().operand}}};
    case Kind::Empty: return {"Empty"};
    case Kind::ExpressionStatement: return {"ExpressionStatement", {{"", node.as<ExpressionStatement>().expression}}};
    case Kind::Declaration: return outline_of(node.as<Declaration>());
    case Kind::FunctionDeclaration: return {"FunctionDeclaration", {{"", node.as<FunctionDeclaration>().target}}};
    case Kind::Block: return Outline{"Block"}.add("", node.as<Block>().statements);
    case Kind::If: {
      const auto& choice = node.as<If>();
      return {"If", {{"condition", choice.condition}, {"then", choice.then}, {"else", choice.otherwise}}};
    }
    case Kind::Loop: {
      const auto& loop = node.as<Loop>();
      return {loop.tests_last ? "Loop do-while" : "Loop",
              {{"initializer", loop.initializer},
               {"condition", loop.condition},
               {"update", loop.update},
               {"body", loop.body}}};
    }
    case Kind::ForEach: {
      constexpr const char* kNames[] = {"ForEach in", "ForEach of", "ForEach await of"};
      const auto& loop = node.as<ForEach>();
      return {kNames[static_cast<size_t>(loop.mode)],
              {{"target", loop.left}, {"subject", loop.subject}, {"body", loop.body}}};
    }
    case Kind::Switch: return outline_of(node.as<Switch>());
    case Kind::Labelled: return {"Labelled", {{"", node.as<Labelled>().body}}};
    case Kind::Jump: return {node.as<Jump>().is_continue ? "Continue" : "Break"};
    case Kind::Return: return {"Return", {{"", node.as<Return>().value}}};
    case Kind::Throw: return {"Throw", {{"", node.as<Throw>().value}}};
    case Kind::Try: {
      const auto& attempt = node.as<Try>();
      return {"Try",
              {{"body", attempt.body},
               {"parameter", attempt.parameter},
               {"catch", attempt.handler},
               {"finally", attempt.finalizer}}};
    }
    case Kind::With: return {"With", {{"object", node.as<With>().object}, {"body", node.as<With>().body}}};
    case Kind::ClassElementStatement: {
      Outline outline{"ClassElement"};
      return add_properties(outline, {node.as<ClassElementStatement>().element, 1});
    }
  }
  return {};
}

}  // namespace

std::string print_ast(const Function& function, const Source& source) {
  // Chains of operators and of `else if` may be 100,000 deep.
  constexpr size_t kMostIndented = 40;
  std::string text;
  for (std::vector<std::pair<Child, size_t>> pending = {{{"", &function}, 0}}; !pending.empty();) {
    const auto [child, depth] = pending.back();
    pending.pop_back();
    if (!child.node) continue;
    Outline outline = outline_of(*child.node);
    if (depth == 0) outline.add("parameter", function.parameters).add("", function.body);
    const LineColumn place = source.locate(child.node->position);
    for (size_t level = 0; level < std::min(depth, kMostIndented); ++level) text += ". ";
    text += fmt::format("{}{}{} at {}:{}\n", child.role, child.role.empty() ? "" : ": ", outline.text, place.line,
                        place.column);
    for (size_t i = outline.children.size(); i-- > 0;) pending.emplace_back(outline.children[i], depth + 1);
  }
  return text;
}

}  // namespace seafan::inline syntax
