// What a host says when it cannot run a command, and its prompt.
#pragma once

#include "grammar/launchers.hpp"

namespace gpureport::grammar::shells {

using host_prefixes::name;
using launchers::own_error;
using launchers::ssh_failure;

struct prompt_mark : seq<sor<one<'$', '#', '%'>, exactly<"❯">>, sor<one<' '>, eof>> {};
struct prompt : seq<opt<one<'('>, name, exactly<") ">>,
                    sor<seq<opt<one<'['>>, name, one<'@'>, name, opt<one<':'>, not_at<blank>>,
                            not_at<one<':'>>, until<sor<prompt_mark, exactly<"> ">>>>,     // me@box:~$
                        seq<opt<exactly<"PS ">>, upper, exactly<":\\">, until<one<'>'>>>,  // C:\Users>
                        seq<not_at<one<'#', '%'>>, not_at<digit>, star<not_one<' ', '$', '#', '%'>>,
                            prompt_mark>,  // bash-5.2$
                        exactly<"❯ ">, exactly<"➜ ">>> {};

// A host's own words

struct shell
    : seq<not_at<upper>, opt<one<'-', '/'>>, star<name, one<'/'>>,
          one_word_of<"bash", "sh", "zsh", "dash", "ksh", "fish", "env", "sudo", "timeout", "slurmstepd">,
          one<':'>> {};
struct death : sor<exactly<"Killed">, exactly<"Segmentation fault">, exactly<"Bus error">,
                   exactly<"Illegal instruction">, exactly<"Aborted (core">> {};
struct not_run
    : sor<exactly<"not found">, exactly<"o such file">, exactly<"ermission denied">,
          exactly<"xec format error">, exactly<"cannot execute">, exactly<"Unknown command">,
          exactly<"Stale file handle">, exactly<"Stale NFS file handle">, exactly<"Input/output error">,
          exactly<"Text file busy">, exactly<"Transport endpoint is not">, death> {};
struct ssh_refusal : sor<ssh_failure, exactly<"Permission denied (">, exactly<"Host key verification failed">,
                         exactly<"Connection closed by">, exactly<"Connection timed out during">,
                         exactly<"kex_exchange_identification:">, exactly<"Access denied by pam_slurm">> {};
struct could_not_run
    : sor<own_error, seq<sor<shell, exactly<"exec ">, exactly<"OCI runtime ">>, until<not_run>>,
          seq<plus<not_one<' ', ':'>>, exactly<": Command not found.">>, death, ssh_refusal> {};

struct tells_of_failure : until<sor<spelling<"error">, spelling<"fail">, spelling<"denied">,
                                    spelling<"not found">, spelling<"refused">, spelling<"timed out">,
                                    spelling<"unable">, spelling<"cannot">, spelling<"could not">, death>> {};
struct tells_of_death : until<death> {};

// A program that prints reports could not be run, or crashed

struct end_of_program : sor<one<':', ' '>, eof> {};

/// The samples' folders have their programs' names.
struct folder_command
    : until<seq<one<' '>, one_word_of<"cd", "pushd", "ls", "make", "cat", "which", "find", "git">,
                one<':', ' '>>> {};
/// No shell indents its complaint, or starts it with a number or a mark of quotation.
struct no_complaint : sor<one<' ', '>', '\n'>, seq<plus<digit>, one<'-', ':', ' ', '\t'>>> {};
struct shell_complaint : seq<shell, until<not_run>> {};

/// The loader could not start the program that it names.
struct loader_complaint : seq<plus<not_one<' ', ':'>>, exactly<": ">,
                              until<seq<exactly<": version `GLIBC">, until<exactly<"not found">>>>> {};
/// ssh says so on a first visit, whatever comes of it.
struct greeting : exactly<"Warning: Permanently added"> {};

/// "gpureport: cuInit returned 802 (system not yet initialized)"
struct call : seq<exactly<"cu">, plus<identifier_other>> {};
struct code : rep_min_max<1, 9, digit> {};
struct error_text : star<sor<seq<one<'('>, until<one<')'>>>, not_one<'(', ')'>>> {};
struct failed_call : seq<own_error, until<seq<call, exactly<" returned ">>, sor<plus<identifier_other>, any>>,
                         code, opt<exactly<" (">, error_text, one<')'>>> {};

}  // namespace gpureport::grammar::shells
