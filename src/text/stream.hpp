// The text of each writer, collected until it can be cut off as a segment.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/json_splitter.hpp"
#include "text/segment.hpp"

namespace gpureport {

struct LineStart;

struct InputLine {
  std::string_view text;  ///< Without its terminator.
  Line place;
  bool anchored = false;
  bool may_be_escaped = false;
  bool ended = true;  ///< False for a piece of a very long line, and for a last line without a newline.
  std::uint32_t process_bytes = 0;  ///< How much of what stood before the text is syslog's name of a process.
  const LineStart* start = nullptr;  ///< Of this text, if that was read ahead.

  [[nodiscard]] std::string_view with_process() const {
    return {text.data() - process_bytes, text.size() + process_bytes};
  }
};

/// How many lines may follow an anchor before a report is taken to have ended.
inline constexpr std::size_t max_unanchored_lines = 100;

class Stream {
 public:
  explicit Stream(const Lexicon& lexicon, std::string host = {})
      : lexicon_(lexicon), host_(std::move(host)) {}

  /// Takes the line if it is part of a JSON record.
  bool take_record(const InputLine& line, std::vector<Segment>& out);

  /// Takes a line of text, and cuts a segment where a report ends.
  void take_text(const InputLine& line, std::vector<Segment>& out);

  /// Removes the lines from the `first` on, so that they can be routed anew.
  Page take_back(std::size_t first);

  void cut(std::vector<Segment>& out);
  void rename(std::string_view host, std::vector<Segment>& out);
  void mark_as_learned() { is_learned_ = true; }
  void cut_last_line() { page_.cut_last_line(); }

  [[nodiscard]] const std::string& host() const { return host_; }
  [[nodiscard]] std::size_t lines() const { return page_.lines.size(); }
  [[nodiscard]] std::string_view line(std::size_t index) const { return page_.line(index); }
  [[nodiscard]] std::size_t bytes() const { return page_.text.size(); }
  [[nodiscard]] std::uint64_t last_line() const { return last_line_; }
  [[nodiscard]] bool in_record() const { return json_ != nullptr; }
  [[nodiscard]] bool in_report() const { return anchored_ || in_record(); }
  [[nodiscard]] bool empty() const { return page_.lines.empty() && !in_record(); }
  [[nodiscard]] bool is_at_rest() const {
    return empty() && unanchored_lines_ == 0 && echoes_ == 0 && process_.empty();
  }

 private:
  [[nodiscard]] bool must_cut_before(const InputLine& line) const;
  [[nodiscard]] bool ends_in_flood() const;
  void count_echo(std::string_view line);
  void keep_processes_if_several(const InputLine& line);
  void cut_text(std::vector<Segment>& out);
  void cut_between_rows(std::vector<Segment>& out);

  const Lexicon& lexicon_;
  std::string host_;
  Page page_;
  std::unique_ptr<JsonSplitter> json_;
  std::uint64_t last_line_ = 0;
  std::size_t unanchored_lines_ = 0;
  std::size_t echoes_ = 0;  ///< Lines that end as the one before them: as many writers may be in step.
  std::string process_;     ///< That of the page's first line with an anchor.
  bool has_processes_ = false;
  bool has_heading_ = false;
  bool is_learned_ = false;
  bool anchored_ = false;
};

}  // namespace gpureport
