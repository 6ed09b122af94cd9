// Where one device's block of deviceQuery ends and the next begins.
#pragma once

#include <cstddef>

#include "parse/draft.hpp"

namespace gpureport {

constexpr bool is_field(Role role) { return role == Role::field || role == Role::terse_field; }

/// The place of the token's line among a device's lines, as they are printed today. It must have facts.
std::size_t rank_of(const Token& field);

/// Whether the field is one of the lines that a block opens with.
bool opens_block(const Token& field);

/// Whether one field is printed just after another.
bool follows_closely(const Token& earlier, const Token& later);

/// Whether a line that every release prints is missing between the two fields.
bool skips_lines(const Token& earlier, const Token& later);

/// How many of a block's fields come before the first such line that it lacks.
std::size_t fields_before_hole(Run fields);

/// Whether a field only repeats the one before it, as a shell's echo does.
bool is_echo(const Token& earlier, const Token& later);

/// How many of the fields belong to the first block. `fields` all have facts, and no header lies between
/// them.
std::size_t first_block_size(Run fields);

}  // namespace gpureport
