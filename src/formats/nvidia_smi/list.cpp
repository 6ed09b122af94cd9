// The lines of `nvidia-smi -L`.
#include "formats/nvidia_smi/cells.hpp"
#include "formats/nvidia_smi/format.hpp"

namespace gpureport::nvidia_smi {

namespace {

/// A wrap that is narrow enough to break a name breaks a UUID too, unless it breaks only between words.
bool keeps_words_whole(Run run) {
  return std::ranges::all_of(run, [](const Token* token) {
    const std::string_view uuid = token->get<std::string_view>("uuid").value_or("\n");
    return !std::ranges::contains(uuid, '\n') ||
           (uuid.contains("-\n") && std::ranges::count(uuid, '\n') == 1);
  });
}

}  // namespace

Report assemble_list(const Page& page, Run run) {
  const bool has_whole_words = keeps_words_whole(run);
  ReportBuilder builder(page, type::kind);
  for (const Token* token : run) {
    Device& device = builder.report.devices.emplace_back();
    take_cells(*token, device);
    builder.cite_last_device(*token);
    // After a hard wrap, a further break can only be the end of another program's line.
    const bool is_hard_wrapped = token->get<std::string_view>("name").value_or("").contains(seam);
    if (!has_broken_name(*token) || (has_whole_words && !is_hard_wrapped)) continue;
    builder.note(NoteCode::dropped, *token, "a name is broken across lines: " + excerpt(device.name));
    device.name.clear();
  }
  return std::move(builder).finish(run, false, false);
}

}  // namespace gpureport::nvidia_smi
