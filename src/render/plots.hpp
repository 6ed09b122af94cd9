#pragma once

#include <span>

#include "gpureport/machine.hpp"
#include "render/document.hpp"

namespace gpureport {

/// Bandwidth against size, for each kind of copy that either machine swept.
void add_sweep_plots(Document& document, const Machine& a, const Machine& b);

/// A histogram of the GPUs' bandwidth, for each model and kind of copy.
void add_spread_plots(Document& document, std::span<const Machine> machines);

}  // namespace gpureport
