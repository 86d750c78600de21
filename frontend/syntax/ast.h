// The syntax tree. Nodes live in their program's arena; scope analysis fills in the scopes and bindings.
// A pattern is an array or object literal in the place of a target, and a default value is an Assignment inside it.
#pragma once

#include <span>

#include "frontend/syntax/errors.h"
#include "frontend/syntax/function_kind.h"
#include "frontend/syntax/names.h"

namespace seafan::inline syntax {
class Scope;
struct SkimmedBody;
struct Variable;
}  // namespace seafan::inline syntax

namespace seafan::ast {

// clang-format off
enum class Kind : uint8_t {
  // Expressions
  Oddball, Number, String, BigInt, RegExp, Template, TemplateObject, Identifier, PrivateName, This, NewTarget, Super,
  ImportMeta, ImportCall, Array, Object, Function, Class, Spread, Member, Call, New, NativeCall, OptionalChain, Unary,
  Update, Binary, Logical, Conditional, Assignment, Sequence, Yield, Await,
  // Statements
  Empty, ExpressionStatement, Declaration, FunctionDeclaration, Block, If, Loop, ForEach, Switch, Labelled, Jump,
  Return, Throw, Try, With, ClassElementStatement,
};
// clang-format on

struct Node : SourceRange {
  SourceOffset position;  // where a stack trace points
  Kind kind;
  bool is_parenthesized = false;

  template <class T>
  bool is() const {
    return kind == T::kKind;
  }
  template <class T>
  T& as() {
    return static_cast<T&>(*this);
  }
  template <class T>
  const T& as() const {
    return static_cast<const T&>(*this);
  }
  template <class T>
  T* try_as() {
    return is<T>() ? &as<T>() : nullptr;
  }
  template <class T>
  const T* try_as() const {
    return is<T>() ? &as<T>() : nullptr;
  }
};

template <Kind kind_of_node>
struct NodeOf : Node {
  static constexpr Kind kKind = kind_of_node;
};

using Nodes = std::span<Node*>;

// What a use of a name refers to.
struct Binding {
  Variable* variable = nullptr;  // null for a global
  bool needs_hole_check = false;
  bool is_dynamic = false;  // a `with` object or an eval's variables come first
};

struct Oddball : NodeOf<Kind::Oddball> {
  Token value;  // Null, True or False
};

struct Number : NodeOf<Kind::Number> {
  double value;
};

struct String : NodeOf<Kind::String> {
  const Name* value;
};

struct BigInt : NodeOf<Kind::BigInt> {
  const Name* digits;
};

struct RegExp : NodeOf<Kind::RegExp> {
  const Name* pattern;
  const Name* flags;
};

struct Template : NodeOf<Kind::Template> {
  std::span<const Name*> strings;
  Nodes substitutions;
};

// The first argument of the Call that a tagged template becomes.
struct TemplateObject : NodeOf<Kind::TemplateObject> {
  std::span<const Name*> cooked;  // null where an escape is malformed
  std::span<const Name*> raw;
};

struct Identifier : NodeOf<Kind::Identifier> {
  const Name* name;
  Binding binding;
};

struct PrivateName : NodeOf<Kind::PrivateName> {
  const Name* name;
  Variable* variable;
};

struct This : NodeOf<Kind::This> {
  Binding binding;
};

struct NewTarget : NodeOf<Kind::NewTarget> {};

// The object of a Member or the callee of a Call.
struct Super : NodeOf<Kind::Super> {
  Binding receiver;
};

struct ImportMeta : NodeOf<Kind::ImportMeta> {};

struct ImportCall : NodeOf<Kind::ImportCall> {
  Node* specifier;
  Node* options;  // may be null
};

struct Array : NodeOf<Kind::Array> {
  Nodes elements;  // null for a hole
  bool has_trailing_comma;
};

// A part of an object literal or a class.
struct Property {
  enum class Role : uint8_t { Value, Method, Getter, Setter, Spread, Prototype, Field, StaticBlock };

  Role role = Role::Value;
  bool is_computed = false;
  bool is_static = false;
  Node* key = nullptr;  // a String or PrivateName, unless it is computed
  Node* value = nullptr;
  Variable* computed_key = nullptr;  // where a field's key waits for the initializer
};

struct Object : NodeOf<Kind::Object> {
  std::span<Property> properties;
  bool has_trailing_comma;
  Scope* scope;  // if it has methods, for their home object
  Variable* home;
};

struct Class;

// Also a whole script, module or eval.
struct Function : NodeOf<Kind::Function> {
  FunctionKind function_kind = FunctionKind::Normal;
  bool is_strict = false;
  bool has_simple_parameters = true;
  bool is_method = false;          // or an accessor or a constructor
  bool is_called_at_once = false;  // probably, since it follows a `(` or a `!`
  bool is_default_constructor = false;
  bool has_top_level_await = false;
  bool has_direct_eval = false;
  bool maps_arguments = false;
  SourceOffset parameters_begin = 0;
  uint32_t expected_property_count = 0;
  const Name* name = nullptr;
  const Name* own_binding = nullptr;  // of a named function expression
  const Node* assigned_to = nullptr;  // for the debug name
  const Node* member_of = nullptr;    // the Class or Object that it is a method of, for stack traces
  Nodes parameters;                   // targets, Assignments, and last perhaps a Spread
  Nodes body;
  std::span<SourceOffset> suspensions;   // where it yields or awaits, in order
  const SkimmedBody* skimmed = nullptr;  // stands for those two until it is called; its scope is a stand-in too

  Class* constructor_of = nullptr;
  Scope* name_scope = nullptr;  // around `scope`, for own_binding
  Scope* scope = nullptr;
  Scope* body_scope = nullptr;  // inside `scope`, unless the parameters are simple
  // Those that it lacks are null, and those that nothing uses have no location.
  Variable* receiver = nullptr;
  Variable* new_target = nullptr;
  Variable* closure = nullptr;
  Variable* arguments = nullptr;
  Variable* home = nullptr;

  bool is_arrow() const { return function_kind == FunctionKind::Arrow || function_kind == FunctionKind::AsyncArrow; }
  bool is_generator() const {
    return function_kind == FunctionKind::Generator || function_kind == FunctionKind::AsyncGenerator;
  }
  bool is_async() const {
    return function_kind == FunctionKind::Async || function_kind == FunctionKind::AsyncArrow ||
           function_kind == FunctionKind::AsyncGenerator || has_top_level_await;
  }
  bool is_resumable() const { return is_generator() || is_async(); }
  bool is_top_level() const { return function_kind <= FunctionKind::Module; }
};

struct Class : NodeOf<Kind::Class> {
  // What instances have, and again what the class itself has.
  struct Side {
    Function* initializer = nullptr;
    Variable* home = nullptr;
    Variable* brand = nullptr;  // if it has private methods
  };

  const Name* own_binding = nullptr;
  Node* heritage = nullptr;
  Function* constructor = nullptr;
  std::span<Property> elements;
  SourceOffset body_begin = 0;
  Side instance_side;
  Side static_side;
  Scope* scope = nullptr;
  Variable* instance_initializer = nullptr;

  Side& side_of(const Property& element) { return element.is_static ? static_side : instance_side; }
};

struct Spread : NodeOf<Kind::Spread> {
  Node* operand;
};

struct Member : NodeOf<Kind::Member> {
  Node* object;
  Node* key;  // a String after a dot
  bool is_computed;
  bool is_optional;
};

struct Call : NodeOf<Kind::Call> {
  Node* callee;
  Nodes arguments;
  bool is_optional;
  bool may_be_direct_eval;
};

struct New : NodeOf<Kind::New> {
  Node* callee;
  Nodes arguments;
};

struct NativeCall : NodeOf<Kind::NativeCall> {
  const Name* name;
  Nodes arguments;
};

// As far as a `?.` inside it skips.
struct OptionalChain : NodeOf<Kind::OptionalChain> {
  Node* chain;
};

struct Unary : NodeOf<Kind::Unary> {
  Token op;
  Node* operand;
};

struct Update : NodeOf<Kind::Update> {
  Token op;
  bool is_prefix;
  Node* target;
};

// Generated code has chains of 100,000 terms, so nothing may recurse on `left`.
struct Binary : NodeOf<Kind::Binary> {
  Token op;
  Node* left;
  Node* right;
};

struct Logical : NodeOf<Kind::Logical> {
  Token op;
  Nodes operands;
};

// Chains of it and of If are as long, through `otherwise`.
struct Conditional : NodeOf<Kind::Conditional> {
  Node* condition;
  Node* then;
  Node* otherwise;
};

struct Assignment : NodeOf<Kind::Assignment> {
  Token op;  // Assign, or the operator that it applies
  Node* target;
  Node* value;
};

struct Sequence : NodeOf<Kind::Sequence> {
  Nodes expressions;
};

struct Yield : NodeOf<Kind::Yield> {
  Node* operand;  // may be null
  bool delegates;
};

struct Await : NodeOf<Kind::Await> {
  Node* operand;
};

struct Empty : NodeOf<Kind::Empty> {};

struct ExpressionStatement : NodeOf<Kind::ExpressionStatement> {
  Node* expression;
};

struct Declarator {
  Node* target;
  Node* value;  // may be null
};

// A class declaration is a Let of the class.
struct Declaration : NodeOf<Kind::Declaration> {
  Token keyword;  // Var, Let, Const, Using, or Await for `await using`
  std::span<Declarator> declarators;

  bool is_using() const { return keyword == Token::Using || keyword == Token::Await; }
};

struct FunctionDeclaration : NodeOf<Kind::FunctionDeclaration> {
  Identifier* target;
  Function* function;
  bool also_assigns_var;  // Annex B's meaning of a function in a block
};

struct Block : NodeOf<Kind::Block> {
  Nodes statements;
  Scope* scope;  // null if it declares nothing
};

struct If : NodeOf<Kind::If> {
  Node* condition;
  Node* then;
  Node* otherwise;  // may be null
};

// for, while and do-while. All but the body may be null.
struct Loop : NodeOf<Kind::Loop> {
  Node* initializer;
  Node* condition;
  Node* update;
  Node* body;
  bool tests_last;
  Scope* scope;
};

struct ForEach : NodeOf<Kind::ForEach> {
  enum class Mode : uint8_t { In, Of, AwaitOf };

  Mode mode;
  Node* left;  // a Declaration of one target, or a target
  Node* subject;
  Node* body;
  Scope* subject_scope;  // where the declared names are never initialized
  Scope* scope;
};

struct SwitchCase {
  Node* label;  // null for default
  Nodes statements;
};

struct Switch : NodeOf<Kind::Switch> {
  Node* subject;
  std::span<SwitchCase> cases;
  Scope* scope;
};

struct Labelled : NodeOf<Kind::Labelled> {
  Node* body;
};

// break or continue.
struct Jump : NodeOf<Kind::Jump> {
  bool is_continue;
  SourceOffset target;  // where the statement that it leaves or continues begins
};

struct Return : NodeOf<Kind::Return> {
  Node* value;  // may be null
};

struct Throw : NodeOf<Kind::Throw> {
  Node* value;
};

// The last four may be null.
struct Try : NodeOf<Kind::Try> {
  Block* body;
  Node* parameter;
  Block* handler;
  Block* finalizer;
  Scope* parameter_scope;
};

struct With : NodeOf<Kind::With> {
  Node* object;
  Node* body;
  Scope* scope;
};

// A field or static block, in the body of a class's initializer.
struct ClassElementStatement : NodeOf<Kind::ClassElementStatement> {
  Property* element;
};

inline bool is_pattern(const Node* node) { return node->is<Array>() || node->is<Object>(); }

// Whether its form alone shows that its value is no object.
inline bool gives_primitive(const Node* node) {
  if (const auto* assignment = node->try_as<Assignment>()) {
    return assignment->op != Token::Assign && !is_logical(assignment->op);
  }
  return node->kind <= Kind::BigInt || node->is<Template>() || node->is<Unary>() || node->is<Update>() ||
         node->is<Binary>();
}

// The function that takes its name from where this expression is stored, if any.
inline Function* anonymous_function(Node* node) {
  if (auto* type = node->try_as<Class>()) return type->own_binding ? nullptr : type->constructor;
  auto* function = node->try_as<Function>();
  return function && !function->own_binding ? function : nullptr;
}

// Calls `visit` on each Identifier or other plain target of a pattern, parameter or target.
template <class Visit>
void for_each_target(Node* node, const Visit& visit) {
  if (auto* array = node->try_as<Array>()) {
    for (Node* element : array->elements) {
      if (element) for_each_target(element, visit);
    }
  } else if (auto* object = node->try_as<Object>()) {
    for (const Property& property : object->properties) for_each_target(property.value, visit);
  } else if (auto* assignment = node->try_as<Assignment>()) {
    for_each_target(assignment->target, visit);
  } else if (auto* spread = node->try_as<Spread>()) {
    for_each_target(spread->operand, visit);
  } else {
    visit(node);
  }
}

}  // namespace seafan::ast
