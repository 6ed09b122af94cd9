// The grammar's entry points.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "parse/token.hpp"

namespace gpureport {

/// Replaces `tokens` with those in the text. They know their offsets, but not yet where they stand.
void find_tokens(std::string_view text, Tokens& tokens);

/// The label and the value, if the text is one `label: value` line.
std::optional<std::pair<std::string, std::string>> unknown_line(std::string_view text);

/// Whether prose names a GPU or another machine.
bool speaks_of_gpu(std::string_view text);

/// Whether the text that follows a token shows it to be inside a string in source code.
bool ends_string_literal(std::string_view text);

}  // namespace gpureport
