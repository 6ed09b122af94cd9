#include <algorithm>
#include <ranges>

#include "formats/environment/format.hpp"
#include "formats/report_builder.hpp"
#include "formats/samples/tokens.hpp"
#include "record/symptoms.hpp"

namespace gpureport::environment {

namespace {

/// Each program's line is a report of its own, since in a log of two runs one's nvcc may touch the other's
/// nvidia-smi.
class EnvironmentReader final : public Reader {
 public:
  using Reader::Reader;

  bool take(const Token& token) override {
    // The other samples fail in the words of the two that are read.
    const bool is_left_over =
        token.is(samples::type::stderr_failure) ||
        (token.is(samples::type::verdict) && token.get<Result>("result") == Result::fail && token.alone());
    if ((token.type->format != type::kind && !is_left_over) || is_fact_of_collect_env(token)) return false;
    if (!run_.empty() && !continues_run(token)) end_run();
    run_.push_back(&token);
    return true;
  }

  void end_run() override {
    if (run_.empty()) return;
    ReportBuilder builder(repaired().page, type::kind);
    for (const Token* token : run_) {
      if (!token->is(type::line)) continue;
      builder.take_report_facts(*token);
      if (token->has("message")) builder.take_failure(*token);
    }
    if (!run_.front()->is(type::line)) add_symptoms(builder.report.symptoms);
    if (builder.report != Report{.kind = type::kind})
      reports().push_back(std::move(builder).finish(run_, false, false));
    run_.clear();
  }

  /// Standard error, or a second terminal, may put its lines in the middle of a report.
  [[nodiscard]] bool ends_other_runs() const override { return false; }

 private:
  /// People's own scripts print that line too, and then it is a symptom.
  [[nodiscard]] bool is_fact_of_collect_env(const Token& token) const {
    if (!token.is(type::message) || token.get<std::string_view>(own::words) != "CUDA available") return false;
    constexpr std::size_t reach = 3;  // In tokens. Some of its labels are other programs' too.
    const std::span<const Token> all = repaired().tokens;
    const auto index = static_cast<std::size_t>(&token - all.data());
    return std::ranges::any_of(all.subspan(index - std::min(index, reach)) | std::views::take(2 * reach + 1),
                               [&](const Token& other) {
                                 return other.type->format == Kind::torch_environment &&
                                        (&other < &token ? distance(other, token) : distance(token, other)) <=
                                            max_gap_lines;
                               });
  }

  [[nodiscard]] bool continues_run(const Token& token) const {
    const Token& last = *run_.back();
    if (&token != &last + 1 || distance(last, token) > max_gap_lines_in_order) return false;
    const bool are_watchdog_keys =
        run_.size() == 1 && ((last.has("tdr_level") && token.has("tdr_delay_seconds")) ||
                             (last.has("tdr_delay_seconds") && token.has("tdr_level")));
    return are_watchdog_keys || (!last.is(type::line) && !token.is(type::line));
  }

  void add_symptoms(std::vector<Symptom>& symptoms) const {
    // A log that was run together has many on a line, so only those that stand close are taken as one.
    constexpr std::uint32_t most_apart = 200;
    const auto are_apart = [](const Token* a, const Token* b) {
      return a->last_line != b->first_line || b->begin - a->end > most_apart;
    };
    for (Run rest = run_; !rest.empty();) {
      const auto size =
          std::min(static_cast<std::size_t>(std::ranges::adjacent_find(rest, are_apart) - rest.begin()) + 1,
                   rest.size());
      auto symptom = symptom_in(repaired().page, rest.first(size));
      rest = rest.subspan(size);
      if (symptom) add_symptom(std::move(*symptom), symptoms);
    }
  }

  std::vector<const Token*> run_;
};

}  // namespace

std::unique_ptr<Reader> make_reader(const RepairedPage& repaired, std::vector<Report>& reports) {
  return std::make_unique<EnvironmentReader>(repaired, reports);
}

}  // namespace gpureport::environment
