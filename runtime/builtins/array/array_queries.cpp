// The native methods of Array.prototype that only read: searching, slicing, concatenating and joining.
#include <cmath>

#include "runtime/builtins/array/array_like.h"
#include "runtime/interpreter/caches/named_access.h"
#include "runtime/objects/fast_elements.h"
#include "runtime/objects/string_builder.h"

namespace seafan {
namespace {

Value at(Runtime& rt, const NativeCall& call) {
  return element_at(rt, JS_TRY(ArrayLike::of_receiver(rt, call)), call[0]);
}

Value slice(Runtime& rt, const NativeCall& call) {
  const ArrayLike array = JS_TRY(ArrayLike::of_receiver(rt, call));
  const auto [begin, count] = JS_TRY(slice_range(rt, call.arguments, array.length));
  return array.slice(begin, count);
}

// The first index from `begin` on whose element is === `wanted`, or -1.
int32_t find_in_plain(Runtime& rt, JSArray* array, uint32_t begin, Value wanted) {
  const uint64_t* words = element_words(array);
  const auto find = [&](auto matches) -> int32_t {
    const uint64_t* found = std::find_if(words + begin, words + array->length(), matches);
    return found == words + array->length() ? -1 : found - words;
  };
  if (wanted.is_number()) {
    const double number = wanted.as_number();
    if (holds_doubles(array->elements_kind()))
      return find([&](uint64_t word) { return std::bit_cast<double>(word) == number; });
    if (!holds_smis(array->elements_kind()) || !wanted.is_smi()) {
      return find([&](uint64_t word) {
        return Value::from_bits(word).is_number() && Value::from_bits(word).as_number() == number;
      });
    }
  } else if (array->elements_kind() < ElementsKind::Packed) {
    return -1;
  } else if (auto* string = wanted.try_as<String>()) {
    return find([&](uint64_t word) {
      auto* element = Value::from_bits(word).try_as<String>();
      return element && element->equals(rt, string);
    });
  } else if (wanted.is_bigint()) {
    return find([&](uint64_t word) { return strictly_equal(rt, Value::from_bits(word), wanted); });
  }
  return find([&](uint64_t word) { return word == wanted.bits(); });
}

Value index_of(Runtime& rt, const NativeCall& call) {
  const ArrayLike array = JS_TRY(ArrayLike::of_receiver(rt, call));
  const uint64_t begin = JS_TRY(forward_search_start(rt, call, array.length));
  if (JSArray* plain = array.readable()) return Value::smi(find_in_plain(rt, plain, begin, call[0]));
  for (uint64_t i = begin; i < array.length; ++i) {
    if (strictly_equal(rt, JS_TRY(array.get_if_present(i)), call[0])) return Value::number(rt, i);
  }
  return Value::smi(-1);
}

Value last_index_of(Runtime& rt, const NativeCall& call) {
  const ArrayLike array = JS_TRY(ArrayLike::of_receiver(rt, call));
  for (uint64_t i = JS_TRY(backward_search_end(rt, call, array.length)); i-- > 0;) {
    if (strictly_equal(rt, JS_TRY(array.get_if_present(i)), call[0])) return Value::number(rt, i);
  }
  return Value::smi(-1);
}

Value includes(Runtime& rt, const NativeCall& call) {
  const ArrayLike array = JS_TRY(ArrayLike::of_receiver(rt, call));
  const uint64_t begin = JS_TRY(forward_search_start(rt, call, array.length));
  const Value wanted = call[0];
  const bool is_like_index_of = !wanted.is_undefined() && !(wanted.is_number() && std::isnan(wanted.as_number()));
  if (JSArray* plain = array.readable(); plain && is_like_index_of) {
    return Value::boolean(find_in_plain(rt, plain, begin, wanted) >= 0);
  }
  for (uint64_t i = begin; i < array.length; ++i) {
    if (same_value_zero(rt, JS_TRY(array.get(i)), wanted)) return Value::boolean(true);
  }
  return Value::boolean(false);
}

// Whether nothing that `value` has or inherits could be Symbol.isConcatSpreadable.
bool has_default_spreading(Runtime& rt, Value value) {
  if (!value.is_object()) return true;
  const PropertyKey wish = rt.symbol(WellKnown::isConcatSpreadable);
  if (has_shared_quickly(rt, value.as<JSObject>(), wish, LookIn::Chain) == false) return true;
  return has_without_effects(rt, value, wish.as_name(), LookIn::Chain) == Value::boolean(false);
}

// Null unless every array among the parts is readable.
Maybe<JSArray*> concat_plain(Runtime& rt, JSArray* first, Arguments rest) {
  if (!has_default_species(rt, first) || !has_default_spreading(rt, first)) return nullptr;
  ElementsKind kind = first->elements_kind();
  uint64_t length = first->length();
  for (const Value part : rest) {
    const auto* array = part.try_as<JSArray>();
    const bool is_like_first = array && array->shape() == first->shape();
    if (!is_like_first && ((array && !as_readable_array(rt, part)) || !has_default_spreading(rt, part))) return nullptr;
    kind = generalize(kind, array ? array->elements_kind() : elements_kind_for(part));
    length += array ? array->length() : 1;
  }
  if (length > FixedArray::kMaxLength) return throw_invalid_array_length(rt);
  JSArray* result = JSArray::make(rt, kind, length);
  uint32_t end = 0;
  const auto append = [&](Value part) {
    auto* array = part.try_as<JSArray>();
    if (!array) return store_element(result, end++, part);
    copy_elements(rt, result, end, array, 0, array->length());
    end += array->length();
  };
  append(first);
  std::for_each(rest.begin(), rest.end(), append);
  result->length_field.value = length;
  return result;
}

Maybe<bool> is_spreadable(Runtime& rt, Value value) {
  if (!value.is_object()) return false;
  const Value wish = JS_TRY(value.as<JSObject>()->get(rt, rt.symbol(WellKnown::isConcatSpreadable)));
  return wish.is_undefined() ? is_array(rt, value) : to_boolean(wish);
}

Value concat(Runtime& rt, const NativeCall& call) {
  if (JSArray* first = as_readable_array(rt, call.receiver)) {
    if (JSArray* result = JS_TRY(concat_plain(rt, first, call.arguments))) return result;
  }
  JS_TRY(require_coercible_receiver(rt, call));
  JSObject* receiver = JS_TRY(to_object(rt, call.receiver));
  const ArrayLike result = JS_TRY(ArrayLike(rt, receiver, 0).create_species(0));
  uint64_t end = 0;
  for (size_t i = 0; i <= call.arguments.size(); ++i) {
    const Value part = i == 0 ? receiver : call[i - 1];
    if (!JS_TRY(is_spreadable(rt, part))) {
      JS_TRY(check_safe_length(rt, end + 1));
      JS_TRY(result.define(end++, part));
      continue;
    }
    const ArrayLike source = JS_TRY(ArrayLike::of(rt, part.as<JSObject>()));
    JS_TRY(check_safe_length(rt, end + source.length));
    for (uint64_t k = 0; k < source.length; ++k) JS_TRY(result.define(end++, JS_TRY(source.get_if_present(k))));
  }
  JS_TRY(result.set_length(end));
  return result.object;
}

// The arrays whose join is under way. As in every engine, one that contains itself shows as empty there.
struct OpenJoins : RuntimeState {
  explicit OpenJoins(Runtime&) {}
  std::vector<const JSObject*> arrays;
};

// `localizing` is the call of toLocaleString, or null in a plain join.
Value join_parts(Runtime& rt, const ArrayLike& array, String* separator, const NativeCall* localizing) {
  if (array.length > 1 && separator->length() > String::kMaxLength / (array.length - 1))
    return throw_range_error(rt, "Invalid string length");
  StringBuilder text(rt);
  if (array.length > 1 && (array.length - 1.0) * separator->length() > String::kMaxLength) {
    return throw_range_error(rt, "Invalid string length");
  }
  for (uint64_t i = 0; i < array.length && !text.has_overflowed(); ++i) {
    if (i > 0 && separator->length() > 0) text.append(separator);
    Value element = JS_TRY(array.get(i));
    if (element.is_nullish()) continue;
    if (localizing)
      element = JS_TRY(invoke(rt, element, rt.name<"toLocaleString">(), {(*localizing)[0], (*localizing)[1]}));
    if (element.is_smi()) {
      text.append_integer(element.as_smi());
    } else {
      text.append(element.is_string() ? element.as<String>() : JS_TRY(to_string(rt, element)));
    }
  }
  return JS_TRY(text.finish());
}

Value join_once(Runtime& rt, const ArrayLike& array, String* separator, const NativeCall* localizing) {
  JS_TRY(check_stack(rt));
  std::vector<const JSObject*>& open = rt.state<OpenJoins>().arrays;
  if (std::find(open.begin(), open.end(), array.object) != open.end()) return rt.empty_string;
  open.push_back(array.object);
  const Value result = join_parts(rt, array, separator, localizing);
  open.pop_back();
  return result;
}

Value join(Runtime& rt, const NativeCall& call) {
  return join_elements(rt, JS_TRY(ArrayLike::of_receiver(rt, call)), call[0]);
}

Value to_locale_string(Runtime& rt, const NativeCall& call) {
  return join_locale_strings(rt, JS_TRY(ArrayLike::of_receiver(rt, call)), call);
}

Value array_to_string(Runtime& rt, const NativeCall& outer) {
  JSObject* object = JS_TRY(to_object(rt, outer.receiver));
  const Value method = JS_TRY(object->get(rt, rt.name<"join">()));
  return method.is_callable() ? call(rt, method, object) : object_to_string(rt, outer);
}

}  // namespace

Value element_at(Runtime& rt, const ArrayLike& array, Value position) {
  double index = JS_TRY(to_integer_or_infinity(rt, position));
  if (index < 0) index += array.length;
  return index >= 0 && index < array.length ? array.get(index) : Value::undefined();
}

Value join_elements(Runtime& rt, const ArrayLike& array, Value separator) {
  String* text = separator.is_undefined() ? rt.string<",">() : JS_TRY(to_string(rt, separator));
  return join_once(rt, array, text, /*localizing=*/nullptr);
}

Value join_locale_strings(Runtime& rt, const ArrayLike& array, const NativeCall& call) {
  return join_once(rt, array, rt.string<",">(), &call);
}

Maybe<uint64_t> forward_search_start(Runtime& rt, const NativeCall& call, uint64_t length) {
  return length == 0 || call.arguments.size() < 2 ? uint64_t{0} : to_relative_index(rt, call[1], length, 0);
}

Maybe<uint64_t> backward_search_end(Runtime& rt, const NativeCall& call, uint64_t length) {
  if (length == 0 || call.arguments.size() < 2) return length;
  const double position = JS_TRY(to_integer_or_infinity(rt, call[1]));
  return static_cast<uint64_t>(std::clamp<double>((position < 0 ? position + length : position) + 1, 0, length));
}

void install_array_queries(Runtime& rt) {
  Installer::for_prototype(rt, Builtin::Array)
      .methods({
          {"at", 1, at},
          {"concat", 1, concat},
          {"includes", 1, includes},
          {"indexOf", 1, index_of},
          {"join", 1, join},
          {"lastIndexOf", 1, last_index_of},
          {"slice", 2, slice},
          {"toLocaleString", 0, to_locale_string},
          {"toString", 0, array_to_string},
      });
}

}  // namespace seafan
