// What the script may call. It writes bytes to the request, and reads the reply after each call.
#include <array>
#include <new>
#include <optional>

#include "answer.hpp"
#include "wasm.hpp"

namespace gpureport::page {
namespace {

struct Session {
  std::string request;
  std::string reply;
  std::array<std::optional<Paste>, 2> panes;
  std::optional<Answer> answer;
};

Session& session() {
  static Session only;
  return only;
}

Paste& pane_at(std::size_t index) {
  std::optional<Paste>& pane = session().panes.at(index);
  return pane ? *pane : pane.emplace();
}

/// False if it failed, and the reply then says why.
template <class Work>
bool attempt(Work work) {
  std::string& reply = session().reply = {};
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
    } else {
      reply = work();
    }
    return true;
  } catch (const std::bad_alloc&) {
    reply = "the browser has too little memory for this input; the gpureport command can read it";
  } catch (const std::exception& error) {
    reply = error.what();
  }
  return false;
}

}  // namespace

extern "C" {

TO_SCRIPT("request") char* request(std::size_t size) {
  session().request.resize(size);
  return session().request.data();
}

TO_SCRIPT("replyData") const char* reply_data() { return session().reply.data(); }
TO_SCRIPT("replySize") std::size_t reply_size() { return session().reply.size(); }

TO_SCRIPT("clear") void clear_pane(std::size_t pane) {
  session().answer.reset();
  session().panes.at(pane).reset();
}

TO_SCRIPT("open") bool open_input(std::size_t pane) {
  return attempt([&] { pane_at(pane).open(session().request); });
}
TO_SCRIPT("feed") bool feed_input(std::size_t pane) {
  return attempt([&] { pane_at(pane).feed(session().request); });
}
TO_SCRIPT("close") bool close_input(std::size_t pane) {
  return attempt([&] { pane_at(pane).close(); });
}

TO_SCRIPT("lines")
bool give_lines(std::size_t pane, std::size_t input, std::size_t first, std::size_t count) {
  return attempt([&] { return pane_at(pane).lines(input, first, count); });
}

TO_SCRIPT("answer") bool give_answer() {
  return attempt([] { return session().answer.emplace(pane_at(0), pane_at(1)).to_json(); });
}

TO_SCRIPT("everyFact") bool give_every_fact(std::size_t machine) {
  return attempt([&] { return session().answer.value().every_fact(machine); });
}

TO_SCRIPT("compare") bool compare_machines(std::size_t a, std::size_t b) {
  return attempt([&] { return session().answer.value().compare(a, b); });
}

TO_SCRIPT("write") bool write_as(OutputFormat format) {
  return attempt([&] { return session().answer.value().written_as(format); });
}
}

}  // namespace gpureport::page
