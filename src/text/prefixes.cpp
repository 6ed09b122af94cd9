#include "text/prefixes.hpp"

#include <map>

#include "support/ascii.hpp"
#include "support/byte_vector.hpp"
#include "text/prefix_shape.hpp"

namespace gpureport {
namespace {

/// Two labels may follow like words by chance, unless they are all that there is.
constexpr std::size_t least_lines_with_prefix = 3;

/// A shape must stand on one in so many of the labelled lines between its first and its last.
constexpr std::size_t sparsest_prefix = 3;

/// A pod's name with a time and a logger's fields takes half of this.
constexpr std::size_t longest_prefix = 400;

// These bound the work on a page where every line starts differently.
constexpr std::size_t most_shapes = 16;
constexpr std::size_t most_trials = 8 * most_shapes;

/// What stands before the label of a line in which no earlier token ends.
using Leads = std::vector<std::string_view>;

template <class Visit>
void for_each_lead(const Page& page, const Tokens& tokens, Visit visit) {
  std::size_t previous_end = 0;
  for (const Token& token : tokens.list) {
    if (!token.type->starts_line) continue;
    const std::size_t begin = page.lines[token.first_line].begin;
    if (previous_end <= begin && token.begin - begin <= longest_prefix) visit(page.slice(begin, token.begin));
    previous_end = token.end;
  }
}

/// Empty if all are blank.
Leads leads_of(const Page& page, const Tokens& tokens) {
  bool all_blank = true;
  for_each_lead(page, tokens,
                [&](std::string_view lead) { all_blank = all_blank && trim_left(lead).empty(); });
  Leads leads;
  if (all_blank) return leads;
  leads.reserve(tokens.list.size());
  for_each_lead(page, tokens, [&](std::string_view lead) {
    const bool is_bold = lead.ends_with("**");
    leads.push_back(lead.substr(0, lead.size() - (is_bold ? 2 : 0)));
  });
  return leads;
}

std::size_t padding_of(std::string_view lead) { return lead.size() - trim_right(lead).size(); }

bool is_common(const PrefixShape& shape, const Leads& leads) {
  std::size_t count = 0;
  std::size_t first = 0;
  std::size_t last = 0;
  for (std::size_t index = 0; index < leads.size(); ++index) {
    if (!shape.starts(leads[index])) continue;
    if (count++ == 0) first = index;
    last = index;
  }
  return count >= std::clamp<std::size_t>(leads.size(), 2, least_lines_with_prefix) &&
         sparsest_prefix * count > last - first;
}

/// The shortest shapes that many labels follow. Longer ones may end in the rest of a wrapped value, and
/// are left for the next layer.
std::vector<PrefixShape> common_shapes(const Leads& leads) {
  std::map<Atoms, PrefixShape> candidates;
  PrefixShape* last = nullptr;
  for (const std::string_view lead : leads) {
    if (trim(lead).empty()) continue;
    if (last == nullptr || !last->fits(lead))
      last = &candidates.try_emplace(atoms_of(lead), lead).first->second;
    last->padding = std::min(last->padding, padding_of(lead));
  }

  std::vector<PrefixShape> shapes;
  std::size_t trials = 0;
  for (const auto& [atoms, shape] : candidates) {  // In this order a shape comes before its extensions.
    const bool extends_last =
        !shapes.empty() && std::ranges::mismatch(shapes.back().atoms, atoms).in1 == shapes.back().atoms.end();
    if (extends_last) continue;
    if (is_common(shape, leads)) shapes.push_back(shape);
    if (shapes.size() == most_shapes || ++trials == most_trials) break;
  }
  return shapes;
}

/// Follows the numbers at the start of the lines, which tells them from the rest of a wrapped value.
class LineNumbers {
 public:
  explicit LineNumbers(const Leads& leads) {
    const auto numbered =
        std::ranges::find_if(leads, [](std::string_view lead) { return leading_number(lead) != 0; });
    if (numbered != leads.end())
      last_ = leading_number(*numbered) - std::min(leading_number(*numbered), longest_step);
  }

  [[nodiscard]] bool counts_on(std::string_view line) const {
    constexpr std::uint64_t parts_of_a_time = 1000;  // A number of seconds may leap by one such part.
    const std::uint64_t number = leading_number(line);
    return number >= last_ && number - last_ <= std::max(longest_step, last_ / parts_of_a_time);
  }

  void follow(std::string_view line) {
    if (const std::uint64_t number = leading_number(line); number != 0) last_ = number;
  }

 private:
  static constexpr std::uint64_t longest_step = 12;  ///< grep leaves out the lines that did not match.
  std::uint64_t last_ = 0;
};

/// Finds each line's prefix. Most are as wide as the one before, and then no shape needs to be matched.
class PrefixFinder {
 public:
  struct Prefix {
    std::string_view text;
    std::size_t columns = 0;  ///< From the line's start; see `Line::margin`.
    bool is_numeric = false;
  };

  explicit PrefixFinder(std::span<const PrefixShape> shapes) : shapes_(shapes) {}

  Prefix find(std::string_view line, std::size_t margin) {
    if (!usual_.text.empty() && margin == usual_margin_ && starts_like(line, usual_.text)) return usual_;
    Prefix best;
    std::size_t most_atoms = 0;
    for (const PrefixShape& shape : shapes_) {
      const PrefixShape::Match match = shape.match(line);
      if (match.atoms <= most_atoms) continue;
      most_atoms = match.atoms;
      best = {line.substr(0, match.size), column_after(line.substr(0, match.size), margin),
              shape.is_numeric(match.atoms)};
    }
    if (is_whole(best.text, most_atoms)) {
      usual_ = best;
      usual_margin_ = margin;
    }
    return best;
  }

 private:
  /// Whether nothing that follows it could make it longer.
  [[nodiscard]] bool is_whole(std::string_view prefix, std::size_t atoms) const {
    const PrefixShape& shape = shapes_.front();
    return shapes_.size() == 1 && atoms == shape.atoms.size() && padding_of(prefix) == shape.padding &&
           !is_alnum(prefix.back());
  }

  std::span<const PrefixShape> shapes_;
  Prefix usual_;
  std::size_t usual_margin_ = 0;
};

/// Such a line looks like an empty one of a quotation.
bool closes_wrapped_tag(const Page& page, std::size_t index) {
  if (index == 0 || page.line(index) != ">") return false;
  const std::string_view before = page.line(index - 1);
  const std::size_t last = before.find_last_of("<> ");
  return last != std::string_view::npos && before[last] == '<';
}

/// The labels that were found may all be indented, and then other lines show which blanks are the prefix's.
void trim_padding(PrefixShape& shape, const Page& page) {
  if (shape.is_numeric(shape.atoms.size())) return;  // The rest of a wrapped value may look like it.
  for (std::size_t index = 0; index < page.lines.size() && shape.padding > 1; ++index) {
    const std::string_view line = page.line(index);
    const PrefixShape::Match match = shape.match(line);
    if (match.atoms == shape.atoms.size() && match.size != line.size())
      shape.padding = padding_of(line.substr(0, match.size));
  }
}

void remove_prefixes(Page& page, std::span<PrefixShape> shapes, const Leads& leads, const Lexer& lexer) {
  for (PrefixShape& shape : shapes) trim_padding(shape, page);
  const auto is_label = [](const Token& token) { return token.type->starts_line; };
  PrefixFinder finder(shapes);
  LineNumbers numbers(leads);
  std::vector<std::uint32_t> sizes(page.lines.size());
  for (std::size_t index = 0; index < page.lines.size(); ++index) {
    const std::string_view text = page.line(index);
    Line& line = page.lines[index];
    const PrefixFinder::Prefix prefix = finder.find(text, line.margin);
    if (prefix.text.empty() || closes_wrapped_tag(page, index) ||
        (prefix.is_numeric && !numbers.counts_on(text) &&
         !lexer.has_token(std::string(text) + '\n', is_label)))
      continue;
    numbers.follow(text);
    sizes[index] = static_cast<std::uint32_t>(prefix.text.size());
    line.margin = static_cast<std::uint16_t>(prefix.columns);
    line.repairs |= prefix_removed;
  }
  page.remove_line_starts(sizes);
}

}  // namespace

void remove_detached_numbers(Page& page) {
  constexpr std::size_t most_digits = 6;        // Longer numbers are values.
  constexpr std::size_t most_lines_apart = 10;  // One line, wrapped and double-spaced.
  constexpr std::size_t shortest_run = 5;       // The ends of a few wrapped numbers may count up by chance.
  std::vector<std::uint32_t> sizes;
  std::vector<std::size_t> run;
  const auto end_run = [&] {
    if (run.size() >= shortest_run) {
      sizes.resize(page.lines.size());
      for (const std::size_t index : run) {
        sizes[index] = Page::whole_line;
        if (index + 1 < page.lines.size()) page.lines[index + 1].repairs |= prefix_removed;
      }
    }
    run.clear();
  };
  for (std::size_t index = 0; index < page.lines.size(); ++index) {
    std::string_view line = trim_right(page.line(index));
    if (line.empty() || !is_digit(line.back())) continue;
    line = trim_left(line);
    if (line.size() > most_digits || !is_number(line)) continue;
    const bool is_close = !run.empty() && index - run.back() <= most_lines_apart;
    const bool counts_on = is_close && leading_number(line) == leading_number(page.line(run.back())) + 1;
    if (is_close && !counts_on && run.size() >= shortest_run) continue;
    if (!counts_on) end_run();
    run.push_back(index);
  }
  end_run();
  if (!sizes.empty()) page.remove_line_starts(sizes);
}

bool remove_uniform_prefix(Page& page, const Tokens& first_tokens, const Lexer& lexer) {
  constexpr std::size_t least_lines = 2 * least_lines_with_prefix;
  const Leads leads = leads_of(page, first_tokens);
  if (leads.size() < least_lines || trim(leads.front()).empty()) return false;
  PrefixShape shape(leads.front());
  const auto [least_padded, most_padded] = std::ranges::minmax(leads, {}, padding_of);
  shape.padding = padding_of(least_padded);
  // If all of these lines are indented alike, only later ones can show how many blanks are the prefix's.
  const bool knows_padding = shape.padding <= 1 || shape.padding != padding_of(most_padded);
  const std::string_view first = trim_right(leads.front());
  const auto has_shape = [&](std::string_view lead) {
    return (trim_right(lead).size() == first.size() && starts_like(lead, first)) || shape.fits(lead);
  };
  if (!knows_padding || !std::ranges::all_of(leads, has_shape)) return false;
  remove_prefixes(page, {&shape, 1}, leads, lexer);
  return true;
}

bool remove_mixed_prefixes(Page& page, const Tokens& tokens, const Lexer& lexer) {
  const Leads leads = leads_of(page, tokens);
  std::vector<PrefixShape> shapes = common_shapes(leads);
  if (!shapes.empty()) remove_prefixes(page, shapes, leads, lexer);
  return !shapes.empty();
}

}  // namespace gpureport
