#include "parse/prefixes.hpp"

#include <map>

#include "support/ascii.hpp"

namespace gpureport {
namespace {

constexpr std::size_t telling_lines = 3;
constexpr std::size_t longest_prefix = 400;
constexpr std::size_t most_shapes = 16;

constexpr std::string_view any_number = "\x01";
constexpr std::string_view any_identifier = "\x02";

template <bool (*Belongs)(char)>
std::size_t run_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && Belongs(text[length])) ++length;
  return length;
}

/// Removes the next number, word or mark from the text, and returns what it adds to the shape.
std::string_view take_atom(std::string_view& text) {
  text = trim_left(text);
  if (text.empty()) return {};
  const std::string_view run = text.substr(0, run_length<is_alnum>(text));
  std::size_t changes = 0;
  for (std::size_t at = 1; at < run.size(); ++at)
    changes += is_digit(run[at]) != is_digit(run[at - 1]) ? 1U : 0U;
  const bool identifier =
      run.size() >= 6 && changes >= 2 && std::ranges::all_of(run, [](char c) { return to_lower(c) <= 'f'; });

  const bool number = is_digit(text.front());
  const std::size_t size = identifier ? run.size()
                                      : std::max<std::size_t>(1, number ? run_length<is_digit>(text)
                                                                        : run_length<is_letter>(text));
  const std::string_view atom = text.substr(0, size);
  text.remove_prefix(size);
  return identifier ? any_identifier : number ? any_number : atom;
}

/// Removes the atom from the start of the text, if it stands there.
bool skip_atom(std::string_view& text, std::string_view atom) {
  text = trim_left(text);
  std::size_t size = 0;
  if (atom.front() == any_number.front()) {
    size = run_length<is_digit>(text);
  } else if (atom.front() == any_identifier.front()) {
    size = run_length<is_alnum>(text);
  } else if (is_letter(atom.front())) {
    size = text.substr(0, run_length<is_letter>(text)) == atom ? atom.size() : 0;
  } else {
    size = text.starts_with(atom.front()) ? 1 : 0;
  }
  text.remove_prefix(size);
  return size != 0;
}

using Atoms = std::vector<std::string_view>;

Atoms atoms_of(std::string_view text) {
  Atoms atoms;
  for (text = trim(text); !text.empty();) atoms.push_back(take_atom(text));
  return atoms;
}

struct Shape {
  Atoms atoms;
  std::size_t padding = SIZE_MAX;  ///< The fewest blanks seen between it and a label.
  std::vector<std::size_t> word_ends;

  explicit Shape(std::string_view lead) : atoms(atoms_of(lead)) {
    for (lead = trim_left(lead); !lead.empty(); lead = trim_left(lead)) {
      const std::string_view word = lead.substr(0, lead.find_first_of(" \t"));
      word_ends.push_back((word_ends.empty() ? 0 : word_ends.back()) + atoms_of(word).size());
      lead.remove_prefix(word.size());
    }
  }

  [[nodiscard]] bool starts(std::string_view text) const {
    return std::ranges::all_of(atoms, [&](std::string_view atom) { return skip_atom(text, atom); });
  }

  struct Match {
    std::string_view rest;
    std::size_t atoms = 0;

    [[nodiscard]] bool is_all(const Shape& shape) const {
      return rest.empty() && atoms == shape.atoms.size();
    }
  };

  /// As many of its words as the line starts with: other writers' lines have the time or the line number,
  /// but not the prompt behind it.
  [[nodiscard]] Match match(std::string_view line) const {
    Match best{line};
    std::size_t count = 0;
    for (const std::size_t end : word_ends) {
      for (; count < end; ++count) {
        if (!skip_atom(line, atoms[count])) return best;
      }
      const std::size_t wanted = count == atoms.size() ? padding : 1;
      const std::size_t blanks = run_length<is_blank>(line);
      if (blanks != 0 || wanted == 0 || line.empty()) best = {line.substr(std::min(blanks, wanted)), count};
    }
    return best;
  }

  /// A bare number could as well be the rest of a wrapped value, so it must also count on from the last.
  [[nodiscard]] bool is_numeric(std::size_t count) const {
    return std::all_of(atoms.begin(), atoms.begin() + static_cast<std::ptrdiff_t>(count),
                       [](std::string_view atom) { return atom == any_number || atom == "."; });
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
      const std::string_view lead = page.slice(begin, token.begin);
      const bool is_bold = lead.ends_with("**");
      leads.push_back({line, lead.substr(0, lead.size() - (is_bold ? 2 : 0))});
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
    if (!shape.starts(leads[index].text)) continue;
    if (count++ == 0) first = index;
    last = index;
  }
  return count >= std::clamp<std::size_t>(leads.size(), 2, telling_lines) && 3 * count > last - first;
}

/// The shortest shapes that many labels follow. Longer ones may end in the rest of a wrapped value, and
/// are left for the next layer.
std::vector<Shape> learn_shapes(const std::vector<Lead>& leads) {
  std::map<Atoms, Shape> candidates;
  Shape* last = nullptr;
  for (const Lead& lead : leads) {
    if (trim(lead.text).empty()) continue;
    const bool as_before = last != nullptr && last->match(trim_right(lead.text)).is_all(*last);
    if (!as_before) last = &candidates.try_emplace(atoms_of(lead.text), lead.text).first->second;
    last->padding = std::min(last->padding, lead.text.size() - trim_right(lead.text).size());
  }

  std::vector<Shape> shapes;
  std::size_t trials = 0;
  for (const auto& [atoms, shape] : candidates) {  // In this order a shape comes before its extensions.
    const bool extends_last =
        !shapes.empty() && std::ranges::mismatch(shapes.back().atoms, atoms).in1 == shapes.back().atoms.end();
    if (extends_last) continue;
    if (is_common(shape, leads)) shapes.push_back(shape);
    if (shapes.size() == most_shapes || ++trials == 8 * most_shapes) break;
  }
  return shapes;
}

/// Follows the numbers in a gutter.
class Gutter {
 public:
  explicit Gutter(std::uint64_t first_labelled) : last_(first_labelled - std::min(first_labelled, step)) {}

  bool accepts(std::string_view line, bool surely_prefix) {
    const std::uint64_t number = leading_number(line);
    const bool counts_on = number >= last_ && number - last_ <= std::max(step, last_ / 1000);
    if (number != 0 && (surely_prefix || counts_on)) last_ = number;
    return surely_prefix || counts_on;
  }

 private:
  static constexpr std::uint64_t step = 12;
  std::uint64_t last_;
};

}  // namespace

void remove_detached_numbers(Page& page) {
  constexpr std::size_t farthest_apart = 10;
  constexpr std::size_t shortest_run = 5;  // The ends of a few wrapped numbers may count up by chance.
  std::vector<std::size_t> doomed;
  std::vector<std::size_t> run;
  const auto end_run = [&] {
    if (run.size() >= shortest_run) doomed.insert(doomed.end(), run.begin(), run.end());
    run.clear();
  };
  for (std::size_t index = 0; index < page.lines.size(); ++index) {
    const std::string_view line = trim(page.line(index));
    if (line.size() > 6 || !is_number(line)) continue;
    const bool near = !run.empty() && index - run.back() <= farthest_apart;
    const bool next = near && leading_number(line) == leading_number(page.line(run.back())) + 1;
    if (near && !next && run.size() >= shortest_run) continue;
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
    Shape::Match best{text};
    bool is_numeric = false;
    for (const Shape& shape : shapes) {
      const Shape::Match match = shape.match(text);
      if (match.atoms <= best.atoms) continue;
      best = match;
      is_numeric = shape.is_numeric(match.atoms);
    }
    if (best.atoms != 0 && gutter.accepts(text, labelled || !is_numeric)) {
      line.margin = static_cast<std::uint16_t>(
          column_after(text.substr(0, text.size() - best.rest.size()), line.margin));
      line.repairs |= prefix_removed;
      text = best.rest;
    }
    result.add(text, line);
  }
  if (page.ends_mid_line) result.cut_last_line();
  page = std::move(result);
  return true;
}

}  // namespace gpureport
