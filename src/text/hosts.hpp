// Which prefixes name the writers of lines.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>

namespace gpureport {

inline constexpr std::size_t longest_host_name = 255;  ///< As in DNS.

/// A line, and where its leading times, levels and quoting marks end.
struct StampedLine {
  std::string_view rest;
  bool has_stamps = false;

  explicit StampedLine(std::string_view line);
};

struct Tag {
  /// One launcher gives all its hosts prefixes of one style: with or without stamps, and the same last mark.
  using Style = std::uint8_t;

  std::string_view host;
  std::string_view process;  ///< What syslog puts between the host and the rest.
  std::string_view rest;     ///< The line after its prefix.
  Style style = 0;

  /// Whether it may as well be the end of a wrapped label.
  [[nodiscard]] bool is_before_value() const;
};

/// Whether a line with an anchor plainly has no prefix.
bool is_bare_label(std::string_view line);

/// Whether the line is one of indented JSON, with no prefix.
bool is_bare_json(std::string_view line);

/// The host that the line's prefix would name, if it is a host's at all.
std::optional<Tag> tag_of(const StampedLine& line);

/// All that a line's start says by itself. It can be worked out on any thread.
struct LineStart {
  StampedLine stamped;
  std::optional<Tag> tag;

  explicit LineStart(std::string_view line) : stamped(line), tag(tag_of(stamped)) {}
};

/// Whether the name is a word such as "Note" or "status", which no machine is taken to have.
bool is_ordinary_word(std::string_view name);

/// Whether the name looks like a machine's, as "gpu01" does and "rank0" does not.
bool is_host_like(std::string_view name);

/// The number of a writer that is a task of srun or a rank of mpirun.
std::optional<std::uint64_t> task_number_of(std::string_view writer);

/// Decides whether the prefixes of a stretch of labelled lines name hosts. Hosts come back, or print the
/// same line one after another; line numbers and request identifiers do neither.
class HostVote {
 public:
  /// Counts a labelled line. True once the prefixes are found to name hosts.
  bool count(const Tag& tag, bool is_list_entry);

  /// The same for a table's row, which counts only under a labelled line with its own prefix.
  bool count_row(const Tag& tag);
  void reset();
  [[nodiscard]] bool empty() const { return lines_ == 0; }

 private:
  [[nodiscard]] bool is_won() const {
    return returns_ >= least_returns && returns_ * recent_hosts_.size() >= lines_;
  }

  static constexpr std::size_t remembered_lines = 8;
  static constexpr std::size_t least_returns = 2;  ///< Two identifiers may be equal by chance.

  std::array<std::size_t, remembered_lines> recent_hosts_{};
  std::size_t previous_text_ = 0;
  std::size_t previous_family_ = 0;
  std::size_t lines_ = 0;
  std::size_t returns_ = 0;
};

/// The families of the hosts seen so far: after gpu017, gpu018 is a host whatever it prints.
class HostFamilies {
 public:
  void add(std::string_view host);
  [[nodiscard]] bool has(std::string_view host) const;

 private:
  std::unordered_set<std::string> shapes_;
};

/// Whether the prefixes in this stretch of the input name hosts, and which names are hosts'.
class HostDetector {
 public:
  HostFamilies families;
  std::bitset<std::numeric_limits<Tag::Style>::max() + 1> styles;  ///< Those that were found to name hosts.
  std::size_t undecided_from = 0;  ///< The plain stream's lines from here on may turn out to be hosts'.

  [[nodiscard]] bool prefixes_name_hosts() const { return accepted_; }
  [[nodiscard]] bool is_at_rest() const { return vote_.empty() && undecided_from == 0 && styles.none(); }

  /// Counts a labelled line. True once there is enough evidence to accept.
  bool vote(const Tag& tag, bool is_list_entry) { return vote_.count(tag, is_list_entry); }
  bool vote_by_row(const Tag& tag) { return vote_.count_row(tag); }

  void accept(const Tag& tag) {
    families.add(tag.host);
    styles.set(tag.style);
    vote_.reset();
    accepted_ = true;
  }

  /// A labelled line had no prefix, so the plain stream's lines so far are no host's.
  void reject(std::size_t plain_lines) {
    restart();
    accepted_ = false;
    undecided_from = plain_lines;
  }

  /// The plain stream was emptied.
  void restart() {
    vote_.reset();
    undecided_from = 0;
  }

 private:
  HostVote vote_;
  bool accepted_ = false;
};

}  // namespace gpureport
