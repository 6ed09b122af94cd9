// A format of the tests' own, with a table and a matrix, goes through the shared stages unchanged.
#include "formats/formats.hpp"
#include "formats/report_builder.hpp"
#include "formats/token_actions.hpp"
#include "grammar/tables.hpp"
#include "support/checks.hpp"
#include "support/damage.hpp"

namespace gpureport::testing::formats_test {
namespace {
namespace slots {

constexpr TokenType row_type{.is_anchor = false};

using namespace grammar;

template <FactName Key>
using count = states<Key, unbroken_digits>;

template <class... Cells>
struct bordered_cells : seq<seq<star<cell_padding>, Cells, cell_border>..., row_end> {};

/// `| Slot 0 | 16 | 4 |` and `Speeds 1 2 3`
using lines =
    tokens<token<row_type, "| Slot",
                 bordered_cells<count<"index">, opt<count<"pcie_lanes">>, opt<count<"pcie_generation">>>>,
           token<row_type, "Speeds", matrix_cells<count<"size_bytes">>, row_end>>;

class SlotReader final : public Reader {
 public:
  using Reader::Reader;

  bool take(const Token& token) override {
    if (token.has("index")) {
      report_.devices.push_back({.index = token.get<std::uint32_t>("index"),
                                 .pcie_generation = token.get<std::uint32_t>("pcie_generation"),
                                 .pcie_lanes = token.get<std::uint32_t>("pcie_lanes")});
    } else {
      for (const Fact& fact : token.facts)
        report_.transfers.push_back({.size_bytes = value_as<std::uint64_t>(fact.value)});
    }
    return true;
  }

  void end_run() override { reports().push_back(std::exchange(report_, {})); }

 private:
  Report report_;
};

Report read(const std::string& text) {
  static const Lexicon own({{.rules = rules_of<lines>()}});
  static const Format format{.make_reader = [](const RepairedPage& repaired,
                                               std::vector<Report>& reports) -> std::unique_ptr<Reader> {
    return std::make_unique<SlotReader>(repaired, reports);
  }};
  Page page;
  for (const std::string& line : lines_of(text)) page.add(line, {page.lines.size() + 1});
  return read_page(page, std::array{&format}, own).at(0);
}

}  // namespace slots
}  // namespace

TEST_SUITE_BEGIN("formats");

TEST_CASE("an empty cell or a short row does not take its neighbour's value") {
  const std::string table =
      "| Slot 0 | 16 | 4 |\n| Slot 1 |    | 3 |\n| Slot 2 | 8 |\n| 5 |\nSpeeds 10 20\n30 40\n";
  for (const std::string& text : {table, prefixed(table, "12:00:{:02} > ")}) {
    const Report report = slots::read(text);
    CHECK(report.devices == std::vector<Device>{{.index = 0, .pcie_generation = 4, .pcie_lanes = 16},
                                                {.index = 1, .pcie_generation = 3}});
    CHECK(report.transfers == std::vector<Transfer>{{.size_bytes = 10}, {.size_bytes = 20}});
  }
}

TEST_CASE("each kind has its format") {
  for (const std::string_view name : names<Kind>) {
    const Report report{.kind = named<Kind>(name).value_or(Kind())};
    CHECK(name_of(format_of(report).kind) == name);
    CHECK_FALSE(format_of(report).title(report).empty());
  }
}

TEST_SUITE_END();

}  // namespace gpureport::testing::formats_test
