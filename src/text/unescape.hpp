// Takes the disguises off text.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "text/page.hpp"

namespace gpureport {

// Before lines are told apart by host

/// False if the text has no control character and is no JSON, so that the next two would change nothing.
bool may_be_escaped(std::string_view text);

bool has_terminal_controls(std::string_view text);

/// The line without escape sequences and backspaces. A `\r` remains where the terminal began it anew.
std::string without_terminal_controls(std::string_view line);

/// The lines of output in the strings of a line of JSON or a quoted string, each ended by `\n`.
std::optional<std::string> lines_in_strings(std::string_view line);

// After that

/// Undoes quoted-printable, HTML and typography.
void remove_markup(Page& page);

/// The old and the new text, if the page is git's diff of words. If it is not, its marks are removed.
std::optional<std::array<Page, 2>> sides_of_word_diff(Page& page);

}  // namespace gpureport
