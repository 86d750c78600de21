#include "ir/text/syntax.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "ir/text/spelling.h"

namespace seafan {
namespace {

constexpr std::string_view kAttributes[] = {"state", "after", "caller", "effect", "catch", "deopt_on_throw", "hoisted"};

// Text IR and bytecode assembly differ only in how a function is written.
struct Dialect {
  std::string_view name;
  std::string_view version_word;
  int version;
  std::string_view function_word;
  std::string_view function;
};
constexpr Dialect kTextIr{"text IR", "seafan-ir", kTextVersion, "graph", "a graph"};
constexpr Dialect kAssembly{"bytecode assembly", "seafan-bytecode", kAssemblyVersion, "bytecode",
                            "a function's bytecode"};

class Parser {
 public:
  Parser(std::string_view text, const Dialect& dialect) : text_(text), dialect_(dialect) {}

  std::vector<UnitSyntax> parse_units() {
    std::vector<UnitSyntax> units;
    do {
      units.push_back(parse_unit());
    } while (!at_end());
    return units;
  }

 private:
  UnitSyntax parse_unit() {
    UnitSyntax unit;
    skip_lines();
    if (peek_word() == dialect_.version_word) unit.title = parse_version();
    for (skip_lines(); !at_end() && peek_word() != dialect_.version_word; skip_lines()) {
      if (peek_word() != dialect_.function_word) {
        unit.declarations.push_back(parse_declaration());
      } else if (&dialect_ == &kTextIr) {
        unit.graphs.push_back(parse_graph());
      } else {
        unit.listings.push_back(parse_listing());
      }
    }
    if (unit.graphs.empty() && unit.listings.empty()) unexpected(dialect_.function);
    return unit;
  }

  std::string parse_version() {
    take_word("");
    const Datum version = take_word("a version");
    if (version.text != std::to_string(dialect_.version)) {
      reject(version, "this is version {} of {}, but this Seafan reads version {}", version.text, dialect_.name,
             dialect_.version);
    }
    const std::string_view rest = text_.substr(at_, text_.find_first_of("\r\n", at_) - at_);
    end_line();
    return std::string(rest.substr(std::min(rest.size(), rest.find_first_not_of("; "))));
  }

  Declaration parse_declaration() {
    Declaration declaration{take_word(fmt::format("a declaration or {}", dialect_.function))};
    do {
      declaration.subject.push_back(parse_datum());
    } while (accept(','));
    declaration.fields = parse_fields(declaration.subject[0].offset);
    end_line();
    return declaration;
  }

  GraphSyntax parse_graph() {
    take_word("");
    GraphSyntax graph{take_word("the function's name, such as @f")};
    if (accept('(')) graph.arguments = parse_items(')');
    graph.fields = parse_fields(graph.function.offset);
    expect('{');
    for (skip_lines(); !accept('}'); skip_lines()) {
      if (at_end()) unexpected("'}' to end the graph");
      if (peek_word() == "inlining" && after_word() != ':') {
        graph.inlinings.push_back(parse_declaration());
      } else if (after_word() == ':') {
        BlockSyntax block{take_word("a label")};
        expect(':');
        block.head = parse_statement();
        graph.blocks.push_back(std::move(block));
      } else {
        if (graph.blocks.empty()) graph.blocks.push_back({{.text = "B0", .offset = at_}});
        if (peek_word().empty() || peek() == '!') unexpected("an op or a label");
        graph.blocks.back().statements.push_back(parse_statement());
      }
    }
    if (graph.blocks.empty()) reject(graph.function, "the graph is empty");
    return graph;
  }

  ListingSyntax parse_listing() {
    take_word("");
    ListingSyntax listing{take_word("the function's name, such as @f")};
    if (accept('(')) listing.arguments = parse_items(')');
    listing.fields = parse_fields(listing.function.offset);
    expect('{');
    for (skip_lines(); !accept('}'); skip_lines()) {
      if (at_end()) unexpected("'}' to end the function");
      const Datum word = take_word("a bytecode or a label");
      if (accept(':')) {
        listing.labels.emplace_back(word, listing.lines.size());
        continue;
      }
      Declaration& line = listing.lines.emplace_back(Declaration{word});
      if (!at_line_end() && after_word() != '=') {
        do {
          line.subject.push_back(parse_datum());
        } while (accept(','));
      }
      line.fields = parse_fields(word.offset);
      if (!at_line_end()) unexpected("a comma, feedback such as hints=Smi, or the end of the line");
    }
    return listing;
  }

  StatementSyntax parse_statement() {
    StatementSyntax statement;
    if (peek() == '%') {
      statement.result = take_word("");
      expect('=');
    }
    statement.op.offset = at_;
    if (statement.result || (!at_line_end() && peek() != '!')) statement.op = take_word("an op");
    if (accept('<')) statement.parameters = parse_items('>');
    if (!at_line_end() && !at_attribute()) {
      do {
        statement.operands.push_back(parse_operand());
      } while (accept(','));
    }
    while (!at_line_end()) {
      if (!at_attribute()) unexpected("a comma, an attribute such as state=%s, or the end of the line");
      if (peek() == '!') {
        statement.attributes.set("position", take_word(""));
      } else {
        statement.attributes.items.push_back(parse_field());
      }
    }
    return statement;
  }

  bool at_attribute() { return peek() == '!' || std::ranges::count(kAttributes, peek_word()); }

  OperandSyntax parse_operand() {
    OperandSyntax operand;
    std::string key;
    if (after_word() == '=') {
      key = take_word("a register").text;
      expect('=');
    }
    if (after_word() == '(') {
      operand.rep = take_word("a representation");
      expect('(');
    }
    operand.value = parse_datum();
    operand.value.key = key;
    if (operand.rep) expect(')');
    return operand;
  }

  Datum parse_fields(size_t offset) {
    Datum record{.kind = Datum::Kind::Record, .offset = offset};
    while (!peek_word().empty()) {
      record.items.push_back(parse_field());
      if (depth_ > 0) accept(',');
    }
    return record;
  }

  // A key alone is true.
  Datum parse_field() {
    const Datum key = take_word("a key");
    Datum value = accept('=') ? parse_datum() : Datum{.text = "true", .offset = key.offset};
    value.key = key.text;
    return value;
  }

  Datum parse_datum() {
    Datum first = parse_atom();
    if (peek() != '|') return first;
    Datum choice{.kind = Datum::Kind::Choice, .items = {first}, .offset = first.offset};
    while (accept('|')) choice.items.push_back(parse_atom());
    return choice;
  }

  Datum parse_atom() {
    if (peek() == '"') return take_string();
    const size_t offset = at_;
    if (accept('[')) return {.kind = Datum::Kind::List, .items = parse_items(']'), .offset = offset};
    if (!accept('{')) return take_word("a value");
    open();
    Datum record = parse_fields(offset);
    close('}');
    return record;
  }

  std::vector<Datum> parse_items(char closer) {
    open();
    std::vector<Datum> items;
    while (peek() != closer) {
      items.push_back(parse_datum());
      if (!accept(',')) break;
    }
    close(closer);
    return items;
  }

  // Within brackets a line does not end.
  void open() {
    constexpr int kDeepest = 12;
    if (++depth_ > kDeepest) throw InputError{at_, "brackets are nested too deeply"};
  }

  void close(char closer) {
    expect(closer);
    --depth_;
  }

  bool skip(std::string_view prefix) {
    const bool is_there = text_.substr(at_).starts_with(prefix);
    if (is_there) at_ += prefix.size();
    return is_there;
  }

  // The next letter that is no space or comment; 0 at the end. Pasted text brings no-break spaces.
  char peek() {
    while (skip(" ") || skip("\t") || skip("\r") || skip("\u00a0") || skip("\ufeff") || (depth_ > 0 && skip("\n")))
      continue;
    if (!skip(";")) return at_ < text_.size() ? text_[at_] : '\0';
    at_ = std::min(text_.find('\n', at_), text_.size());
    return depth_ > 0 ? peek_past_comments() : peek();
  }

  char peek_past_comments() {
    const int depth = std::exchange(depth_, 0);
    skip_lines();
    depth_ = depth;
    return peek();
  }

  bool at_end() { return peek() == '\0' && at_ == text_.size(); }
  bool at_line_end() { return at_end() || peek() == '\n' || peek() == '}'; }
  bool accept(char letter) { return peek() == letter && ++at_; }

  void expect(char letter) {
    if (!accept(letter)) unexpected(fmt::format("'{}'", letter));
  }

  void skip_lines() {
    while (accept('\n')) continue;
  }

  void end_line() {
    if (!at_end() && !accept('\n')) unexpected("the end of the line");
  }

  std::string_view peek_word() {
    const std::string_view others = peek() == '!' ? "!:?" : "@%+-";
    size_t end = at_;
    while (end < text_.size() && (is_name_letter(text_[end]) || others.find(text_[end]) != others.npos)) ++end;
    return text_.substr(at_, end - at_);
  }

  char after_word() {
    const size_t size = peek_word().size(), start = at_;
    at_ += size;
    const char letter = size ? peek() : '\0';
    at_ = start;
    return letter;
  }

  Datum take_word(std::string_view what) {
    const std::string_view word = peek_word();
    if (word.empty()) unexpected(what);
    return {.text = std::string(word), .offset = std::exchange(at_, at_ + word.size())};
  }

  Datum take_string() {
    Datum string{.kind = Datum::Kind::String, .offset = at_++};
    while (!skip("\"")) {
      if (at_ == text_.size() || text_[at_] == '\n') reject(string, "the string does not end on its line");
      string.text += text_[at_] == '\\' ? take_escape() : text_[at_++];
    }
    return string;
  }

  char take_escape() {
    constexpr int kHexadecimal = 16;
    const size_t start = at_;
    if (skip("\\n")) return '\n';
    if (skip("\\\"") || skip("\\\\")) return text_[at_ - 1];
    unsigned char code = 0;
    const std::string_view digits = skip("\\x") ? text_.substr(at_, 2) : "";
    if (digits.size() < 2 || std::from_chars(digits.begin(), digits.end(), code, kHexadecimal).ptr != digits.end()) {
      throw InputError{start, R"(unknown escape; there are \", \\, \n and \xNN)"};
    }
    at_ += digits.size();
    return static_cast<char>(code);
  }

  [[noreturn]] void unexpected(std::string_view what) {
    const auto letter = static_cast<unsigned char>(peek());
    std::string found = fmt::format("'{}'", peek_word().empty() ? text_.substr(at_, 1) : peek_word());
    if (letter < ' ' || letter > '~')
      found = letter == '\n' ? "the end of the line" : fmt::format("the byte {:#04x}", letter);
    if (at_end()) found = "the end of the file";
    throw InputError{at_, fmt::format("expected {}, found {}", what, found)};
  }

  std::string_view text_;
  const Dialect& dialect_;
  size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

std::vector<UnitSyntax> parse_syntax(std::string_view text) { return Parser(text, kTextIr).parse_units(); }
std::vector<UnitSyntax> parse_assembly_syntax(std::string_view text) { return Parser(text, kAssembly).parse_units(); }

}  // namespace seafan
