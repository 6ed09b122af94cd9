// A node that printed only an error, or nothing, leaves a file or a folder without a report.
#include <map>
#include <set>

#include "gpureport/fleet.hpp"
#include "record/facts.hpp"
#include "support/ascii.hpp"
#include "support/paths.hpp"

namespace gpureport {
namespace {

std::string_view extension_of(std::string_view path) {
  const std::string_view name = name_in_folder(path);
  return name.substr(std::min(name.rfind('.'), name.size()));
}

std::string_view file_of(const Source& source) {
  return (source.saved_in.str().empty() ? source.file : source.saved_in).str();
}

/// What people keep beside the nodes' files.
bool is_document(std::string_view path) {
  const std::string_view name = name_in_folder(path);
  const std::string_view stem = name.substr(0, name.find('.'));
  return std::ranges::any_of(
      std::array{"readme", "notes", "hosts", "hostfile", "nodes", "license", "makefile"},
      [&](std::string_view known) { return equal_ignoring_case(stem, known); });
}

/// Where the nodes' reports are.
class Layout {
 public:
  explicit Layout(std::span<const Machine> machines) {
    std::map<std::string_view, std::set<std::string_view>> files_by_folder;
    std::map<std::string_view, std::size_t> machines_by_file;
    for (const Machine& machine : machines) {
      if (machine.sources.empty()) continue;
      for (const Source& source : machine.sources) names_of_reports_.insert(name_in_folder(file_of(source)));
      const std::string_view file = file_of(machine.sources.front());
      by_folder_[folder_above(file)] = static_cast<std::size_t>(&machine - machines.data());
      files_by_folder[folder_above(file)].insert(file);
      ++machines_by_file[file];
    }
    for (const auto& [folder, files] : files_by_folder) {
      if (files.size() == 1) {
        node_folders_.insert(folder);
        ++nodes_under_[folder_above(folder)];
      }
      // One log of many hosts says nothing of the files beside it.
      for (const std::string_view file : files) {
        if (machines_by_file[file] == 1 || files.size() > 1)
          kinds_of_file_.emplace(folder, extension_of(file));
      }
    }
    // One folder with one machine is where a fleet's files are, and not one node's.
    std::erase_if(node_folders_,
                  [&](std::string_view folder) { return nodes_under_[folder_above(folder)] < 2; });
    for (const auto& [folder, files] : files_by_folder) folders_with_reports_.insert(folder);
  }

  /// The file, or its folder, if it should have held a node's report; else empty.
  [[nodiscard]] std::string_view missing_node(std::string_view path) const {
    const std::string_view folder = path.ends_with('/') ? path : folder_above(path);
    if (node_folders_.contains(folder)) return {};
    if (!folders_with_reports_.contains(folder))
      return !folder.empty() && nodes_under_.contains(folder_above(folder))
                 ? folder.substr(0, folder.size() - 1)
                 : std::string_view();
    return kinds_of_file_.contains({folder, extension_of(path)}) && !is_document(path) ? path
                                                                                       : std::string_view();
  }

  /// The machine in whose folder the file is, if a file of that name holds a report on another node.
  [[nodiscard]] std::optional<std::size_t> node_that_lacks(std::string_view path) const {
    if (!node_folders_.contains(folder_above(path)) || !names_of_reports_.contains(name_in_folder(path)))
      return std::nullopt;
    return by_folder_.at(folder_above(path));
  }

 private:
  std::set<std::string_view> names_of_reports_;
  std::map<std::string_view, std::size_t> by_folder_;
  std::set<std::string_view> folders_with_reports_;
  std::set<std::string_view> node_folders_;
  std::map<std::string_view, std::size_t> nodes_under_;
  std::set<std::pair<std::string_view, std::string_view>> kinds_of_file_;
};

Machine::Part record_of_silence(const std::string& file) {
  const std::string message =
      std::string(name_in_folder(file)) + " has no report, but another node's file of this name has one";
  return std::make_shared<const Report>(no_report({}, {.message = message}, {FileName(file), 1, 1}, message));
}

}  // namespace

void add_silent_nodes(std::span<const FileOutcome> files, std::vector<Machine>& machines) {
  const Layout layout(machines);
  std::set<std::string_view> silent;
  for (const FileOutcome& file : files) {
    if (file.reports != 0 || !file.error.empty()) continue;
    silent.insert(layout.missing_node(file.name));
    if (const auto node = layout.node_that_lacks(file.name))
      machines[*node].add(record_of_silence(file.name));
  }
  silent.erase("");
  for (const std::string_view name : silent)
    machines.emplace_back().sources = {{FileName(std::string(name)), 1, 1}};
}

}  // namespace gpureport
