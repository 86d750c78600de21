#include "driver/saved_profile/known_shapes.h"

#include <bit>

#include "driver/saved_profile/naming.h"

namespace seafan {

void WeakCells::set(uint32_t index, const Cell* cell) {
  const uint32_t length = cells_ ? cells_->length() : 0;
  if (index >= length) {
    FixedArray* longer = FixedArray::make(rt_, std::bit_ceil(index + 1), Value::smi(0));
    for (uint32_t i = 0; i < length; ++i) longer->set(i, cells_->get(i));
    cells_ = longer;
  }
  cells_->set(index, Value::weak(cell));
}

void KnownShapes::note(const Shape* shape) {
  // A program that makes shapes without end is past its warm-up by then.
  constexpr uint32_t kMostShapes = 1 << 18;
  if (shape->serial() >= kMostShapes || shapes_.get<Shape>(shape->serial())) return;
  shapes_.set(shape->serial(), shape);
  unnamed_.push_back(shape->serial());
}

const std::string& KnownShapes::name_of(const Shape* shape) {
  const std::string*& name = names_[shape->serial()];
  if (!name) {
    auto& [text, namesakes] = *by_name_.try_emplace(shape_name(rt_, shape)).first;
    namesakes.push_back(shape->serial());
    name = &text;
  }
  return *name;
}

bool KnownShapes::has_met(const std::string& name) {
  for (const uint32_t serial : std::exchange(unnamed_, {})) {
    if (const auto* shape = shapes_.get<Shape>(serial)) name_of(shape);
  }
  return by_name_.contains(name);
}

bool KnownShapes::complete(RootedVector<Shape*>& found, const std::string& name, size_t count) {
  const auto has_name = [&](const Shape* shape) { return name_of(shape) == name; };
  if (std::cmp_greater_equal(std::ranges::count_if(found, has_name), count)) return true;
  if (!has_met(name)) return false;
  const size_t old_size = found.size();
  auto missing = static_cast<ptrdiff_t>(count) - std::ranges::count_if(found, has_name);
  for (const uint32_t serial : by_name_.at(name)) {
    auto* shape = shapes_.get<Shape>(serial);
    if (!shape || std::ranges::count(found, shape = shape->updated(rt_))) continue;
    found.push_back(shape);
    if (--missing < 0) break;
  }
  if (missing != 0) found.resize(old_size);
  return missing == 0;
}

}  // namespace seafan
