// Writes JSON straight into a string, with no tree in between.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "gpureport/report.hpp"
#include "record/value.hpp"

namespace gpureport {

class JsonWriter {
 public:
  enum class Layout : bool { one_line, indented };

  /// Starts `depth` containers deep, so that the parts of one document can be written apart.
  JsonWriter(std::string& out, Layout layout, std::size_t depth = 0)
      : out_(out), layout_(layout), depth_(depth), spaced_(layout == Layout::indented) {}

  /// `key` must need no escaping.
  JsonWriter& key(std::string_view key);
  JsonWriter& text_key(std::string_view text);
  void value(const Value& value);

  /// Writes nothing if the value is absent.
  void member(std::string_view name, const Value& content) {
    if (present(content)) key(name).value(content);
  }

  template <class Members>
  void object(Members members, Layout layout = Layout::indented) {
    const Layout outer = open('{', layout);
    members();
    close('}', outer);
  }

  template <class Items, class Write>
  void array(const Items& items, Write write, Layout layout = Layout::indented) {
    const Layout outer = open('[', layout);
    for (const auto& item : items) write(item);
    close(']', outer);
  }

 private:
  enum class Place : std::uint8_t { first, after_key, after_value };

  Layout open(char bracket, Layout layout);
  void close(char bracket, Layout outer);
  void separate();
  void new_line();
  void quote(std::string_view text);

  std::string& out_;
  Layout layout_;
  std::size_t depth_;
  bool spaced_;
  Place place_ = Place::after_key;
};

void write_json(JsonWriter& json, const Source& source);

/// A document in three parts, for output that is written as it comes.
std::string_view json_document_head();
void append_json_element(std::string& out, const Report& report, bool first);
std::string_view json_document_tail(bool empty);

}  // namespace gpureport
