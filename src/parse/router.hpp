// Sends each line to the stream of the host that wrote it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "gpureport/error.hpp"
#include "parse/hosts.hpp"
#include "parse/streams.hpp"

namespace gpureport {

class TooManyHosts : public Error {
 public:
  using Error::Error;
};

class Router {
 public:
  /// Throws TooManyHosts past the limits on what may be in progress.
  void take(const InputLine& line) { take(line, 0); }

  /// Whether a report is open, so that lines without an anchor matter.
  [[nodiscard]] bool in_report() const { return plain_.in_report() || hosts_in_report_ != 0; }

  /// Ends all streams, before text is skipped or at the end of the input.
  void cut_all(bool input_ends_mid_line = false);

  std::vector<Segment> take_segments() { return std::exchange(segments_, {}); }

 private:
  struct NameHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  void take(const InputLine& line, int depth);
  void take_lines(std::string_view lines, std::string_view prefix, const InputLine& from, int depth);
  void route(const InputLine& line, int depth);
  bool take_launcher_line(const InputLine& line);
  bool take_ruled_heading();
  Stream* stream_of(const Tag& tag, const InputLine& line);
  [[nodiscard]] bool continues_previous(const InputLine& line) const;
  void vote(const Tag& tag);
  void deliver(Stream& stream, const InputLine& line, std::string_view prefix, int depth);
  void cut_hosts_silent_since(std::uint64_t line);

  std::vector<Segment> segments_;
  Stream plain_;
  std::unordered_map<std::string, Stream, NameHash, std::equal_to<>> hosts_;
  std::size_t hosts_in_report_ = 0;
  std::size_t host_bytes_ = 0;
  std::uint64_t next_sweep_ = 0;

  bool prefixes_name_hosts_ = false;
  HostVote vote_;
  HostFamilies families_;
  std::size_t undecided_from_ = 0;  ///< The plain stream's lines from here on may turn out to be hosts'.

  Stream* previous_ = nullptr;  ///< Where the last line went.
  std::size_t previous_width_ = 0;
  bool previous_ended_ = true;
  bool previous_was_string_ = false;
  std::size_t widest_ = 0;
};

}  // namespace gpureport
