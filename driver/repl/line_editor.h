// Reads lines from standard input, with editing and history if it is a terminal.
#pragma once

#include <functional>
#include <string>

struct editline;
struct history;

namespace seafan {

class LineEditor {
 public:
  enum class Outcome : uint8_t { Line, Cancelled, End };

  // While no key is pressed, `do_work` is called again after as many milliseconds as it last gave; never after -1.
  // With an empty `history_path`, the history is not kept.
  LineEditor(std::string history_path, std::function<int()> do_work);
  LineEditor(const LineEditor&) = delete;
  ~LineEditor();

  // The line keeps its line end. Ctrl-C cancels it, and Ctrl-D on an empty one is the end.
  Outcome read(const char* prompt, std::string& line);

 private:
  static LineEditor& owner_of(editline* editor);
  static int read_character(editline* editor, wchar_t* character);
  bool read_byte(char& byte);
  Outcome read_unedited(std::string& line);
  void remember(const std::string& line);

  std::string history_path_;
  const std::function<int()> do_work_;
  editline* editor_ = nullptr;  // null without a terminal
  struct history* history_ = nullptr;
  std::string prompt_;
  int wait_ = -1;
  bool is_cancelled_ = false;
};

}  // namespace seafan
