// Collects the items of a list while it is parsed, without allocating.
#pragma once

#include <span>
#include <vector>

namespace seafan::inline syntax {

// The items lie on a stack that all lists of their type share. So only the youngest such list may grow.
template <class T>
class PendingList {
 public:
  explicit PendingList(std::vector<T>& stack) : stack_(stack), base_(stack.size()) {}
  PendingList(const PendingList&) = delete;
  ~PendingList() { stack_.erase(stack_.begin() + base_, stack_.end()); }

  void push_back(T item) { stack_.push_back(item); }
  size_t size() const { return stack_.size() - base_; }
  bool empty() const { return size() == 0; }
  const T& back() const { return stack_.back(); }
  std::span<T> items() const { return std::span(stack_).subspan(base_); }

 private:
  std::vector<T>& stack_;
  const size_t base_;
};

}  // namespace seafan::inline syntax
