#include "parse/stages.hpp"

#include <algorithm>
#include <iterator>

#include "formats/formats.hpp"
#include "text/decode.hpp"

namespace gpureport {

Stages::Stages(std::unique_ptr<ByteSource> bytes, const std::string& name, const Receiver& receiver,
               const ParseOptions& options)
    : receiver_(receiver),
      folding_(options.fold),
      wants_origins_(options.origins),
      file_(name),
      text_(decoded(std::move(bytes))),
      chunker_(*text_, options.chunk_bytes),
      regions_(lexicon(), options.scan),
      outcome_{name} {}

bool Stages::read(Chunk& chunk, std::span<char> buffer) {
  auto next = chunker_.next(buffer);
  if (!next) return false;
  chunk.scanned.text = next->text;
  chunk.fill = std::move(next->fill);
  chunk.error = chunker_.error();
  chunk.bytes_so_far = chunker_.bytes();
  chunk.is_last = chunker_.at_end() || refused_;
  return true;
}

void Stages::scan(Chunk& chunk, unsigned threads) const {
  constexpr unsigned fewest_that_wait_for_router = 4;
  try {
    if (chunk.fill) chunk.fill();
  } catch (const Error& error) {
    chunk.scanned.text = {};
    chunk.error = error;
    chunk.is_last = true;
  }
  chunk.scanned.scan(lexicon().scanner(), threads >= fewest_that_wait_for_router);
  if (!chunk.scanned.prepared.empty() && !has_hosts_)
    chunk.ahead = Regions::route_ahead(chunk.scanned, lexicon());
}

void Stages::route(Chunk& chunk) {
  chunk.segments.clear();
  chunk.parsed.clear();
  if (refused_) return;
  try {
    chunk.segments = regions_.feed(chunk.scanned, std::exchange(chunk.ahead, {}), chunk.is_last);
    has_hosts_ = regions_.has_hosts();
  } catch (const Error& refusal) {
    chunk.error = refusal;
  }
  if (chunk.error) refused_ = true;
  chunk.parsed.resize(chunk.segments.size());
}

void Stages::parse(Chunk& chunk, std::span<Segment> some) const {
  for (Segment& segment : some) {
    auto& [parsed, digests] = chunk.parsed[static_cast<std::size_t>(&segment - chunk.segments.data())];
    segment.page.wants_origins = wants_origins_;
    parsed = parse_segment(std::move(segment));
    if (folding_) digests = std::vector<Digest>(parsed.reports.begin(), parsed.reports.end());
  }
}

void Stages::collect(Chunk& chunk) {
  receiver_.text(chunk.scanned.text);
  fail(chunk.error);  // It comes first, since it explains a record that it cut off.
  std::vector<Report> ended;
  for (auto& [parsed, digests] : chunk.parsed) {
    fail(parsed.error);
    const std::size_t digested = parsed.reports.size();
    std::ranges::move(hosts_.record(parsed), std::back_inserter(parsed.reports));
    const std::size_t first = ended.size();
    for (std::size_t index = 0; index < parsed.reports.size(); ++index) {
      Report& report = parsed.reports[index];
      for (Source& source : report.sources) {
        (source.file.str().empty() ? source.file : source.saved_in) = file_;
      }
      if (folding_) {
        if (index < digested) {
          fold_.add(std::move(report), digests[index]);
        } else {
          fold_.add(report, Digest(report));
        }
      } else {
        hosts_.name_host(ended.emplace_back(std::move(report)));
      }
    }
    // Error lines go back to their place among the segment's reports.
    if (parsed.reports.size() != digested)
      std::ranges::stable_sort(std::span(ended).subspan(first), {},
                               [](const Report& report) { return report.sources.front().first_line; });
  }
  deliver(std::move(ended));
  outcome_.bytes = chunk.bytes_so_far;
  receiver_.progress(outcome_.name, outcome_.bytes);
}

FileOutcome Stages::finish() && {
  std::vector<Report> absent = hosts_.finish();
  for (Report& report : absent) report.sources.front().file = file_;
  if (folding_) {
    for (const Report& report : absent) fold_.add(report, Digest(report));
    std::move(fold_).finish([&](std::vector<Report> reports) {
      for (Report& report : reports) hosts_.name_host(report);
      deliver(std::move(reports));
    });
  } else {
    deliver(std::move(absent));
  }
  return std::move(outcome_);
}

void Stages::deliver(std::vector<Report> reports) {
  outcome_.reports += reports.size();
  if (!reports.empty()) receiver_.reports(std::move(reports));
}

void Stages::fail(const std::optional<Error>& error) {
  if (!error || !outcome_.error.empty()) return;
  outcome_.error = outcome_.name + ": " + error->what();
  outcome_.error_code = error->code();
}

}  // namespace gpureport
