#include <doctest/doctest.h>

#include <tao/pegtl/contrib/analyze.hpp>

#include "grammar/escapes.hpp"
#include "grammar/records.hpp"
#include "grammar/reports.hpp"
#include "grammar/writers.hpp"

namespace gpureport::grammar {

TEST_SUITE_BEGIN("grammar");

TEST_CASE_TEMPLATE("no rule can loop without consuming input", Rule, reports, mention_of_gpu,
                   end_of_string_literal, writers::heading_between_rules, device_query::unknown_line,
                   escapes::terminal, escapes::backslashes, escapes::json_line, escapes::quoted_printable,
                   escapes::markup, escapes::typography, writers::tagged_line, writers::section_heading,
                   writers::launcher_complaint, records::our_object, records::reports_member) {
  CHECK(analyze<Rule>() == 0);
}

TEST_CASE("the analysis does see through the handwritten rules") {
  CHECK(analyze<star<gap>>(-1) != 0);
  CHECK(analyze<star<spelling<"label">>>(-1) == 0);
}

TEST_SUITE_END();

}  // namespace gpureport::grammar
