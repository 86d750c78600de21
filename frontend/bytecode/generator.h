// Turns one function's syntax tree into bytecode.
#pragma once

#include <optional>
#include <unordered_map>

#include "frontend/bytecode/assembler.h"
#include "frontend/bytecode/compile_module.h"
#include "support/function_ref.h"

namespace seafan {

enum class Intrinsic : uint16_t;

class BytecodeGenerator {
 public:
  BytecodeGenerator(std::shared_ptr<Program> program, ast::Function& function, uintptr_t stack_limit)
      : program_(std::move(program)), function_(function), stack_limit_(stack_limit) {}

  // Throws a ParseError if the stack runs out.
  BytecodeArray generate();

 private:
  using Node = ast::Node;
  using Label = BytecodeAssembler::Label;
  using Within = BytecodeAssembler::Within;
  using Emit = FunctionRef<void()>;
  using enum Bytecode;

  // Registers are handed out like a stack. This gives back those taken during its life.
  class Temporaries {
   public:
    explicit Temporaries(BytecodeGenerator& generator) : next_(generator.next_register_), saved_(next_) {}
    ~Temporaries() { next_ = saved_; }

   private:
    int32_t& next_;
    int32_t saved_;
  };

  enum class Store : bool { Assign, Initialize };

  // A target whose parts have been evaluated.
  struct Reference {
    enum class Kind : uint8_t { Variable, Dynamic, Named, Keyed, Private, Super };

    Kind kind;
    Node* node;
    Register object;
    Register key;
    RegisterList arguments;  // of the intrinsics for Dynamic and Super; the last is for the value
  };

  struct Callee {
    Register function;
    std::optional<Register> receiver;
  };

  // An array that the built-in iterator would walk is walked by index instead. Otherwise the index is undefined.
  struct Iterator {
    RegisterList state;
    Register next;
    bool is_async;

    Register object() const { return state[0]; }
    Register index() const { return state[1]; }
  };

  // A way to leave statements early. A return has its value in the accumulator.
  struct Exit {
    enum class Kind : uint8_t { Break, Continue, Return };

    Kind kind;
    SourceOffset target = 0;

    bool operator==(const Exit&) const = default;
  };

  struct DeferredExit {
    Exit exit;
    Label label;
  };

  // The place where one exit ends, or else a cleanup that every exit must pass.
  struct Control {
    std::optional<DeferredExit> destination;
    size_t context_depth;
    Register return_value;
    std::vector<DeferredExit> deferred;
  };

  // What leads into a finalizer. If the token is kRethrow, the value is the exception.
  struct Completion {
    static constexpr int32_t kFallThrough = -1;
    static constexpr int32_t kRethrow = 0;

    Register token;
    Register value;
  };

  // What a `using` declaration has bound. The method is undefined until it has, and null if it must only be awaited.
  struct Resource {
    const Node* name;
    bool is_async;
    Register value;
    Register method;
  };

  // A switch on the suspend id: the one at entry, or one at a loop's header.
  struct ResumeSwitch {
    BytecodeAssembler::Table table;
    Label header;
  };

  // generator.cpp: registers, constants, and the start and end of a function
  Register allocate_register() { return allocate_registers(1).first; }
  RegisterList allocate_registers(size_t count);
  Register save_accumulator();
  uint32_t add_constant(PoolConstant constant);
  uint32_t name_constant(const Name* name);
  void load_number(double number);
  void load_string(std::u16string_view text);
  void call_runtime(Intrinsic intrinsic, RegisterList arguments = {});
  void call_runtime(Intrinsic intrinsic, Register argument) { call_runtime(intrinsic, {argument, 1}); }
  // Each of `loads` puts one argument into the accumulator.
  void call_runtime_with(Intrinsic intrinsic, std::initializer_list<Emit> loads);
  void raise(Intrinsic intrinsic, std::u16string_view message);
  BytecodeAssembler& at(const Node& node);
  void open_function_scope();
  void keep_incoming(Variable* variable, Register incoming);
  void create_arguments();
  void create_eval_variables(const Scope& scope);
  void bind_parameters(Register rest);
  void generate_body(Register rest);
  void generate_top_level();
  void generate_default_constructor(Register rest);
  void generate_derived_constructor(Register rest);

  // generate_variables.cpp
  void open_scope(Scope* scope);
  void push_context(const Scope& scope);
  void close_scope(Scope* scope);
  void hoist_functions(const Scope& scope);
  void declare_globals(const Scope& scope);
  void declare_in_caller(Scope& scope);
  void store_in_var_scope(const Name* name, Intrinsic if_global);
  void access_slot(const Variable& variable, Bytecode current, Bytecode outer);
  void load_variable(const Variable* variable);
  void store_variable(const Variable* variable);
  Register variable_operand(const Variable* variable);
  void load_identifier(ast::Identifier& identifier, bool inside_typeof = false);
  void load_static(ast::Identifier& identifier, bool inside_typeof);
  void store_static(ast::Identifier& identifier, Store store);
  void load_receiver(const ast::Binding& binding, const Node& node);
  Reference find_dynamic(ast::Identifier& identifier, std::optional<Register> receiver = std::nullopt);
  void choose_binding(const Reference& reference, Emit in_object, Emit in_scope);

  // generate_expressions.cpp
  void load(Node* node);
  void discard(Node* node);
  void load_into(Node* node, Register destination);
  // A register with the node's value, which stays there while the source up to `until` is evaluated.
  Register operand(Node* node, SourceOffset until);
  std::optional<Register> local_register(Node* node);
  // Jumps if the node's truth is `when`.
  void branch(Node* node, bool when, Label target);
  void branch_on_logical(ast::Logical& logical, bool when, Label target);
  void jump_on_accumulator(const Node* source, bool when, Label target);
  void jump_if_short_circuit(Token op, const Node* source, Label target);
  void load_logical(ast::Logical& logical);
  void generate_choice(Node* node, FunctionRef<void(Node*)> generate_arm);
  void load_template(ast::Template& literal);
  void guard_optional_chain(Emit chain, Emit if_skipped);
  void skip_if_nullish(Register value);

  // generate_operators.cpp
  void load_unary(ast::Unary& unary);
  void load_typeof_operand(Node* operand);
  void load_delete(Node* target);
  void delete_identifier(ast::Identifier& identifier);
  void load_binary(ast::Binary& binary, bool applies_negation = true);
  void apply_binary(ast::Binary& binary, bool is_left_loaded);
  bool apply_special_equality(ast::Binary& binary, bool is_left_loaded);
  void apply_operator(Token op, const Node& site, Node* left, Node* right);
  void branch_on_comparison(ast::Binary& comparison, bool when, Label target);

  // generate_references.cpp
  Reference prepare_reference(Node* target, SourceOffset until, bool is_read_too = false);
  Reference prepare_member(ast::Member& member, SourceOffset until, bool is_read_too);
  Reference prepare_super(ast::Member& member, bool is_read_too);
  void load_reference(const Reference& reference);
  void store_reference(const Reference& reference, Store store);
  void load_member(ast::Member& member, Register object);
  void load_super_member(ast::Member& member);
  void load_private(const ast::Member& member, Register object);
  void store_private(const ast::Member& member, Register object);
  void load_assignment(ast::Assignment& assignment);
  void load_update(ast::Update& update, bool needs_value);

  // generate_patterns.cpp
  void assign_accumulator(Node* target, Store store, const Node* source = nullptr);
  void assign_element(Node* element, Store store, Emit load_value);
  void destructure_object(ast::Object& pattern, Store store, const Node* source);
  bool is_order_unobservable(const ast::Array& pattern, Store store) const;
  void destructure_simple_array(ast::Array& pattern, Store store, const Node* source);
  void destructure_array(ast::Array& pattern, Store store, const Node* source);
  void load_next_or_undefined(const Iterator& iterator, Register done, bool reads_value);

  // generate_calls.cpp
  void load_call(ast::Call& call);
  Callee prepare_callee(Node* callee, SourceOffset until);
  void call_with(const Callee& callee, ast::Nodes arguments, const Node& site, const Node* quoted);
  RegisterList load_arguments(ast::Nodes arguments, std::optional<Register> receiver);
  void call_with_array(const Callee& callee, ast::Call& call);
  void construct(Register constructor, ast::Nodes arguments, const Node& site, const Node* quoted,
                 Emit load_new_target);
  void load_super_call(ast::Call& call);
  void load_import_call(ast::ImportCall& call);
  void load_native_call(ast::NativeCall& call);

  // generate_literals.cpp
  void load_array(ast::Nodes elements);
  void append_element(std::optional<Register> array, Register index, Emit load_value);
  void append_remaining(Register array, Register index, const Iterator& iterator);
  void load_object(ast::Object& object);
  size_t create_object(ast::Object& object);
  void define_property(Register object, const ast::Property& property);
  void define_value(Register object, const ast::Property& property);
  void define_method(Register object, const ast::Property& property, bool is_enumerable);
  void load_key(const ast::Property& property);
  void load_closure(ast::Function& function);
  void load_template_object(const ast::TemplateObject& strings);

  // generate_classes.cpp
  void load_class(ast::Class& type, std::optional<Register> name = std::nullopt);
  void create_private_names(const ast::Class& type);
  void define_class_element(const ast::Property& element, Register home);
  void add_brand(Register object, const Variable* brand);
  void initialize_instance(const ast::Class& type, Register instance);
  void generate_class_element(const ast::Property& element);

  // generate_statements.cpp
  void generate_statement(Node* node);
  void generate_statements(ast::Nodes statements);
  // All those of a block or a function, which may declare resources.
  void generate_statement_list(ast::Nodes statements);
  void generate_declaration(ast::Declaration& declaration);
  void generate_return(ast::Return& statement);
  void generate_with(ast::With& statement);
  void generate_switch(ast::Switch& statement);
  bool dispatch_by_table(const ast::Switch& statement, Register subject, std::span<const Label> bodies);
  void reset_completion();

  // generate_control.cpp
  void with_destination(Exit exit, Emit body);
  Control with_cleanup(Emit body);
  void take_exit(Exit exit);
  void resume_exit(const Control& cleanup, const DeferredExit& deferred);
  void try_catch(Emit body, Emit handler);
  void try_finally(Emit body, FunctionRef<void(const Completion&)> finalizer);
  void generate_try(ast::Try& statement);
  void generate_catch(ast::Try& statement);
  void generate_finalizer(ast::Block& finalizer);

  // generate_disposal.cpp
  void with_disposal(ast::Nodes statements, Emit body);
  void add_resource(const Node* name);
  void dispose_of_all(std::span<const Resource> resources, const Completion& completion);
  void note_disposal_error(const Completion& completion);

  // generate_loops.cpp
  void loop(SourceRange extent, Emit body);
  void generate_loop(ast::Loop& statement);
  void generate_loop_in_scope(ast::Loop& statement);
  void renew_loop_variables(const Scope& scope);
  void load_subject(ast::ForEach& statement);
  void bind_in_scope(Scope* scope, Node* target, Store store);
  void generate_each_body(ast::ForEach& statement);
  void generate_for_in(ast::ForEach& statement);
  void generate_for_of(ast::ForEach& statement);

  // generate_iterators.cpp
  Iterator open_iterator(const Node* source, bool is_async, bool may_walk_by_index = true);
  void step_iterator(const Iterator& iterator, Label exhausted, bool reads_value = true);
  Register check_iterator_result();
  void close_iterator(const Iterator& iterator);
  void close_iterator_quietly(const Iterator& iterator);
  void get_named(Register object, std::u16string_view name);

  // generate_suspensions.cpp
  void dispatch_resumption();
  void generate_async_function(Register rest);
  void suspend();
  void follow_resume_mode(bool may_return);
  void await();
  void load_yield(ast::Yield& yield);
  void load_delegating_yield(ast::Yield& yield);
  void forward_to_delegate(const Iterator& iterator, Register mode, Register input);

  const std::shared_ptr<Program> program_;
  ast::Function& function_;
  const uintptr_t stack_limit_;
  BytecodeAssembler code_;
  BytecodeArray result_;
  std::vector<std::pair<const Name*, uint32_t>> name_constants_;  // by Name::list_index
  std::unordered_map<uint64_t, uint32_t> number_constants_;

  int32_t next_register_ = 0;
  Scope* scope_ = nullptr;
  std::vector<Register> outer_contexts_;  // what each context that this function has pushed replaced
  std::vector<Control> controls_;
  uint32_t try_depth_ = 0;
  std::unordered_map<const Node*, Resource> resources_;  // by name
  Label optional_chain_exit_{};
  std::optional<Register> completion_;  // while statements give their value to a script or eval

  // In a resumable function. They are not among the registers that it saves.
  static constexpr Register kGenerator{0};
  static constexpr Register kResumeState{1};
  static constexpr int32_t kFirstSavedRegister = 2;
  std::vector<ResumeSwitch> resume_switches_;
  int32_t suspend_count_ = 0;
};

// Whether it is truthy, if it is a literal that shows that.
inline std::optional<bool> constant_truth(const ast::Node* node) {
  if (const auto* oddball = node->try_as<ast::Oddball>()) return oddball->value == Token::True;
  if (const auto* number = node->try_as<ast::Number>()) return number->value < 0 || number->value > 0;
  return std::nullopt;
}

// The key of a member or property if it is a string and no array index; else null.
inline const Name* plain_name(const ast::Node* key) {
  const auto* string = key->try_as<ast::String>();
  return string && !string->value->as_array_index() ? string->value : nullptr;
}

}  // namespace seafan
