// What the page says of its two panes.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "gpureport/render.hpp"
#include "paste.hpp"
#include "render/document.hpp"

namespace gpureport::page {

class Answer {
 public:
  Answer(Paste& first, Paste& second);

  /// The verdict and the cards in HTML, and the machines of which two may be compared.
  [[nodiscard]] std::string to_json() const;

  /// In HTML. That is most of a card and is seldom read, so it is made only when it is asked for.
  [[nodiscard]] std::string every_fact(std::size_t machine) const;

  /// The section for two of those machines, in HTML.
  std::string compare(std::size_t a, std::size_t b);

  /// Markdown is the reply, and the other formats are the records.
  [[nodiscard]] std::string written_as(OutputFormat format) const;

 private:
  [[nodiscard]] std::string errors() const;
  [[nodiscard]] std::string findings_section() const;
  [[nodiscard]] std::string overview_section() const;
  [[nodiscard]] std::string verdict() const;
  [[nodiscard]] std::string card(std::size_t machine, const std::string& name) const;
  [[nodiscard]] std::string reply() const;
  void compare_all();
  [[nodiscard]] bool has_verdict_of_findings() const;
  [[nodiscard]] std::vector<std::size_t> outliers_first() const;

  std::array<Paste*, 2> panes_;
  std::vector<Machine> machines_;
  std::vector<Finding> findings_;
  std::optional<Fleet> fleet_;
  Document overview_;  ///< Of two machines, of a fleet, or of two states of one.
  Document chosen_pair_;
  bool differ_ = false;
  bool leads_with_overview_ = false;
};

}  // namespace gpureport::page
