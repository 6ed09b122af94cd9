#include "gpureport/parse.hpp"
#include "parse/stages.hpp"
#include "record/limits.hpp"

namespace gpureport {
namespace {

auto& unfinished(const auto& state) {
  if (!state) throw Error(ErrorCode::invalid_argument, "this parser has finished; make another");
  return *state;
}

}  // namespace

struct Parser::State {
  State(std::unique_ptr<MemorySource> source, const std::string& name, Receiver its_receiver,
        const ParseOptions& options)
      : bytes(*source),
        receiver(std::move(its_receiver)),
        stages(std::move(source), name, receiver, options) {}

  void parse_what_was_fed() {
    while (!chunk.is_last && stages.read(chunk, buffer)) {
      stages.scan(chunk);
      stages.route(chunk);
      stages.parse(chunk);
      stages.collect(chunk);
    }
  }

  MemorySource& bytes;
  Receiver receiver;
  Stages stages;
  Chunk chunk;
  std::vector<char> buffer = std::vector<char>(limits::line_bytes);
};

Parser::Parser(const std::string& name, Receiver receiver, const ParseOptions& options)
    : state_(std::make_unique<State>(std::make_unique<MemorySource>(), name, std::move(receiver), options)) {}

Parser::~Parser() = default;

void Parser::feed(std::string_view bytes) {
  unfinished(state_).bytes.feed(bytes);
  state_->parse_what_was_fed();
}

void Parser::finish() && {
  unfinished(state_).bytes.close();
  feed({});
  const std::unique_ptr<State> state = std::move(state_);
  state->receiver.file_done(std::move(state->stages).finish());
}

}  // namespace gpureport
