// Words expressions for error messages.
#include "frontend/bytecode/call_site_text.h"

#include <algorithm>

#include "frontend/bytecode/bytecode_array.h"
#include "frontend/syntax/ast.h"
#include "support/numbers.h"
#include "support/unicode.h"

namespace seafan {
namespace {

using ast::Kind;

constexpr int kDeepest = 32;
constexpr const char* kUnnamed = "(intermediate value)";

std::string text_of(const ast::Node* node, int depth = 0);

std::string text_of(Token token) { return to_utf8(info(token).text); }

std::string joined(ast::Nodes nodes, const std::string& separator, int depth) {
  std::string text;
  for (size_t i = 0; i < nodes.size(); ++i) text += (i ? separator : "") + text_of(nodes[i], depth);
  return text;
}

std::string member_text(const ast::Member& member, int depth) {
  const std::string object = text_of(member.object, depth) + (member.is_optional ? "?" : "");
  if (const auto* name = member.key->try_as<ast::String>()) return object + "." + to_utf8(name->value->text);
  if (!member.is_computed) return object + "." + text_of(member.key, depth);
  return object + (member.is_optional ? ".[" : "[") + text_of(member.key, depth) + "]";
}

std::string text_of(const ast::Node* node, int depth) {
  if (!node) return "";
  if (++depth > kDeepest) return kUnnamed;
  switch (node->kind) {
    case Kind::Oddball: return text_of(node->as<ast::Oddball>().value);
    case Kind::Number: return number_to_string(node->as<ast::Number>().value);
    case Kind::String: return '"' + to_utf8(node->as<ast::String>().value->text) + '"';
    case Kind::Identifier: return to_utf8(node->as<ast::Identifier>().name->text);
    case Kind::PrivateName: return to_utf8(node->as<ast::PrivateName>().name->text);
    case Kind::This: return "this";
    case Kind::Array: return "[" + joined(node->as<ast::Array>().elements, ",", depth) + "]";
    case Kind::Object: return node->as<ast::Object>().properties.empty() ? "{}" : std::string("{") + kUnnamed + "}";
    case Kind::Member: return member_text(node->as<ast::Member>(), depth);
    case Kind::Call: return text_of(node->as<ast::Call>().callee, depth) + "(...)";
    case Kind::OptionalChain: return text_of(node->as<ast::OptionalChain>().chain, depth);
    case Kind::Assignment: return text_of(node->as<ast::Assignment>().target, depth);
    case Kind::Sequence: return "(" + joined(node->as<ast::Sequence>().expressions, " , ", depth) + ")";
    case Kind::Logical: {
      const auto& logical = node->as<ast::Logical>();
      return "(" + joined(logical.operands, " " + text_of(logical.op) + " ", depth) + ")";
    }
    case Kind::Binary: {
      const auto& binary = node->as<ast::Binary>();
      return "(" + text_of(binary.left, depth) + " " + text_of(binary.op) + " " + text_of(binary.right, depth) + ")";
    }
    default: return kUnnamed;
  }
}

QuotedSite site_at(const BytecodeArray& bytecode, uint32_t offset) {
  const std::vector<QuotedSite>& sites = bytecode.quoted_sites;
  const auto site = std::partition_point(
      sites.begin(), sites.end(), [offset](const QuotedSite& earlier) { return earlier.bytecode_offset < offset; });
  return site != sites.end() && site->bytecode_offset == offset ? *site : QuotedSite();
}

}  // namespace

std::string callee_text(const BytecodeArray& bytecode, uint32_t offset) {
  const ast::Node* callee = site_at(bytecode, offset).callee;
  return callee && callee->is<ast::Super>() ? "Super constructor" : text_of(callee);
}

std::string iterable_text(const BytecodeArray& bytecode, uint32_t offset) {
  return text_of(site_at(bytecode, offset).iterable);
}

std::string destructured_key_text(const BytecodeArray& bytecode, uint32_t offset) {
  const ast::Node* key = site_at(bytecode, offset).callee;
  return key ? to_utf8(key->as<ast::String>().value->text) : "";
}

}  // namespace seafan
