#include <doctest/doctest.h>

#include <tao/pegtl/contrib/analyze.hpp>

#include "grammar/bandwidth_test.hpp"
#include "grammar/device_query.hpp"
#include "grammar/environment.hpp"
#include "grammar/escapes.hpp"
#include "grammar/headings.hpp"
#include "grammar/launchers.hpp"
#include "grammar/nvbandwidth.hpp"
#include "grammar/nvidia_smi_query.hpp"
#include "grammar/prose.hpp"
#include "grammar/records.hpp"
#include "grammar/rich_text.hpp"
#include "grammar/shells.hpp"
#include "grammar/torch_environment.hpp"

namespace gpureport::grammar {

TEST_SUITE_BEGIN("grammar");

TEST_CASE_TEMPLATE("no rule can loop without consuming input", Rule, star<device_query::device_lines>,
                   star<device_query::frame>, star<bandwidth_test::lines>, star<nvbandwidth::lines>,
                   star<environment::lines>, star<sample_lines>, star<shell_noise>, star<other_text>,
                   mention_of_gpu, end_of_string_literal, headings::heading_between_rules,
                   device_query::unknown_line, escapes::terminal, escapes::backslashes, escapes::json_line,
                   escapes::word_diff<true, false>, star<rich_text::piece>, text_with_ellipsis,
                   escapes::quoted_printable, escapes::markup, escapes::typography, host_prefixes::stamps,
                   host_prefixes::tag_after_stamps, host_prefixes::family, headings::section_heading,
                   shells::prompt, launchers::failure, shells::could_not_run, shells::failed_call,
                   records::our_object, records::reports_member, records::outline, nvbandwidth::first_address,
                   nvbandwidth::listed_device) {
  CHECK(analyze<Rule>() == 0);
}

TEST_CASE_TEMPLATE("nor can a rule of the second pass", Rule, star<nvidia_smi_query::lines>,
                   star<torch_environment::lines>) {
  CHECK(analyze<Rule>() == 0);
}

TEST_CASE("the analysis does see through the handwritten rules") {
  CHECK(analyze<star<gap>>(-1) != 0);
  CHECK(analyze<star<spelling<"label">>>(-1) == 0);
}

TEST_SUITE_END();

}  // namespace gpureport::grammar
