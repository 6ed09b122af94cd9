#include "input/pipeline.hpp"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <system_error>
#include <thread>
#include <vector>

namespace gpureport {

unsigned thread_count(unsigned wanted) {
  // More gain a third at most, and the machine has other work.
  constexpr unsigned most_by_default = 8;
  if (wanted != 0) return wanted;
  // A job or a container may have few of the machine's cores. The call fails only past 1,024 of them.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return most_by_default;
  return std::min(static_cast<unsigned>(CPU_COUNT(&allowed)), most_by_default);
}

void Pipeline::run(unsigned threads, const Work& work) {
  Pipeline pipeline(threads, work);
  pipeline.keep_working();
  for (std::thread& helper : pipeline.helpers_) helper.join();
  if (pipeline.failure_) std::rethrow_exception(pipeline.failure_);
}

void Pipeline::keep_working() {
  while (run_batch()) {
  }
}

void Pipeline::start_helpers() {
  try {
    while (helpers_.size() + 1 < threads_) helpers_.emplace_back([this] { keep_working(); });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // Under a process or memory limit, the threads that did start give the same result.
  }
}

bool Pipeline::run_batch() {
  try {
    Batch batch(*this);
    work_(batch);
    return last_ == SIZE_MAX;
  } catch (const Abandoned&) {
    return false;
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    if (!failed_.exchange(true)) failure_ = std::current_exception();
    changed_.notify_all();
    return false;
  }
}

void Pipeline::await_turn(std::size_t step, std::size_t number) {
  const auto abandoned = [&] { return failed_ || number > last_; };
  const auto decided = [&] { return turns_.at(step) == number || abandoned(); };
  if (!decided()) {
    // Most waits are shorter than falling asleep and being woken.
    constexpr std::chrono::microseconds longest_spin(200);
    const auto deadline = std::chrono::steady_clock::now() + longest_spin;
    while (!decided() && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    std::unique_lock lock(mutex_);
    changed_.wait(lock, decided);
  }
  if (abandoned()) throw Abandoned();
}

void Pipeline::pass_turn(std::size_t step) {
  const std::scoped_lock lock(mutex_);
  ++turns_.at(step);
  changed_.notify_all();
}

}  // namespace gpureport
