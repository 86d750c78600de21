// Global variables. A site's word is the variable's PropertyCell, or Smi 1 if it has run and cached none.
#include "runtime/interpreter/caches/inline_cache.h"
#include "runtime/interpreter/sites.h"
#include "runtime/objects/global.h"
#include "runtime/operations/errors.h"
#include "support/flags.h"

namespace seafan {
namespace {

// Null if it is retired or not initialized yet.
PropertyCell* cached_cell(FeedbackSite site) {
  const Value word = site.word();
  return word.is_cell() && !word.as<PropertyCell>()->value().is_hole() ? word.as<PropertyCell>() : nullptr;
}

void remember(Runtime& rt, FeedbackSite site, const PropertyCell* cell_or_null) {
  site.word().set(site.vector, cell_or_null && rt.flags.use_ic ? Value(cell_or_null) : kMegamorphic);
}

Thrown throw_not_defined(Runtime& rt, PropertyKey name) {
  return throw_error(rt, Builtin::ReferenceError, "{} is not defined", name.describe());
}

Maybe<PropertyCell*> find_cell(Runtime& rt, PropertyKey name) {
  PropertyCell* lexical = find_global_lexical(rt, name);
  if (!lexical) return find_global_property(rt, name);
  if (!lexical->value().is_hole()) return lexical;
  return throw_uninitialized(rt, name);
}

}  // namespace

Value load_global(Runtime& rt, PropertyKey name, FeedbackSite site, bool inside_typeof) {
  if (const PropertyCell* cell = cached_cell(site)) return cell->value();
  remember(rt, site, nullptr);
  const PropertyCell* cell = JS_TRY(find_cell(rt, name));
  if (cell && !cell->is_accessor()) {
    remember(rt, site, cell);
    return cell->value();
  }
  if (JS_TRY(rt.global_object->has_property(rt, name))) return rt.global_object->get(rt, name);
  return inside_typeof ? Value::undefined() : throw_not_defined(rt, name);
}

Value store_global(Runtime& rt, PropertyKey name, Value value, FeedbackSite site, bool is_strict) {
  PropertyCell* cell = cached_cell(site);
  if (!cell) {
    remember(rt, site, nullptr);
    cell = JS_TRY(find_cell(rt, name));
    if (!cell || cell->is_accessor() || !(cell->attributes() & kWritable)) {
      if (find_global_lexical(rt, name)) return throw_type_error(rt, "Assignment to constant variable.");
      if (is_strict && !JS_TRY(rt.global_object->has_property(rt, name))) return throw_not_defined(rt, name);
      JS_TRY(rt.global_object->set(rt, name, value, static_cast<OnRefusal>(is_strict)));
      return value;
    }
    remember(rt, site, cell);
  }
  cell->store(rt, value);
  return value;
}

}  // namespace seafan
