#include "text/strays.hpp"

#include "record/limits.hpp"
#include "support/ascii.hpp"
#include "text/launchers.hpp"
#include "text/token_position.hpp"

namespace gpureport {
namespace {

// Request identifiers are new on each line, and must leave room for the names that failed.
constexpr std::size_t most_without_failure = limits::hosts_at_once / 50;

}  // namespace

void Strays::add(const Tag& tag, const InputLine& line) {
  constexpr std::size_t longest_words = 400;  // More than a record shows of them.

  const bool failed = says_command_failed(tag.rest);
  const bool may_be_line_number = is_number(tag.host);
  if (by_name_.size() >= (failed ? limits::hosts_at_once : most_without_failure) ||
      (!failed && (may_be_line_number || !has_words(tag.rest))))
    return;
  const auto [entry, is_new] = by_name_.try_emplace({std::string(tag.host), tag.style});
  if (is_new || (failed && !entry->second.failed))
    entry->second = {std::string(tag.rest.substr(0, longest_words)), line.place, failed, line.anchored};
}

void Strays::add(Strays later) {
  by_name_.merge(later.by_name_);
  for (auto& [key, stray] : later.by_name_) {
    if (Stray& known = by_name_.at(key); stray.failed && !known.failed) known = std::move(stray);
  }
}

bool Strays::has_room_for(const Strays& later) const {
  return later.by_name_.empty() || by_name_.size() + later.by_name_.size() < most_without_failure;
}

void Strays::finish(const HostDetector& detector, std::vector<Segment>& out) {
  for (const auto& [key, stray] : by_name_) {
    const auto& [name, style] = key;
    // Where no host has shown a style, only a failure to run a known program counts.
    if (detector.styles.none() ? !(stray.failed && stray.anchored) : !detector.styles.test(style)) continue;
    out.push_back({.form = stray.anchored ? Segment::Form::text : Segment::Form::unanchored,
                   .host = name,
                   .page = {},
                   .is_stray = true});
    out.back().page.add(stray.words, stray.place);
  }
  by_name_.clear();
}

}  // namespace gpureport
