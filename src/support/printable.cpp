#include "support/printable.hpp"

#include "support/pegtl.hpp"

namespace gpureport {
namespace {

struct safe_characters
    : pegtl::plus<
          pegtl::utf8::ranges<0x20, 0x7E, 0xA0, 0x200D, 0x2010, 0x2027, 0x202F, 0x2065, 0x206A, 0x10FFFF>> {};
struct unsafe_character : pegtl::sor<pegtl::utf8::any, pegtl::any> {};

}  // namespace

[[gnu::flatten]] std::string printable(std::string_view text) {
  std::string out;
  TextInput in(text, "");
  while (!in.empty()) {
    const char* const begin = in.current();
    if (pegtl::parse<safe_characters>(in)) {
      out.append(begin, in.current());
    } else if (pegtl::parse<unsafe_character>(in)) {
      out += "\uFFFD";
    }
  }
  return out;
}

}  // namespace gpureport
