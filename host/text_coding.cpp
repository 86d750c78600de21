// Bytes to text and back, the width of text in a terminal, and domain names.
#include <unicode/idna.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/utf16.h>

#include "host/host_scripts.h"
#include "runtime/objects/array_buffer.h"

namespace seafan {
namespace {

Value encode_utf8(Runtime& rt, const NativeCall& call) {
  return make_byte_array(rt, JS_TRY(utf8_argument(rt, call[0])));
}

// (Uint8Array, ICU's name of the encoding, is fatal, may end within a character): { text, unfinished }, the latter
// being the count of bytes left over. Null for malformed bytes, if that is fatal.
Value decode(Runtime& rt, const NativeCall& call) {
  const auto* bytes = call[0].try_as<JSTypedArray>();
  if (!bytes) return throw_type_error(rt, "{} is not a Uint8Array", describe(rt, call[0]));
  if (bytes->length.value > String::kMaxLength) return throw_range_error(rt, "Invalid string length");
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(JS_TRY(utf8_argument(rt, call[1])).c_str(), &status));
  if (call[2].is_true())
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);

  // No encoding here gives more than a code unit for a byte.
  std::u16string text(bytes->length.value, 0);
  char16_t* end = text.data();
  const char* input = reinterpret_cast<const char*>(bytes->data);
  ucnv_toUnicode(converter.getAlias(), &end, end + text.size(), &input, input + text.size(), nullptr,
                 /*flush=*/!call[3].is_true(), &status);
  const int32_t unfinished = ucnv_toUCountPending(converter.getAlias(), &status);
  if (U_FAILURE(status)) return Value::null();
  JSObject* result = JSObject::make(rt);
  result->put(rt, rt.name<"text">(), String::from_utf16(rt, {text.data(), end}));
  result->put(rt, rt.name<"unfinished">(), Value::smi(unfinished));
  return result;
}

int columns_of(UChar32 character) {
  if (U_GET_GC_MASK(character) & (U_GC_CC_MASK | U_GC_CF_MASK | U_GC_ME_MASK | U_GC_MN_MASK)) return 0;
  const int32_t width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_FULLWIDTH || width == U_EA_WIDE ? 2 : 1;
}

Value display_width(Runtime& rt, const NativeCall& call) {
  const std::u16string text = JS_TRY(to_string(rt, call[0]))->to_utf16();
  int columns = 0;
  for (size_t at = 0; at < text.size();) {
    UChar32 character = 0;
    U16_NEXT(text, at, text.size(), character);
    columns += columns_of(character);
  }
  return Value::smi(columns);
}

// (domain, whether to ASCII rather than to Unicode), by UTS 46 with the URL standard's options. Null if it is invalid.
Value convert_domain(Runtime& rt, const NativeCall& call) {
  constexpr uint32_t kOptions =
      UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII | UIDNA_NONTRANSITIONAL_TO_UNICODE;
  constexpr uint32_t kAllowedErrors = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                                      UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                                      UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
  const std::string domain = JS_TRY(utf8_argument(rt, call[0]));
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::IDNA> converter(icu::IDNA::createUTS46Instance(kOptions, status));
  if (U_FAILURE(status)) return throw_error(rt, Builtin::Error, "ICU: {}", u_errorName(status));
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  icu::IDNAInfo info;
  call[1].is_true() ? converter->nameToASCII_UTF8(domain, sink, info, status)
                    : converter->nameToUnicodeUTF8(domain, sink, info, status);
  return U_FAILURE(status) || (info.getErrors() & ~kAllowedErrors) ? Value::null() : String::from_utf8(rt, result);
}

}  // namespace

Value make_byte_array(Runtime& rt, std::string_view bytes) {
  JSTypedArray* array = JS_TRY(JSTypedArray::make(rt, ElementsKind::Uint8, bytes.size()));
  std::copy(bytes.begin(), bytes.end(), array->data);
  return array;
}

void add_text_natives(Installer& native) {
  native.methods({{"encodeUtf8", 1, encode_utf8},
                  {"decode", 4, decode},
                  {"displayWidth", 1, display_width},
                  {"convertDomain", 2, convert_domain}});
}

}  // namespace seafan
