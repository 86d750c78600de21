#include "support/unicode.h"

#include <unicode/ustring.h>

namespace seafan {

constexpr UChar32 kReplacementCharacter = 0xFFFD;

std::u16string to_utf16(std::string_view utf8) {
  std::u16string utf16(utf8.size(), u'\0');
  int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8WithSub(utf16.data(), static_cast<int32_t>(utf16.size()), &length, utf8.data(),
                       static_cast<int32_t>(utf8.size()), kReplacementCharacter, nullptr, &status);
  utf16.resize(length);
  return utf16;
}

std::string to_utf8(std::u16string_view utf16) {
  std::string utf8(utf16.size() * 3, '\0');
  int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strToUTF8WithSub(utf8.data(), static_cast<int32_t>(utf8.size()), &length, utf16.data(),
                     static_cast<int32_t>(utf16.size()), kReplacementCharacter, nullptr, &status);
  utf8.resize(length);
  return utf8;
}

}  // namespace seafan
