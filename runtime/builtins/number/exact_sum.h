// Adds doubles without any rounding until the end.
#pragma once

#include <array>

namespace seafan {

class ExactSum {
 public:
  void add(double number);
  // The nearest double, or the even one of two. With nothing added but -0, it is -0.
  double rounded() const;

 private:
  static constexpr int kBitsForEachBin = 32;

  // Every finite double is a whole multiple of 2^-1074, and bin n counts in 2^32n of those. None can overflow in fewer
  // than 2^42 additions.
  std::array<__int128, 2048 / kBitsForEachBin> bins_{};
  double special_ = -0.0;  // the sum of the infinities and NaNs, with +0 for each finite number but -0
};

}  // namespace seafan
