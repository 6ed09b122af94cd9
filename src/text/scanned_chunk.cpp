#include "text/scanned_chunk.hpp"

#include "support/ascii.hpp"
#include "support/count_lines.hpp"

namespace gpureport {

void ScannedChunk::scan(const Scanner& scanner, bool reads_ahead) {
  constexpr std::size_t lines_per_anchor_if_dense = 8;
  anchors.clear();
  scanner.find_anchors(text, anchors);
  lines = count_lines(text);
  const bool is_dense = anchors.size() >= lines / lines_per_anchor_if_dense;
  // Asked once of a chunk that is full of reports, the question is spared for each of its lines.
  may_be_escaped = !is_dense || gpureport::may_be_escaped(text);
  prepared.clear();
  shown_lines.clear();
  if (!is_dense || !reads_ahead) return;
  prepared.reserve(lines + 1);
  std::span<const std::uint32_t> later = anchors;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view raw = take_through(rest, '\n');
    prepare(input_line(raw, take_anchors(later, text.size() - rest.size()), may_be_escaped), scanner);
  }
}

void ScannedChunk::prepare(InputLine line, const Scanner& scanner) {
  if (line.may_be_escaped && has_terminal_controls(line.text)) {
    const std::string& shown = shown_lines.emplace_front(without_terminal_controls(line.text));
    // Where the controls make several lines of one, the router parts them.
    if (!has_terminal_controls(shown) && !shown.contains('\n'))
      line = {shown,
              {.repairs = escapes_removed},
              scanner.has_anchor(shown),
              gpureport::may_be_escaped(shown),
              line.ended};
  }
  PreparedLine& added = prepared.emplace_back(line);
  if (!is_bare_label(line.text)) added.input.start = &added.start.emplace(line.text);
}

}  // namespace gpureport
