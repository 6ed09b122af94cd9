#include "parse/prefixes.hpp"

#include <charconv>
#include <map>
#include <optional>

#include "support/ascii.hpp"

namespace gpureport {
namespace {

constexpr std::size_t telling_lines = 3;
constexpr std::size_t longest_prefix = 400;
constexpr std::size_t most_shapes = 16;

constexpr std::string_view any_number = "\x01";
constexpr std::string_view any_identifier = "\x02";

std::uint64_t leading_number(std::string_view text) {
  text = trim_left(text);
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::size_t run_length(std::string_view text, bool (*belongs)(char)) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, belongs) - text.begin());
}

/// Removes the next number, word or mark from the text, and returns what it adds to the shape.
std::string_view take_atom(std::string_view& text) {
  text = trim_left(text);
  if (text.empty()) return {};
  const std::string_view run = text.substr(0, run_length(text, is_alnum));
  std::size_t changes = 0;
  for (std::size_t at = 1; at < run.size(); ++at)
    changes += is_digit(run[at]) != is_digit(run[at - 1]) ? 1U : 0U;
  const bool identifier =
      run.size() >= 6 && changes >= 2 && std::ranges::all_of(run, [](char c) { return to_lower(c) <= 'f'; });

  const bool number = is_digit(text.front());
  const std::size_t size =
      identifier ? run.size() : std::max<std::size_t>(1, run_length(text, number ? is_digit : is_letter));
  const std::string_view atom = text.substr(0, size);
  text.remove_prefix(size);
  return identifier ? any_identifier : number ? any_number : atom;
}

struct Shape {
  std::vector<std::string_view> atoms;
  std::size_t padding = SIZE_MAX;  ///< The fewest blanks seen between it and a label.

  /// A bare number could as well be the rest of a wrapped value, so it must also count on from the last.
  [[nodiscard]] bool is_numeric() const {
    return std::ranges::all_of(atoms,
                               [](std::string_view atom) { return atom == any_number || atom == "."; });
  }

  /// What follows the atoms, if the text starts with them.
  [[nodiscard]] std::optional<std::string_view> after_atoms(std::string_view text) const {
    for (const std::string_view atom : atoms) {
      if (take_atom(text) != atom) return std::nullopt;
    }
    return text;
  }

  [[nodiscard]] std::optional<std::string_view> after_prefix(std::string_view line) const {
    const auto rest = after_atoms(line);
    if (!rest) return std::nullopt;
    const std::size_t blanks = run_length(*rest, is_blank);
    if (blanks == 0 && padding != 0 && !rest->empty()) return std::nullopt;
    return rest->substr(std::min(blanks, padding));
  }
};

/// The text before the label of a line that starts no earlier token.
struct Lead {
  std::size_t line;
  std::string_view text;
};

std::vector<Lead> leads_of(const Page& page, const Tokens& tokens) {
  std::vector<Lead> leads;
  std::size_t line = 0;
  std::size_t previous_end = 0;
  bool any = false;
  for (const Token& token : tokens.list) {
    line = page.line_at(token.begin, line);
    const std::size_t begin = page.lines[line].begin;
    const bool telling = token.role != Role::starting && token.role != Role::row &&
                         token.role != Role::figures && token.role != Role::old_verdict &&
                         token.role != Role::chatter;
    if (telling && previous_end <= begin && token.begin - begin <= longest_prefix) {
      if (leads.empty()) leads.reserve(tokens.list.size());
      leads.push_back({line, page.slice(begin, token.begin)});
      any = any || !trim_left(leads.back().text).empty();
    }
    if (telling) previous_end = token.end;
  }
  if (!any) leads.clear();
  return leads;
}

bool is_common(const Shape& shape, const std::vector<Lead>& leads) {
  std::size_t count = 0;
  std::size_t first = 0;
  std::size_t last = 0;
  for (std::size_t index = 0; index < leads.size(); ++index) {
    if (!shape.after_atoms(leads[index].text)) continue;
    if (count++ == 0) first = index;
    last = index;
  }
  return count >= std::clamp<std::size_t>(leads.size(), 2, telling_lines) && 3 * count > last - first;
}

std::vector<std::string_view> atoms_of(std::string_view text) {
  std::vector<std::string_view> atoms;
  for (text = trim(text); !text.empty();) atoms.push_back(take_atom(text));
  return atoms;
}

/// The shortest shapes that many labels follow. Longer ones may end in the rest of a wrapped value, and
/// are left for the next layer.
std::vector<Shape> learn_shapes(const std::vector<Lead>& leads) {
  std::map<std::vector<std::string_view>, std::size_t> paddings;
  for (const Lead& lead : leads) {
    std::string_view prefix = trim_left(lead.text);
    if (prefix.empty()) continue;
    // A line number or a time is a layer of its own: other writers' lines have it too.
    if (const std::size_t blank = prefix.find_first_of(" \t");
        is_digit(prefix.front()) && blank < trim_right(prefix).size()) {
      prefix = prefix.substr(0, blank + 1);
    }
    std::size_t& padding = paddings.try_emplace(atoms_of(prefix), SIZE_MAX).first->second;
    padding = std::min(padding, prefix.size() - trim_right(prefix).size());
  }

  std::vector<Shape> shapes;
  std::size_t trials = 0;
  for (const auto& [atoms, padding] : paddings) {  // In this order a shape comes before its extensions.
    const bool extends_last =
        !shapes.empty() && std::ranges::mismatch(shapes.back().atoms, atoms).in1 == shapes.back().atoms.end();
    if (extends_last) continue;
    if (Shape shape{atoms, padding}; is_common(shape, leads)) shapes.push_back(std::move(shape));
    if (shapes.size() == most_shapes || ++trials == 8 * most_shapes) break;
  }
  return shapes;
}

/// Follows the numbers in a gutter.
class Gutter {
 public:
  explicit Gutter(std::uint64_t first_labelled) : last_(first_labelled - std::min(first_labelled, step)) {}

  bool accepts(std::string_view line, bool labelled) {
    const std::uint64_t number = leading_number(line);
    const bool counts_on = number >= last_ && number - last_ <= std::max(step, last_ / 1000);
    if (labelled || counts_on) last_ = number;
    return labelled || counts_on;
  }

 private:
  static constexpr std::uint64_t step = 12;
  std::uint64_t last_;
};

}  // namespace

void remove_detached_numbers(Page& page) {
  constexpr std::size_t farthest_apart = 10;
  std::vector<std::size_t> doomed;
  std::vector<std::size_t> run;
  const auto end_run = [&] {
    if (run.size() >= telling_lines) doomed.insert(doomed.end(), run.begin(), run.end());
    run.clear();
  };
  for (std::size_t index = 0; index < page.lines.size(); ++index) {
    const std::string_view line = trim(page.line(index));
    if (line.size() > 6 || !is_number(line)) continue;
    const bool near = !run.empty() && index - run.back() <= farthest_apart;
    const bool next = near && leading_number(line) == leading_number(page.line(run.back())) + 1;
    if (near && !next && run.size() >= telling_lines) continue;
    if (!next) end_run();
    run.push_back(index);
  }
  end_run();
  if (doomed.empty()) return;

  Page result;
  std::uint8_t repair = 0;
  for (std::size_t index = 0; index < page.lines.size(); ++index) {
    if (std::ranges::binary_search(doomed, index)) {
      repair = prefix_removed;
      continue;
    }
    Line line = page.lines[index];
    line.repairs |= std::exchange(repair, 0);
    result.add(page.line(index), line);
  }
  if (page.ends_mid_line && repair == 0) result.cut_last_line();
  page = std::move(result);
}

bool remove_prefixes(Page& page, const Tokens& tokens) {
  const std::vector<Lead> leads = leads_of(page, tokens);
  const std::vector<Shape> shapes = learn_shapes(leads);
  if (shapes.empty()) return false;

  const auto numbered =
      std::ranges::find_if(leads, [](const Lead& lead) { return leading_number(lead.text) != 0; });
  Gutter gutter(numbered == leads.end() ? 0 : leading_number(numbered->text));
  Page result;
  result.text.reserve(page.text.size());
  auto lead = leads.begin();
  for (std::size_t index = 0; index < page.lines.size(); ++index) {
    while (lead != leads.end() && lead->line < index) ++lead;
    const bool labelled = lead != leads.end() && lead->line == index && !trim(lead->text).empty();
    std::string_view text = page.line(index);
    Line line = page.lines[index];
    for (const Shape& shape : shapes) {
      const auto rest = shape.after_prefix(text);
      if (!rest || (shape.is_numeric() && !gutter.accepts(text, labelled))) continue;
      line.margin =
          static_cast<std::uint16_t>(column_after(text.substr(0, text.size() - rest->size()), line.margin));
      line.repairs |= prefix_removed;
      text = *rest;
      break;
    }
    result.add(text, line);
  }
  if (page.ends_mid_line) result.cut_last_line();
  page = std::move(result);
  return true;
}

}  // namespace gpureport
