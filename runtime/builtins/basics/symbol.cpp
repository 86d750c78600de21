// Symbol, its registry and its prototype.
#include <unordered_map>

#include "runtime/builtins/wrappers.h"
#include "runtime/objects/string_builder.h"

namespace seafan {
namespace {

// By interned description, which each symbol keeps alive.
struct SymbolRegistry : RuntimeState, Root {
  explicit SymbolRegistry(Runtime& rt) : Root(rt.heap) {}

  void trace(Tracer& tracer) override {
    for (const auto& entry : symbols) tracer.visit_cell(entry.second);
  }

  std::unordered_map<String*, Symbol*> symbols;
};

Value symbol_constructor(Runtime& rt, const NativeCall& call) {
  if (!call.new_target.is_undefined()) return throw_type_error(rt, "Symbol is not a constructor");
  return Symbol::make(rt, call[0].is_undefined() ? nullptr : JS_TRY(to_string(rt, call[0])));
}

Value symbol_for(Runtime& rt, const NativeCall& call) {
  String* key = JS_TRY(to_string(rt, call[0]))->intern(rt);
  Symbol*& symbol = rt.state<SymbolRegistry>().symbols[key];
  if (!symbol) symbol = Symbol::make(rt, key, Symbol::kRegisteredFlag);
  return symbol;
}

Value key_for(Runtime& rt, const NativeCall& call) {
  const auto* symbol = call[0].try_as<Symbol>();
  if (!symbol) return throw_type_error(rt, "{} is not a symbol", describe(rt, call[0]));
  return symbol->flags & Symbol::kRegisteredFlag ? symbol->description.get() : Value::undefined();
}

Value symbol_value_of(Runtime& rt, const NativeCall& call) {
  return primitive_receiver(rt, call, &Value::is_symbol, "Symbol");
}

Value symbol_description(Runtime& rt, const NativeCall& call) {
  const auto* symbol = JS_TRY(symbol_value_of(rt, call)).as<Symbol>();
  return symbol->description ? symbol->description.get() : Value::undefined();
}

Value symbol_to_string(Runtime& rt, const NativeCall& call) {
  const Value description = JS_TRY(symbol_description(rt, call));
  StringBuilder text(rt);
  text.append("Symbol(");
  if (description.is_string()) text.append(description.as<String>());
  text.append(u')');
  return JS_TRY(text.finish());
}

}  // namespace

void install_symbol(Runtime& rt) {
  Installer constructor = Installer::for_constructor(rt, Builtin::Symbol, 0, symbol_constructor);
  constructor.methods({{"for", 1, symbol_for}, {"keyFor", 1, key_for}});
#define WELL_KNOWN_SYMBOL(name) constructor.value(#name, rt.symbol(WellKnown::name));
#include "runtime/realm.def"
  Installer::for_prototype(rt, Builtin::Symbol)
      .methods({
          {"toString", 0, symbol_to_string},
          {"valueOf", 0, symbol_value_of},
          {"@@toPrimitive", 1, symbol_value_of},
      })
      .accessors({{"description", symbol_description}})
      .to_string_tag("Symbol");
}

}  // namespace seafan
