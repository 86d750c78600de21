#include "driver/saved_profile/naming.h"

#include <fmt/core.h>

#include "frontend/bytecode/bytecode_array.h"
#include "frontend/bytecode/function_template.h"
#include "ir/text/spelling.h"

namespace seafan {
namespace {

// FNV-1a: unlike std::hash, it is the same in every build.
struct Hash {
  void add(const auto& units) {
    for (const auto unit : units) bits = (bits ^ static_cast<std::make_unsigned_t<decltype(unit)>>(unit)) * kPrime;
    bits *= kPrime;
  }

  static constexpr uint64_t kPrime = 0x100000001b3;
  uint64_t bits = 0xcbf29ce484222325;
};

std::string class_name(Runtime& rt, const Shape* shape) {
  JSObject* prototype = shape->prototype();
  if (!prototype) return "null";
  // A literal's shape also depends on the room that it was given.
  if (prototype == rt.prototype(Builtin::Object) && shape->instance_kind() == CellKind::Object)
    return fmt::format("Object/{}", shape->in_object_slots());
  const Value constructor = prototype->peek(rt, rt.name<"constructor">());
  const std::string name = constructor.is_callable() ? constructor.as<JSFunction>()->info->name->to_utf8() : "";
  return name.empty() ? std::string(kCellKindNames[static_cast<size_t>(shape->instance_kind())]) : name;
}

}  // namespace

std::string shape_name(Runtime& rt, const Shape* shape) {
  // An object of a thousand properties has had a thousand shapes, so a name must not cost by the property.
  constexpr uint32_t kMostShown = 4, kMostHashed = 32;
  if (shape == rt.boolean_shape) return "boolean";
  if (shape == rt.number_shape) return "number";
  if (shape == rt.string_shape) return "string";
  if (!is_object_kind(shape->instance_kind())) return shape == rt.symbol_shape ? "symbol" : "bigint";
  std::string name = class_name(rt, shape);
  if (shape->instance_kind() == CellKind::Array || shape->elements_kind() != ElementsKind::Holey)
    name += fmt::format("<{}>", name_of(shape->elements_kind()));
  if (shape->is_prototype()) name += " prototype";
  if (!shape->is_extensible()) name += " closed";
  if (shape->is_dictionary()) return name + " dictionary";

  std::string shown;
  Hash rest;
  uint32_t count = 0;
  std::optional<PropertyKey> last;
  shape->for_each_property([&](PropertyKey key, FieldInfo field) {
    if (field.kind == PropertyKind::Computed) return;
    if (++count <= kMostShown) {
      shown += (count > 1 ? ", " : "") + key.describe();
    } else if (count <= kMostHashed) {
      rest.add(key.describe());
    } else {
      last = key;
    }
  });
  if (last) rest.add(last->describe());
  if (count > kMostShown) shown += fmt::format(", +{} #{:04x}", count - kMostShown, rest.bits >> 32 & 0xffff);
  return count ? fmt::format("{} {{{}}}", name, shown) : name;
}

void FunctionNames::start_from(std::string_view program_path) {
  std::error_code ignored;
  const auto program = std::filesystem::weakly_canonical(std::filesystem::absolute(program_path, ignored), ignored);
  folder_ = program.parent_path();
  // A script's source keeps the name that the command line gave it.
  files_[std::string(program_path)] = program.filename();
}

const std::string& FunctionNames::file_of(const FunctionInfo* function) {
  constexpr std::string_view kUrl = "file://";
  const std::string& name = function->code->source->name();
  const auto [entry, is_new] = files_.try_emplace(name, name);
  if (!is_new) return entry->second;
  const std::filesystem::path path = name.substr(name.starts_with(kUrl) ? kUrl.size() : 0);
  if (path.is_absolute() && !folder_.empty()) entry->second = path.lexically_relative(folder_);
  return entry->second;
}

std::string FunctionNames::checksum_of(const FunctionInfo* function) {
  Hash hash;
  hash.add(file_of(function));
  hash.add(function->code->debug_name);
  hash.add(function->bytecode->code);
  for (const PoolConstant& constant : function->bytecode->constants) {
    if (const auto* text = std::get_if<std::u16string>(&constant)) hash.add(*text);
  }
  return fmt::format("{:016x}", hash.bits);
}

}  // namespace seafan
