// Line editing by libedit, which gets its keys from here so that timers can run between them.
#include "driver/repl/line_editor.h"

#include <fmt/core.h>
#include <histedit.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <clocale>
#include <cstring>
#include <cwchar>

#include "support/interrupt.h"

namespace seafan {
namespace {

constexpr int kHistoryLines = 1000;
constexpr wchar_t kControlC = 3;

}  // namespace

LineEditor::LineEditor(std::string history_path, std::function<int()> do_work)
    : history_path_(std::move(history_path)), do_work_(std::move(do_work)) {
  if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) return;
  // Source text is UTF-8, whatever the environment says.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  HistEvent event;
  history_ = history_init();
  history(history_, &event, H_SETSIZE, kHistoryLines);
  history(history_, &event, H_SETUNIQUE, 1);
  history(history_, &event, H_LOAD, history_path_.c_str());

  // The streams are Seafan's own, and have no descriptors for libedit to find.
  editor_ = el_init_fd("seafan", stdin, stdout, stderr, STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO);
  el_set(editor_, EL_CLIENTDATA, this);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_HIST, history, history_);
  el_set(editor_, EL_PROMPT, +[](EditLine* editor) { return owner_of(editor).prompt_.data(); });
  el_set(editor_, EL_GETCFN, read_character);
  // Puts the terminal right when a signal stops or ends the process.
  el_set(editor_, EL_SIGNAL, 1);
  // While a line is edited, Ctrl-C is a key.
  el_set(editor_, EL_SETTY, "-d", "-intr", nullptr);
  el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_set(editor_, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
  el_set(editor_, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
  el_source(editor_, nullptr);
}

LineEditor::~LineEditor() {
  if (!editor_) return;
  el_end(editor_);
  history_end(history_);
}

LineEditor& LineEditor::owner_of(editline* editor) {
  void* owner = nullptr;
  el_get(editor, EL_CLIENTDATA, &owner);
  return *static_cast<LineEditor*>(owner);
}

bool LineEditor::read_byte(char& byte) {
  using Clock = std::chrono::steady_clock;
  for (pollfd input{STDIN_FILENO, POLLIN};;) {
    Interrupt::poll();
    const Clock::time_point start = Clock::now();
    const int ready = poll(&input, 1, wait_);
    const auto waited = std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start).count();
    if (wait_ > 0) wait_ = static_cast<int>(std::max<int64_t>(wait_ - waited, 0));
    if (ready > 0) return ::read(STDIN_FILENO, &byte, 1) == 1;
    if (ready < 0 && errno != EINTR) return false;
    // The work may end the process, which must leave the terminal as it was.
    if (editor_) el_set(editor_, EL_PREP_TERM, 0);
    wait_ = do_work_();
    if (editor_) el_set(editor_, EL_PREP_TERM, 1);
  }
}

// As libedit wants it: 1 for a character, and 0 to end the line. Bytes that are no UTF-8 are dropped.
int LineEditor::read_character(editline* editor, wchar_t* character) {
  constexpr auto kIncomplete = static_cast<size_t>(-2);
  LineEditor& owner = owner_of(editor);
  std::mbstate_t state{};
  for (char byte = 0; owner.read_byte(byte);) {
    const size_t length = std::mbrtowc(character, &byte, 1, &state);
    if (length <= 1) return !(owner.is_cancelled_ = *character == kControlC);
    if (length != kIncomplete) state = {};
  }
  return 0;
}

LineEditor::Outcome LineEditor::read(const char* prompt, std::string& line) {
  wait_ = do_work_();
  prompt_ = prompt;
  if (!editor_) return read_unedited(line);
  is_cancelled_ = false;
  int length = 0;
  const char* text = el_gets(editor_, &length);
  if (is_cancelled_ || !text) {
    fmt::print("\n");
    return is_cancelled_ ? Outcome::Cancelled : Outcome::End;
  }
  line = text;
  remember(line.substr(0, line.find_last_not_of(" \t\r\n") + 1));
  return Outcome::Line;
}

LineEditor::Outcome LineEditor::read_unedited(std::string& line) {
  fmt::print("{}", prompt_);
  line.clear();
  for (char byte = 0; byte != '\n' && read_byte(byte);) line += byte;
  if (line.empty()) return Outcome::End;
  if (!line.ends_with('\n')) line += '\n';
  return Outcome::Line;
}

// Saved before the line runs, since it may never return. Read first, for what other sessions have added.
void LineEditor::remember(const std::string& line) {
  if (line.empty()) return;
  HistEvent event;
  if (!history_path_.empty()) {
    history(history_, &event, H_CLEAR);
    history(history_, &event, H_LOAD, history_path_.c_str());
  }
  history(history_, &event, H_ENTER, line.c_str());
  if (history_path_.empty() || history(history_, &event, H_SAVE, history_path_.c_str()) >= 0) return;
  fmt::print(stderr, "seafan: cannot keep the history in {}: {}\n", history_path_, std::strerror(errno));
  history_path_.clear();
}

}  // namespace seafan
