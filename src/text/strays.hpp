// Lines whose prefix was not known to name a host when they were read.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "text/hosts.hpp"
#include "text/stream.hpp"

namespace gpureport {

/// Keeps one line for each such name, until the input has shown how its launcher marks hosts.
class Strays {
 public:
  void add(const Tag& tag, const InputLine& line);

  /// Adds those of later lines. Only if there is room is that the same as adding each line.
  void add(Strays later);
  [[nodiscard]] bool has_room_for(const Strays& later) const;

  void for_each_place(const auto& change) {
    for (auto& [key, stray] : by_name_) change(stray.place);
  }

  /// Adds a segment for each name that may be a host's.
  void finish(const HostDetector& detector, std::vector<Segment>& out);

 private:
  struct Stray {
    std::string words;
    Line place;
    bool failed = false;
    bool anchored = false;
  };

  std::map<std::pair<std::string, Tag::Style>, Stray> by_name_;
};

}  // namespace gpureport
