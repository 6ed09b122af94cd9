#pragma once

#include <cstdint>

namespace gpureport::grammar {

/// The part that a token plays in its report.
enum class Role : std::uint8_t {
  // deviceQuery
  query_banner,
  count,
  quoted_device,
  field,
  terse_field,  // Its label could be the end of another program's, as in "Shader Clock rate".
  guessed_cores,
  peer,
  summary,
  query_failure,

  // bandwidthTest
  bandwidth_banner,
  cumulative,
  running_on,
  mode,
  heading,
  memory,
  write_combined,
  table_header,
  row,
  csv_row,
  disclaimer,
  bandwidth_failure,

  // nvbandwidth
  nvbandwidth_banner,
  nvbandwidth_header,
  test,
  figures,
  sum,

  // nvidia-smi, nvcc and the Windows registry
  environment,

  // Printed by several programs, or by a shell
  starting,
  device,
  verdict,
  old_verdict,
  stderr_failure,
  chatter,
};

}  // namespace gpureport::grammar
