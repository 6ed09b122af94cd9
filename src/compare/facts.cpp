#include "compare/facts.hpp"

#include "record/cuda_errors.hpp"

namespace gpureport {

Value fact_of(const Machine& machine, const Field<Report>& field) {
  for (const Report* report : {machine.query.get(), machine.environment.get()}) {
    if (report != nullptr && present(field.get(*report))) return field.get(*report);
  }
  for (const Machine::Part& run : machine.bandwidth) {
    // A run counts the GPUs that it used, which are all of them only if it says so.
    const bool applies = field.difference_class == DifferenceClass::software ||
                         (field.key == "device_count" && run->cumulative == true);
    if (applies && present(field.get(*run))) return field.get(*run);
  }
  return {};
}

std::string failure_text(const Report& run) { return run.error ? describe(*run.error) : "the run failed"; }

std::string failure_cause(const Report& run) {
  if (!run.error) return {};
  if (const CudaError* known = cuda_error_of(*run.error)) return std::to_string(known->code);
  return run.error->code ? std::to_string(*run.error->code) : run.error->message;
}

Difference failed_instead(const std::string& failure) {
  return {.field = "result",
          .title = "Result",
          .difference_class = DifferenceClass::configuration,
          .counts = true,
          .left = {std::string("pass"), "pass"},
          .right = {std::string("fail"), "fail"},
          .meaning = failure};
}

}  // namespace gpureport
