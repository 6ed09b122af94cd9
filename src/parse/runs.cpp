#include "parse/runs.hpp"

#include <optional>
#include <vector>

#include "parse/blocks.hpp"
#include "parse/lexer.hpp"
#include "support/ascii.hpp"

namespace gpureport {
namespace {

/// How far a report may be drowned in other text where its next line is plainly the next.
constexpr std::uint32_t far = 100;

/// Every program prints its parts in this order, so a step back starts another run.
enum class Stage : std::uint8_t {
  starting,
  banner,
  count,
  devices,
  mode,
  results,
  summary,
  verdict,
  trailer
};

struct Part {
  std::optional<Kind> program;  ///< Empty if several programs print it.
  Stage stage;
  bool repeats = false;
};

Part part_of(Role role) {
  using enum Kind;
  switch (role) {
    case Role::starting: return {std::nullopt, Stage::starting, true};
    case Role::query_banner: return {device_query, Stage::banner};
    case Role::count: return {device_query, Stage::count};
    case Role::quoted_device:
    case Role::field:
    case Role::terse_field:
    case Role::guessed_cores: return {device_query, Stage::devices, true};
    case Role::peer: return {device_query, Stage::results, true};
    case Role::summary: return {device_query, Stage::summary, true};
    case Role::query_failure: return {device_query, Stage::summary};
    case Role::bandwidth_banner: return {bandwidth_test, Stage::banner};
    case Role::cumulative: return {bandwidth_test, Stage::count};
    case Role::running_on: return {bandwidth_test, Stage::count, true};
    case Role::mode: return {bandwidth_test, Stage::mode};
    case Role::heading:
    case Role::memory:
    case Role::write_combined:
    case Role::table_header:
    case Role::row:
    case Role::csv_row: return {bandwidth_test, Stage::results, true};
    case Role::bandwidth_failure: return {bandwidth_test, Stage::summary};
    case Role::disclaimer: return {bandwidth_test, Stage::trailer};
    case Role::nvbandwidth_banner: return {nvbandwidth, Stage::banner};
    case Role::nvbandwidth_header: return {nvbandwidth, Stage::count, true};
    case Role::test:
    case Role::figures:
    case Role::sum: return {nvbandwidth, Stage::results, true};
    case Role::environment: return {environment, Stage::results, true};
    case Role::device: return {std::nullopt, Stage::devices, true};
    case Role::stderr_failure: return {std::nullopt, Stage::summary, true};
    case Role::verdict:
    case Role::old_verdict:
    case Role::chatter: break;
  }
  return {std::nullopt, Stage::verdict};
}

/// The program whose source file a failure names.
std::optional<Kind> program_named_in(const Token& failure) {
  const std::string path = failure.text("file");
  const std::string_view file = std::string_view(path).substr(path.find_last_of('/') + 1);
  if (contains(file, "deviceQuery")) return Kind::device_query;
  if (contains(file, "bandwidthTest")) return Kind::bandwidth_test;
  return std::nullopt;
}

class Divider {
 public:
  Divider(const Page& page, std::span<const Token> tokens, const std::function<void(Kind, Run)>& take)
      : page_(page), tokens_(tokens), take_(take) {
    run_.reserve(tokens.size());
  }

  void divide() {
    for (const Token& token : tokens_) add(token);
    end_run();
    end_environment();
  }

 private:
  void add(const Token& token) {
    const Part part = part_of(token.role);
    if (part.program == Kind::environment) return add_environment(token);
    if (token.role == Role::starting) return;
    if (token.role == Role::stderr_failure) return add_stderr_failure(token);
    if (is_stray(token)) return;

    const std::optional<Kind> program = token.role == Role::device ? program_of_device(token) : part.program;
    if (token.role == Role::device && !program) return;
    if (!continues(token, part, program)) {
      if (!program) return;
      start_run(*program);
    }
    if (stage_ == Stage::starting) add_starting_line_before(token);
    run_.push_back(&token);
    stage_ = std::max(stage_, part.stage);
    has_banner_ = has_banner_ || part.stage == Stage::banner;
    if (present(token.value("index"))) last_device_ = &token;
    if (is_field(token.role) && !token.facts.empty()) last_field_ = &token;
    if (token.role == Role::heading || (token.role == Role::csv_row && !token.unreadable))
      last_table_ = &token;
    if (versions_ == nullptr && present(token.value("driver_version"))) versions_ = &token;
  }

  void start_run(Kind program) {
    end_run();
    program_ = program;
  }

  void add_starting_line_before(const Token& first) {
    const Token* const before = neighbour(first, -1);
    if (before != nullptr && before->role == Role::starting && distance(*before, first) == 0)
      run_.push_back(before);
  }

  void end_run() {
    if (!run_.empty()) take_(program_, run_);
    run_.clear();
    stage_ = Stage::starting;
    has_banner_ = failed_early_ = false;
    last_device_ = last_field_ = last_table_ = versions_ = nullptr;
  }

  [[nodiscard]] const Token* neighbour(const Token& token, std::ptrdiff_t offset) const {
    const std::ptrdiff_t index = &token - tokens_.data() + offset;
    return index >= 0 && index < std::ssize(tokens_) ? &tokens_[static_cast<std::size_t>(index)] : nullptr;
  }

  [[nodiscard]] bool is_open(Kind program) const { return !run_.empty() && program_ == program; }
  [[nodiscard]] std::uint32_t distance_to(const Token& token) const { return distance(*run_.back(), token); }

  /// Some tokens are so ordinary that they mean something only in their place, and must not end a run.
  [[nodiscard]] bool is_stray(const Token& token) const {
    switch (token.role) {
      case Role::row:
        return !is_open(Kind::bandwidth_test) || stage_ != Stage::results || distance_to(token) > near;
      case Role::nvbandwidth_header: return !is_open(Kind::nvbandwidth);
      case Role::figures:
      case Role::sum: return !is_open(Kind::nvbandwidth) || stage_ != Stage::results;
      case Role::test:
        return !is_open(Kind::nvbandwidth) && !contains(token.text("test"), "_copy") &&
               !contains(token.text("test"), "_memcpy_");
      case Role::verdict:
      case Role::old_verdict: return is_foreign_verdict(token);
      case Role::device:
      case Role::quoted_device: return is_foreign_header(token);
      default: return false;
    }
  }

  [[nodiscard]] bool is_foreign_verdict(const Token& verdict) const {
    if (run_.empty()) return true;
    if (verdict.role == Role::old_verdict &&
        (verdict.words_before || (verdict.words_after && !starts_on_its_line(verdict))))
      return true;
    if (distance_to(verdict) == 0) return false;
    // After other text, a run that showed no failure has not failed.
    const bool has_failure = std::ranges::any_of(run_, [](const Token* token) {
      return present(token->value("message")) || present(token->value("code"));
    });
    return verdict.words_before || (verdict.get<Result>("result") == Result::fail && !has_failure);
  }

  /// In text that was run together, the next program's path follows on the same line.
  [[nodiscard]] bool starts_on_its_line(const Token& token) const {
    const Token* const next = neighbour(token, 1);
    return next != nullptr && next->role == Role::starting && distance(token, *next) == 0;
  }

  /// Another program's `Device 0:` line in the middle of a block.
  [[nodiscard]] bool is_foreign_header(const Token& header) const {
    const Token* const next = neighbour(header, 1);
    if (header.role == Role::device && !run_.empty() && run_.back()->role == Role::quoted_device) return true;
    return last_field_ != nullptr && stage_ == Stage::devices && !has_later_index(header) &&
           next != nullptr && is_field(next->role) && !next->facts.empty() &&
           follows_closely(*last_field_, *next);
  }

  [[nodiscard]] bool has_later_index(const Token& header) const {
    const auto index = header.get<std::uint64_t>("index");
    return last_device_ != nullptr ? index > last_device_->get<std::uint64_t>("index")
                                   : last_field_ == nullptr || index > 0U;
  }

  /// Many programs print `Device 0: name`. Its company shows whose this one is.
  [[nodiscard]] std::optional<Kind> program_of_device(const Token& device) const {
    if (!run_.empty() && program_ != Kind::device_query && stage_ <= Stage::devices &&
        distance_to(device) <= near)
      return program_;
    constexpr int most_listed = 64;
    const Token* next = neighbour(device, 1);
    for (int listed = 0; next != nullptr && next->role == Role::device && listed < most_listed; ++listed)
      next = neighbour(*next, 1);
    if (next == nullptr) return std::nullopt;
    if (next->role == Role::mode && distance(*neighbour(*next, -1), *next) == 0) return Kind::bandwidth_test;
    const bool is_next_device =
        is_open(Kind::device_query) && last_device_ != nullptr && has_later_index(device);
    const bool heads_block = distance(device, *next) == 0 && is_field(next->role) && !next->facts.empty() &&
                             (is_next_device || opens_block(*next));
    return heads_block ? std::optional(Kind::device_query) : std::nullopt;
  }

  [[nodiscard]] bool continues(const Token& token, const Part& part, std::optional<Kind> program) const {
    if (run_.empty() || program.value_or(program_) != program_) return false;
    if (program_ == Kind::bandwidth_test && token.role == Role::mode && stage_ == Stage::results) {
      // CUDA 2.2 names the mode again before each table.
      const Token* const next = neighbour(token, 1);
      return next != nullptr && next->role == Role::heading && run_.front()->role != Role::heading &&
             continues_tables(*next, token);
    }
    if (part.stage < stage_ || (part.stage == stage_ && !part.repeats)) return false;
    if (program_ == Kind::device_query) return continues_query(token);
    if (token.role == Role::heading || token.role == Role::csv_row) return continues_tables(token, token);
    if (token.role == Role::device && !has_later_index(token)) return false;
    return distance_to(token) <= (program_ == Kind::nvbandwidth && has_banner_ ? far : near);
  }

  [[nodiscard]] bool continues_query(const Token& token) const {
    bool plainly_next = has_banner_ && token.role != Role::verdict;
    if (present(token.value("index"))) {
      if (!has_later_index(token) || changes_version(neighbour(token, 1))) return false;
    } else if (is_field(token.role) && !token.facts.empty() && last_field_ != nullptr &&
               last_field_ > last_device_) {
      if (changes_version(&token) || moves_to_another_gpu(token)) return false;
      plainly_next = follows_closely(*last_field_, token);
    }
    return distance_to(token) <= (plainly_next ? far : near);
  }

  /// Lines were left out, and the words in their place speak of a GPU.
  [[nodiscard]] bool moves_to_another_gpu(const Token& field) const {
    return distance_to(field) != 0 && skips_lines(*last_field_, field) &&
           speaks_of_gpu(page_.slice(run_.back()->end, field.begin));
  }

  [[nodiscard]] bool changes_version(const Token* field) const {
    if (versions_ == nullptr || field == nullptr || !is_field(field->role)) return false;
    return std::ranges::any_of(field->facts, [&](const Fact& fact) {
      return fact.key.report_field() != nullptr && present(versions_->value(fact.key)) &&
             versions_->value(fact.key) != fact.value;
    });
  }

  /// Directions come in a fixed order, and sizes rise. Without a head, words in between end a run.
  [[nodiscard]] bool continues_tables(const Token& table, const Token& first) const {
    if (last_table_ == nullptr) return distance_to(first) <= near;
    if (distance_to(first) > (has_banner_ || last_device_ != nullptr ? near : 2)) return false;
    const auto place = [](const Token& token) {
      return std::pair(token.get<Direction>("direction"), token.get<std::uint64_t>("size_bytes"));
    };
    return table.unreadable || place(table) > place(*last_table_);
  }

  /// Standard error is not buffered, so its line may come before the banner of its run.
  void add_stderr_failure(const Token& failure) {
    const auto named = program_named_in(failure);
    const bool ours = !run_.empty() && !failed_early_ && stage_ < Stage::verdict &&
                      program_ != Kind::nvbandwidth && named.value_or(program_) == program_ &&
                      distance_to(failure) <= (named ? near : 0);
    if (!ours) {
      if (!named) return;
      start_run(*named);
      failed_early_ = true;
    }
    run_.push_back(&failure);
  }

  void add_environment(const Token& token) {
    const auto repeats = [&](const Token* earlier) {
      return std::ranges::any_of(token.facts,
                                 [&](const Fact& fact) { return present(earlier->value(fact.key)); });
    };
    if (!environment_.empty() &&
        (std::ranges::any_of(environment_, repeats) || distance(*environment_.back(), token) > far)) {
      end_environment();
    }
    environment_.push_back(&token);
  }

  void end_environment() {
    if (!environment_.empty()) take_(Kind::environment, environment_);
    environment_.clear();
  }

  const Page& page_;
  std::span<const Token> tokens_;
  const std::function<void(Kind, Run)>& take_;
  std::vector<const Token*> environment_;

  std::vector<const Token*> run_;
  Kind program_ = Kind::device_query;
  Stage stage_ = Stage::starting;
  bool has_banner_ = false;
  bool failed_early_ = false;
  const Token* last_device_ = nullptr;
  const Token* last_field_ = nullptr;
  const Token* last_table_ = nullptr;
  const Token* versions_ = nullptr;
};

}  // namespace

void for_each_run(const Page& page, std::span<const Token> tokens,
                  const std::function<void(Kind, Run)>& take) {
  Divider(page, tokens, take).divide();
}

}  // namespace gpureport
