#include "formats/device_query/format.hpp"
#include "formats/token_actions.hpp"
#include "grammar/device_query.hpp"
#include "grammar/prose.hpp"

namespace gpureport::device_query {

namespace {

namespace g = grammar::device_query;

using Extra = std::pair<std::string, std::string>;

template <class Rule>
struct extra_action : pegtl::nothing<Rule> {};

template <>
struct extra_action<g::unknown_label> {
  static void apply(const auto& in, Extra& extra) { extra.first = unwrapped(in.string_view()); }
};

template <>
struct extra_action<g::unknown_value> {
  static void apply(const auto& in, Extra& extra) { extra.second = unwrapped(in.string_view()); }
};

}  // namespace

Vocabulary vocabulary() {
  return {.rules = rules_of<g::device_lines, g::frame>(),
          // That line is a whole report, so a wrap at its middle must not hide it.
          .other_anchors = {program, "There are no available"},
          .record_kind = name_of(type::kind)};
}

std::optional<Extra> unknown_line(std::string_view text) {
  Extra extra;
  if (!matches<g::unknown_line, extra_action>(text, extra)) return std::nullopt;
  return extra;
}

bool speaks_of_gpu(std::string_view text) { return matches<grammar::mention_of_gpu>(text); }

}  // namespace gpureport::device_query
