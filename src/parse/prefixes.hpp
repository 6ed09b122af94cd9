// What stands before a label is a prefix. Its shape is learned from the labelled lines and removed from the
// others too, so no logger's format needs to be known.
#pragma once

#include "parse/page.hpp"
#include "parse/token.hpp"

namespace gpureport {

/// Removes line numbers that stand on lines of their own.
void remove_detached_numbers(Page& page);

/// Removes one layer of prefixes. False if there was none.
bool remove_prefixes(Page& page, const Tokens& tokens);

}  // namespace gpureport
