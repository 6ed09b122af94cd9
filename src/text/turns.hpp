// Writers that take turns within one stream, behind prefixes that no rule knows.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "text/host_streams.hpp"
#include "text/writer_prefixes.hpp"

namespace gpureport {

class Turns {
 public:
  Turns(const Lexicon& lexicon, std::vector<Segment>& segments) : lexicon_(lexicon), segments_(segments) {}

  /// Takes out the next new segment that holds writers in turn. From then on `writer_of` tells them apart.
  std::optional<Segment> take_mixed();

  /// Gives back a segment that was waiting for the next one of its stream.
  void release();

  /// The segments were taken away.
  void restart() { checked_ = 0; }

  /// The writer of a line of the mixed segment that was taken last. Its name starts with the host's.
  [[nodiscard]] std::optional<WriterPrefixes::Writer> writer_of(const std::string& host,
                                                                const InputLine& line) const;

  /// The same for a later line of the host's stream. Prefixes that no longer fit the text are forgotten.
  std::optional<WriterPrefixes::Writer> follow(const std::string& host, const InputLine& line,
                                               HostStreams& writers);

  [[nodiscard]] bool has_new_segments() const { return checked_ != segments_.size(); }
  [[nodiscard]] bool empty() const { return by_host_.empty(); }
  [[nodiscard]] bool is_at_rest() const { return empty() && !waiting_ && !has_new_segments(); }

 private:
  struct Learned {
    WriterPrefixes prefixes;
    bool with_process;
    std::size_t misses = 0;  ///< Lines with an anchor and no writer, since a known writer's last.
  };

  std::optional<Segment> joined_to_waiting(Segment& next);
  bool learn_from(const Segment& segment, const LabelledLines& labelled);

  const Lexicon& lexicon_;
  std::vector<Segment>& segments_;
  std::size_t checked_ = 0;

  /// A writer whose whole output lies within another's ends the segment before it shows that they take turns.
  std::optional<Segment> waiting_;
  LabelledLines lines_of_waiting_;
  std::map<std::string, Learned> by_host_;
};

}  // namespace gpureport
