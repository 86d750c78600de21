// The natives behind js/crypto.js: the kernel's random bytes, and libmd's hashes.
#include <md5.h>
#include <rmd160.h>
#include <sha1.h>
#include <sha2.h>
#include <sys/random.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "host/host_scripts.h"

namespace seafan {
namespace {

Value fill_randomly(Runtime& rt, const NativeCall& call) {
  for (std::string_view room = JS_TRY(bytes_of(rt, call[0])); !room.empty();) {
    const ssize_t count = getrandom(const_cast<char*>(room.data()), room.size(), 0);
    if (count < 0 && errno != EINTR) return throw_error(rt, Builtin::Error, "getrandom: {}", std::strerror(errno));
    if (count > 0) room.remove_prefix(count);
  }
  return Value::undefined();
}

// (state, input): with no state, a fresh one; with no input, the digest; else the state after the input. A state is a
// Uint8Array, and is never changed.
template <class Context, size_t digest_size, auto start, auto update, auto finish>
Value step_hash(Runtime& rt, const NativeCall& call) {
  Context context{};
  if (call[0].is_undefined()) {
    start(&context);
  } else {
    JS_TRY(bytes_of(rt, call[0])).copy(reinterpret_cast<char*>(&context), sizeof context);
    if (call[1].is_undefined()) {
      std::array<uint8_t, digest_size> digest{};
      finish(digest.data(), &context);
      return make_byte_array(rt, {reinterpret_cast<const char*>(digest.data()), digest.size()});
    }
    const std::string_view input = JS_TRY(bytes_of(rt, call[1]));
    update(&context, reinterpret_cast<const uint8_t*>(input.data()), input.size());
  }
  return make_byte_array(rt, {reinterpret_cast<const char*>(&context), sizeof context});
}

}  // namespace

void add_crypto_natives(Installer& native) {
  native.methods({{"fillRandomly", 1, fill_randomly},
                  {"md5", 2, step_hash<MD5_CTX, MD5_DIGEST_LENGTH, MD5Init, MD5Update, MD5Final>},
                  {"ripemd160", 2, step_hash<RMD160_CTX, RMD160_DIGEST_LENGTH, RMD160Init, RMD160Update, RMD160Final>},
                  {"sha1", 2, step_hash<SHA1_CTX, SHA1_DIGEST_LENGTH, SHA1Init, SHA1Update, SHA1Final>},
                  {"sha256", 2, step_hash<SHA2_CTX, SHA256_DIGEST_LENGTH, SHA256Init, SHA256Update, SHA256Final>},
                  {"sha384", 2, step_hash<SHA2_CTX, SHA384_DIGEST_LENGTH, SHA384Init, SHA384Update, SHA384Final>},
                  {"sha512", 2, step_hash<SHA2_CTX, SHA512_DIGEST_LENGTH, SHA512Init, SHA512Update, SHA512Final>}});
}

}  // namespace seafan
