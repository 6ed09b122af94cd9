// Sends each line to the stream of the host that wrote it.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "text/host_streams.hpp"
#include "text/hosts.hpp"
#include "text/launchers.hpp"
#include "text/strays.hpp"
#include "text/turns.hpp"

namespace gpureport {

class Router {
 public:
  explicit Router(const Lexicon& lexicon) : lexicon_(lexicon), plain_(lexicon) {}

  /// Throws Error past the limits on what may be in progress.
  void take(const InputLine& line);

  /// Whether a report is open, so that lines without an anchor matter.
  [[nodiscard]] bool in_report() const { return plain_.in_report() || hosts_.any_in_report(); }

  /// Whether several hosts have written, so that any line may be that of one more.
  [[nodiscard]] bool has_several_hosts() const { return hosts_.opened() + headings_.count() > 1; }

  [[nodiscard]] bool has_hosts() const { return hosts_.opened() + headings_.count() != 0; }
  Strays& strays() { return strays_; }

  /// Whether it will route all further lines as a new router would. Strays bear only on `finish`.
  [[nodiscard]] bool is_at_rest() const;

  /// Ends all streams, before text is skipped.
  void cut_all();

  /// Ends the input.
  void finish();

  std::vector<Segment> take_segments();

 private:
  /// What is known of the lines so far that bears on the next.
  struct Previous {
    Stream* stream = nullptr;
    std::uint64_t number = 0;
    std::size_t width = 0;
    std::size_t widest_with_host = 0;
    bool ended = true;
    bool was_json_string = false;
    bool label_heads_table = false;  ///< That of the last line that voted on hosts.
  };

  // `depth` counts the JSON strings that a line was taken out of.
  void unescape(const InputLine& line, int depth);
  void take_lines(std::string_view lines, std::string_view prefix, const InputLine& from, int depth);
  void route(const InputLine& line, int depth);
  void route_by_prefix(const InputLine& line, int depth);
  void route_by_tag(const InputLine& line, const StampedLine& stamped, const std::optional<Tag>& tag,
                    int depth);
  void route_untagged(const InputLine& line, bool is_bare_label, int depth);
  bool route_by_turn(const std::string& host, const InputLine& line, const InputLine& rest, int depth);
  bool deliver(Stream& stream, const InputLine& line, const InputLine& rest, int depth);

  template <class Change>
  void change(Stream& stream, Change apply) {
    &stream == &plain_ ? apply() : hosts_.change(stream, apply);
  }

  void split_turns();
  void route_again(const Segment& mixed);
  Stream& open(std::string_view host);
  Stream& open_learned(std::string_view writer);
  Stream* stream_of(const Tag& tag, const InputLine& line);
  [[nodiscard]] bool continues_previous(const InputLine& line) const;
  [[nodiscard]] bool has_writer_of_its_own(const InputLine& line) const;
  [[nodiscard]] std::size_t first_line_of(const Tag& tag) const;
  bool wins_vote(const Tag& tag, const InputLine& line);
  void accept_hosts(const Tag& tag);
  void route_anew(const Page& lines);
  void cut_hosts_silent_since(std::uint64_t line);
  [[nodiscard]] InputLine line_of(std::string_view text, Line place) const;

  const Lexicon& lexicon_;
  Stream plain_;  ///< The lines that no prefix gives to a host.
  Headings headings_{plain_};
  HostStreams hosts_;
  HostDetector detector_;
  Strays strays_;
  Previous previous_;
  std::vector<Segment> segments_;
  Turns turns_{lexicon_, segments_};
};

}  // namespace gpureport
