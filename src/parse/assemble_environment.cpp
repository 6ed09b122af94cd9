#include "parse/assemble.hpp"

namespace gpureport {

void assemble_environment(const Page& page, Run run, std::vector<Report>& reports) {
  Draft draft(page, Kind::environment);
  for (const Token* token : run) {
    draft.take_report_facts(*token);
    if (present(token->value("message"))) draft.take_failure(*token);
  }
  if (draft.report != Report{.kind = Kind::environment})
    reports.push_back(std::move(draft).finish(run, false, false));
}

}  // namespace gpureport
