// Uint8Array to and from base64 and hex.
#include <array>

#include "runtime/builtins/binary/views.h"
#include "support/base_digits.h"
#include "support/characters.h"

namespace seafan {
namespace {

constexpr std::string_view kBase64Url = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

enum class LastChunk : uint8_t { Loose, Strict, StopBeforePartial };

struct Base64Options {
  std::string_view alphabet = kBase64;
  LastChunk last_chunk = LastChunk::Loose;
};

// The bytes before an error are kept, since the `setFrom` methods write them.
struct Decoded {
  std::string bytes;
  uint32_t read = 0;
  const char* error = nullptr;
  uint32_t error_position = 0;

  Decoded&& fail(const char* what, uint32_t position) {
    error = what;
    error_position = position;
    return std::move(*this);
  }
};

Decoded decode_hex(FlatView text, size_t room) {
  Decoded out;
  if (text.length % 2 != 0) return out.fail("an odd number of hex digits ends", text.length);
  for (; out.read < text.length && out.bytes.size() < room; out.read += 2) {
    const auto high = digit_value(text[out.read]), low = digit_value(text[out.read + 1]);
    if (high >= 16 || low >= 16) return out.fail("no hex digit", out.read + (high < 16));
    out.bytes.push_back(static_cast<char>(high * 16 + low));
  }
  return out;
}

uint32_t skip_spaces(FlatView text, uint32_t at) {
  while (at < text.length && std::u16string_view(u" \t\n\f\r").find(text[at]) != std::u16string_view::npos) ++at;
  return at;
}

// Up to four digits of six bits.
struct Chunk {
  uint32_t bits = 0;
  uint32_t digits = 0;

  bool has_spare_bits() const { return bits & ((1 << digits * 6 % 8) - 1); }
  void move_to(Decoded& out, uint32_t read) {
    for (uint32_t byte = 1; byte < digits; ++byte)
      out.bytes.push_back(static_cast<char>(bits >> (digits * 6 - byte * 8)));
    out.read = read;
    *this = {};
  }
};

// `at` is the end of the text, or the first `=`.
Decoded finish_base64(Decoded out, Chunk chunk, FlatView text, uint32_t at, LastChunk mode) {
  uint32_t padding = 0;
  for (; at < text.length; at = skip_spaces(text, at + 1)) {
    if (text[at] != '=' || chunk.digits < 2 || chunk.digits + ++padding > 4) return out.fail("misplaced padding", at);
  }
  if (chunk.digits > 0 && chunk.digits + padding < 4) {
    if (mode == LastChunk::StopBeforePartial) return out;
    if (mode == LastChunk::Strict || padding > 0 || chunk.digits == 1) return out.fail("an incomplete chunk ends", at);
  }
  if (mode == LastChunk::Strict && chunk.has_spare_bits()) return out.fail("a chunk with spare bits ends", at);
  chunk.move_to(out, text.length);
  return out;
}

Decoded decode_base64(FlatView text, size_t room, Base64Options options) {
  std::array<int8_t, 128> digit_of{};
  digit_of.fill(-1);
  for (size_t i = 0; i < options.alphabet.size(); ++i) digit_of[options.alphabet[i]] = static_cast<int8_t>(i);
  Decoded out;
  Chunk chunk;
  for (uint32_t at = 0; out.bytes.size() < room; ++at) {
    if (at < text.length && text[at] <= ' ') at = skip_spaces(text, at);
    if (at == text.length || text[at] == '=') return finish_base64(std::move(out), chunk, text, at, options.last_chunk);
    if (text[at] >= digit_of.size() || digit_of[text[at]] < 0) return out.fail("no base64 digit", at);
    // A chunk is taken whole or not at all, and with this digit it has as many bytes as it had digits.
    if (chunk.digits > room - out.bytes.size()) break;
    chunk.bits = chunk.bits << 6 | digit_of[text[at]];
    if (++chunk.digits == 4) chunk.move_to(out, at + 1);
  }
  return out;
}

// The position of the option's value among `choices`, of which the first is the default.
Maybe<size_t> choose(Runtime& rt, Value options, PropertyKey name, std::initializer_list<std::string_view> choices) {
  if (options.is_undefined()) return 0;
  if (!options.is_object()) return throw_type_error(rt, "The options {} are not an object", describe(rt, options));
  const Value value = JS_TRY(options.as<JSObject>()->get(rt, name));
  if (value.is_undefined()) return 0;
  const auto* found = value.is_string() ? std::ranges::find(choices, value.as<String>()->to_utf8()) : choices.end();
  if (found != choices.end()) return found - choices.begin();
  return throw_type_error(rt, "Invalid value {} for the option {}", describe(rt, value), name.describe());
}

Maybe<std::string_view> read_alphabet(Runtime& rt, Value options) {
  return JS_TRY(choose(rt, options, rt.name<"alphabet">(), {"base64", "base64url"})) == 0 ? kBase64 : kBase64Url;
}

Maybe<JSTypedArray*> byte_receiver(Runtime& rt, const NativeCall& call) {
  auto* array = JS_TRY(receiver_as<JSTypedArray>(rt, call));
  if (array->elements_kind() != ElementsKind::Uint8) return throw_incompatible_receiver(rt, call);
  return array;
}

// Into `target`, if there is one.
template <bool is_base64>
Maybe<Decoded> decode(Runtime& rt, const NativeCall& call, JSTypedArray* target) {
  const char* method = call.callee->info->builtin_name;
  if (!call[0].is_string()) return throw_type_error(rt, "{}: {} is not a string", method, describe(rt, call[0]));
  Base64Options options;
  if (is_base64) {
    options.alphabet = JS_TRY(read_alphabet(rt, call[1]));
    options.last_chunk = static_cast<LastChunk>(
        JS_TRY(choose(rt, call[1], rt.name<"lastChunkHandling">(), {"loose", "strict", "stop-before-partial"})));
  }
  if (target) JS_TRY(require_in_bounds(rt, target));
  const size_t room = target ? target->length.value : SIZE_MAX;
  const FlatView text = call[0].as<String>()->flatten(rt);
  Decoded decoded = is_base64 ? decode_base64(text, room, options) : decode_hex(text, room);
  if (target) std::ranges::copy(decoded.bytes, target->data);
  if (!decoded.error) return decoded;
  return throw_error(rt, Builtin::SyntaxError, "{}: {} at position {}", method, decoded.error, decoded.error_position);
}

template <bool is_base64>
Value from_text(Runtime& rt, const NativeCall& call) {
  const Decoded decoded = JS_TRY(decode<is_base64>(rt, call, nullptr));
  JSTypedArray* array = JS_TRY(JSTypedArray::make(rt, ElementsKind::Uint8, decoded.bytes.size()));
  std::ranges::copy(decoded.bytes, array->data);
  return array;
}

template <bool is_base64>
Value set_from_text(Runtime& rt, const NativeCall& call) {
  const Decoded decoded = JS_TRY(decode<is_base64>(rt, call, JS_TRY(byte_receiver(rt, call))));
  JSObject* result = JSObject::make(rt);
  result->put(rt, rt.name<"read">(), Value::number(rt, decoded.read));
  result->put(rt, rt.name<"written">(), Value::number(rt, decoded.bytes.size()));
  return result;
}

template <int width>
Value encode(Runtime& rt, const JSTypedArray* array, std::string_view alphabet, bool pads) {
  JS_TRY(require_in_bounds(rt, array));
  const uint64_t digits = (uint64_t{array->length.value} * 8 + width - 1) / width;
  const uint64_t length = pads ? (digits + 3) / 4 * 4 : digits;
  if (length > String::kMaxLength) return throw_range_error(rt, "Invalid string length");
  if (length == 0) return rt.empty_string;
  Latin1Char* out = nullptr;
  String* text = String::make_uninitialized(rt, length, out);
  std::fill(out + digits, out + length, '=');
  write_digits<width>({array->data, array->length.value}, alphabet, out);
  return text;
}

Value to_base64(Runtime& rt, const NativeCall& call) {
  const JSTypedArray* array = JS_TRY(byte_receiver(rt, call));
  const std::string_view alphabet = JS_TRY(read_alphabet(rt, call[0]));
  const bool pads = call[0].is_undefined() || !to_boolean(JS_TRY(get_property(rt, call[0], rt.name<"omitPadding">())));
  return encode<6>(rt, array, alphabet, pads);
}

Value to_hex(Runtime& rt, const NativeCall& call) {
  return encode<4>(rt, JS_TRY(byte_receiver(rt, call)), "0123456789abcdef", /*pads=*/false);
}

}  // namespace

void install_byte_text(Runtime& rt) {
  Installer(rt, rt.constructor(Builtin::Uint8Array), "Uint8Array")
      .methods({{"fromBase64", 1, from_text<true>}, {"fromHex", 1, from_text<false>}});
  Installer::for_prototype(rt, Builtin::Uint8Array)
      .methods({{"toBase64", 0, to_base64},
                {"setFromBase64", 1, set_from_text<true>},
                {"toHex", 0, to_hex},
                {"setFromHex", 1, set_from_text<false>}});
}

}  // namespace seafan
