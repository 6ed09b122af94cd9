// What launchers say about their hosts outside any prefix.
#pragma once

#include <optional>
#include <vector>

#include "text/hosts.hpp"
#include "text/stream.hpp"

namespace gpureport {

/// Gives the lines without a prefix the name of the heading that they stand under.
class Headings {
 public:
  explicit Headings(Stream& plain) : plain_(plain) {}

  /// True if the line is a heading and nothing more.
  bool take(const InputLine& line, const StampedLine& stamped, std::vector<Segment>& out);

  [[nodiscard]] bool has_doubtful_title() const { return doubtful_title_line_.has_value(); }
  /// For a label without a prefix. It shows that a bare title just above it was no empty line of a
  /// launcher's. Returns the lines from the first such title on, which are to be routed again.
  [[nodiscard]] Page take_back_bare_titles(const InputLine& label, std::size_t first_undecided);
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] bool is_at_rest() const {
    return count_ == 0 && !doubtful_title_line_ && !takes_bare_titles_ && !counts_gpus_;
  }

 private:
  /// A file that `tail` shows may hold a whole terminal session. Then its first line is a prompt.
  enum class Prompts : std::uint8_t { end_section, may_be_content, are_content };

  void start_section(std::string_view hosts, Prompts prompts, std::vector<Segment>& out);
  bool take_minion_failure(const InputLine& line, std::vector<Segment>& out);
  bool take_rule(std::vector<Segment>& out);
  void end_section_at_prompt(std::string_view line, std::vector<Segment>& out);

  Stream& plain_;
  std::size_t count_ = 0;
  std::optional<std::uint64_t> doubtful_title_line_;
  bool takes_bare_titles_ = false;
  bool counts_gpus_ = false;
  Prompts prompts_ = Prompts::end_section;
};

/// True if the line is a launcher's own. Where it names hosts, it becomes a segment.
bool take_launcher_message(const InputLine& line, const StampedLine& stamped, std::vector<Segment>& out);

/// True if the words, which may follow a task's prefix, say that the launcher gave up. They become a segment.
bool take_abandonment(std::string_view words, Line place, std::vector<Segment>& out);

/// Whether the line tells of a crash or a kill.
bool tells_of_death(std::string_view line);

/// The host in a loop's title or in a prompt; empty if the line is neither.
std::string_view host_in_title(std::string_view line);

/// Whether the line is one that a launcher may print between its hosts' lines.
bool is_launcher_remark(const StampedLine& line);

/// Whether these are the words of a shell, of ssh or of this program when a command has failed.
bool says_command_failed(std::string_view words);

}  // namespace gpureport
