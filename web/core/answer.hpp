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

  /// As JSON: the leading section in HTML, and the machines of which two may be compared.
  [[nodiscard]] std::string verdict() const;

  /// As JSON: the other section and the cards. They take longer, and the verdict need not wait for them.
  [[nodiscard]] std::string details() const;

  /// The section for two of those machines, in HTML.
  std::string compare(std::size_t a, std::size_t b);

  /// Markdown is the reply, and the other formats are the records.
  [[nodiscard]] std::string written_as(OutputFormat format) const;

 private:
  [[nodiscard]] std::string errors() const;
  [[nodiscard]] std::string findings_section() const;
  [[nodiscard]] std::string overview_section() const;
  [[nodiscard]] std::string cards() const;
  void compare_all();
  [[nodiscard]] std::vector<std::size_t> outliers_first() const;

  std::array<Paste*, 2> panes_;
  std::vector<Machine> machines_;
  std::vector<Finding> findings_;
  std::optional<Fleet> fleet_;
  Document overview_;  ///< Of the two machines, the fleet, or its drift.
  Document chosen_pair_;
  bool leads_with_overview_ = false;
};

}  // namespace gpureport::page
