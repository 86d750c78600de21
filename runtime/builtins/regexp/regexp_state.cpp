// What a runtime keeps for regular expressions: compiled patterns, shapes, and proof that fast paths are safe.
#include "runtime/assembler/assembler.h"
#include "runtime/builtins/regexp/pattern_compiler.h"
#include "runtime/builtins/regexp/regexp.h"

namespace seafan {
namespace {

constexpr size_t kMaxCachedPatterns = 4096;

// A field that has been overwritten with a Smi and with something else may be written directly from then on.
void put_mutable(Runtime& rt, JSObject* object, PropertyKey name, Attributes attributes) {
  object->put(rt, name, Value::undefined(), attributes);
  object->put(rt, name, Value::smi(0), attributes);
}

Value value_or_getter(const PropertyDescriptor& property) {
  return property.is_accessor() ? property.getter : property.value;
}

}  // namespace

regexp::NativeCompiler* PatternCompiler::get() {
  if (make_assembler && !compiler_) compiler_.emplace(make_assembler());
  return compiler_ ? &*compiler_ : nullptr;
}

// Made as soon as RegExp.prototype is complete.
RegExpState::RegExpState(Runtime& rt)
    : Root(rt.heap), last_match{rt.empty_string, rt.empty_string}, rt_(rt), built_in_properties_(rt.heap) {
  JSObject* prototype = rt.prototype(Builtin::RegExp);
  JSObject* sample = JSObject::make(rt, Shape::root(rt, prototype, ObjectLayout::of<JSRegExp>(CellKind::RegExp), 1));
  put_mutable(rt, sample, rt.name<"lastIndex">(), kWritable);
  initial_shape = sample->shape();
  const FieldInfo last_index = *initial_shape->find(rt, rt.name<"lastIndex">());
  SEAFAN_CHECK(last_index.is_in_object && last_index.offset == sizeof(JSRegExp) && !last_index.is_constant);

  KeyVector keys(rt.heap);
  (void)prototype->own_keys(rt, keys);
  for (const PropertyKey key : keys) {
    built_in_properties_.push_back(key.as_name());
    built_in_properties_.push_back(value_or_getter(**prototype->get_own_property(rt, key)));
  }
}

void RegExpState::trace(Tracer& tracer) {
  for (const Cell* cell : std::initializer_list<const Cell*>{initial_shape, result_shape_, prototype_watch_,
                                                             last_match.subject, last_match.input}) {
    tracer.visit_cell(cell);
  }
  for (const auto& [key, entry] : cache_) {
    tracer.visit_cell(entry.first);
    tracer.visit_cell(entry.second);
  }
}

// The watchpoint also fires for harmless changes, such as a new method, so each time the facts are checked afresh.
bool RegExpState::check_prototype() {
  prototype_watch_ = initial_shape->prototype_chain_watchpoint(rt_);
  JSObject* prototype = rt_.prototype(Builtin::RegExp);
  untouched_ = prototype_watch_ && !prototype->shape()->is_dictionary();
  for (size_t index = 0; untouched_ && index < built_in_properties_.size(); index += 2) {
    const PropertyKey key = PropertyKey::name(built_in_properties_[index]);
    const std::optional<FieldInfo> field = prototype->shape()->find(rt_, key);
    untouched_ = field && (field->is_constant || field->kind == PropertyKind::Accessor) &&
                 value_or_getter(**prototype->get_own_property(rt_, key)) == built_in_properties_[index + 1];
  }
  return untouched_;
}

Maybe<Foreign*> RegExpState::compile(String* source, regexp::Flags flags) {
  source = source->intern(rt_);
  const uintptr_t key = reinterpret_cast<uintptr_t>(source) | uintptr_t{flags} << 56;
  if (const auto known = cache_.find(key); known != cache_.end()) return known->second.second;

  auto parsed = regexp::parse_pattern(source->to_utf16(), flags);
  if (const auto* message = std::get_if<std::string>(&parsed)) {
    return throw_error(rt_, Builtin::SyntaxError, "{}", *message);
  }
  const size_t offset_count = 2 * std::get<regexp::Pattern>(parsed).group_count;
  if (last_match.offsets.size() < offset_count) last_match.offsets.resize(offset_count);
  // The tree and the machine code, roughly.
  const size_t external_bytes = 1024 + size_t{128} * source->length();
  Foreign* compiled =
      rt_.heap.allocate_foreign(std::make_unique<CompiledPattern>(std::get<regexp::Pattern>(std::move(parsed)),
                                                                  rt_.state<PatternCompiler>().get()),
                                external_bytes);
  if (cache_.size() == kMaxCachedPatterns) cache_.clear();
  cache_[key] = {source, compiled};
  return compiled;
}

Shape* RegExpState::make_result_shape() {
  JSArray* sample = JSArray::make(rt_, ElementsKind::Packed);
  const PropertyKey names[] = {rt_.name<"index">(), rt_.name<"input">(), rt_.name<"groups">()};
  for (const PropertyKey name : names) put_mutable(rt_, sample, name, kDefaultAttributes);
  result_shape_ = sample->shape();
  const FieldInfo first = *result_shape_->find(rt_, names[0]);
  SEAFAN_CHECK(!first.is_in_object && first.offset == layout::kFixedArrayItems);
  SEAFAN_CHECK(result_shape_->overflow_capacity() == std::size(names));
  return result_shape_;
}

}  // namespace seafan
