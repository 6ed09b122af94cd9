// Checks for formats in which damage may cost a fact, but must never change one.
#pragma once

#include <string>

namespace gpureport::testing {

/// Each kind of damage alone, random stacks of them, and wraps at every width.
void check_survives_damage(const std::string& text);

/// A terminal's wrap at any width costs no fact, before the text is quoted or after.
void check_keeps_all_under_wraps(const std::string& text);

/// The text without its start or its end, and with its lines cut at every column.
void check_survives_cuts(const std::string& text);

/// Each host keeps the facts of its own text.
void check_survives_hosts_in_turn(const std::string& first, const std::string& second);

}  // namespace gpureport::testing
