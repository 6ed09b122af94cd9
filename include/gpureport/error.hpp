#pragma once

#include <stdexcept>

namespace gpureport {

/// A question that could not be answered. The message is one line: the cause, then the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace gpureport
