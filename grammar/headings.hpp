// Ansible, tail, clush -b, dshbak and people's own loops name a host once, above its output.
#pragma once

#include "grammar/shells.hpp"

namespace gpureport::grammar::headings {

using host_prefixes::host;
using host_prefixes::name;
using launchers::host_count;
using launchers::host_list;
using shells::prompt;

struct bad_outcome : sor<exactly<"UNREACHABLE!">, exactly<"FAILED">> {};
struct file_heading : seq<exactly<"==> ">, star<name, one<'/'>>, host, exactly<" <==">> {};
/// A loop's `echo "=== $host ==="`. People number other things in such titles too, so the name must look like
/// a machine's.
struct title_marks : seq<rep_min<2, one<'=', '-', '#', '*'>>, star<blank>> {};
struct machine_word
    : sor<exactly<"gpu">, exactly<"node">, exactly<"host">, exactly<"dgx">, exactly<"hgx">, exactly<"worker">,
          exactly<"compute">, exactly<"server">, exactly<"srv">, exactly<"ip-">> {};
struct padded_number : seq<sor<lower, one<'-'>>, one<'0'>, digit> {};
struct titled_host
    : seq<at<sor<seq<rep<3, plus<digit>, one<'.'>>, digit>,
                 seq<at<lower>, until<sor<seq<machine_word, until<digit, host_prefixes::name_character>>,
                                          padded_number, seq<exactly<"node-">, lower, not_at<lower>>>,
                                      host_prefixes::name_character>>>>,
          host> {};
struct gpu_number : seq<exactly<"gpu">, digit, eof> {};
struct loop_title : seq<title_marks, opt<sor<spelling<"node">, spelling<"host">>, opt<one<':'>>, plus<blank>>,
                        titled_host, opt<plus<blank>, title_marks>, star<blank>, eof> {};
/// `echo "[$host]"` or `echo $host:`. So does a launcher print a host's empty line.
struct bare_title
    : seq<sor<seq<one<'['>, titled_host, one<']'>>, seq<titled_host, one<':'>>>, star<blank>, eof> {};

struct section_heading
    : sor<seq<one_word_of<"ok", "changed", "fatal">, exactly<": [">, host, one<']'>,
              opt<exactly<": ">, bad_outcome>>,
          seq<host, exactly<" | ">, sor<exactly<"CHANGED">, exactly<"SUCCESS">, bad_outcome>>, file_heading,
          loop_title> {};

struct heading_end : one<'>', '{', '}', '=', '-', ']', ':'> {};

struct rule : seq<rep_min_max<15, 16, one<'-'>>, eof> {};
struct heading_between_rules : seq<at<alpha>, host_list, opt<host_count>, eof> {};

/// Ansible goes on to something else.
struct next_step : sor<exactly<"TASK [">, exactly<"PLAY [">, exactly<"PLAY RECAP">> {};

struct ssh_option
    : seq<one<'-'>, sor<seq<one<'o', 'p', 'i', 'l', 'J', 'F'>, star<blank>, plus<not_one<' '>>>, plus<alnum>>,
          plus<blank>> {};
/// Any title with a name, or a prompt.
struct title : sor<seq<title_marks, host, star<blank>, opt<title_marks>, eof>,
                   seq<prompt, exactly<"ssh ">, star<ssh_option>, opt<name, one<'@'>>, host>,
                   seq<at<prompt>, opt<one<'('>, name, exactly<") ">>, opt<one<'['>>, name, one<'@'>, host>> {
};

}  // namespace gpureport::grammar::headings
