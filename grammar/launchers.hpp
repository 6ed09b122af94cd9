// What launchers say about their hosts.
#pragma once

#include "grammar/host_prefixes.hpp"

namespace gpureport::grammar::launchers {

using host_prefixes::host;
using host_prefixes::name;

struct host_list : seq<alnum, star<sor<host_prefixes::name_character, one<',', '[', ']'>>>> {};
struct host_count : seq<exactly<" (">, plus<digit>, one<')'>> {};
struct task_list : list<plus<digit>, one<'-', ','>> {};

/// The words by which the scan finds these lines, however far they stand from a report.
inline constexpr auto anchors = std::to_array<std::string_view>(
    {"UNREACHABLE!", "FAILED! =>", "| FAILED | rc=", "srun: error: ", "srun: launching",
     "exited with exit code", ": command timeout", "connect: timed out", "connect: Connection refused",
     "connect: No route to host", "ssh: connect to host", "ssh: Could not resolve hostname",
     "noticed that process rank", "Error from server", "gpureport:", "Minion did not return",
     "Job step aborted"});

// Failures of the command that the launcher was given

struct pdsh_progress
    : sor<exactly<"command in progress">, exactly<"connecting">, exactly<"[new]">, exactly<"[done]">> {};
struct pdsh_failure
    : seq<exactly<"pdsh@">, name, exactly<": ">,
          sor<seq<host, exactly<": ">, not_at<pdsh_progress>>, seq<exactly<"process on host ">, host>,
              seq<exactly<"gethostbyname(\"">, host>>> {};
struct clush_failure : seq<exactly<"clush: ">, host_list, opt<host_count>, exactly<": ">,
                           sor<exactly<"exited with exit code">, exactly<"command timeout">>> {};
struct srun_failure
    : seq<exactly<"srun: error: ">,
          sor<seq<exactly<"Node failure on ">, host_list>,
              seq<exactly<"Task launch for ">, until<exactly<" failed on node ">>, host>,
              seq<host_list, exactly<": task">, opt<one<'s'>>, one<' '>, task_list, one<':'>>>> {};
struct mpirun_failure
    : sor<seq<name, exactly<" noticed that process rank ">, task_list, until<exactly<" on node ">>, host>,
          seq<exactly<"Remote daemon: [[">, until<exactly<" on node ">>, host>,
          seq<exactly<"Process name: [[">, until<exactly<"],">>, task_list>> {};
struct pssh_failure : seq<one<'['>, plus<digit>, exactly<"] ">, plus<sor<digit, one<':'>>>,
                          exactly<" [FAILURE] ">, opt<name, one<'@'>>, host> {};
struct recap_failure : seq<host, plus<blank>, exactly<": ok=">,
                           until<seq<sor<exactly<" unreachable=">, exactly<" failed=">>, range<'1', '9'>>>> {
};
struct failure : sor<pdsh_failure, clush_failure, srun_failure, mpirun_failure, pssh_failure, recap_failure> {
};

/// Salt names the host on the line above.
struct minion : seq<host, one<':'>, eof> {};
struct minion_failure : seq<plus<blank>, exactly<"Minion did not return">> {};

/// The launcher gave up, and does not say on whom: the node that slurmstepd names is only the step's first.
struct abandonment
    : sor<exactly<"srun: Job step aborted">, exactly<"srun: error: Timed out waiting for job step">,
          exactly<"srun: forcing job termination">,
          seq<exactly<"slurmstepd">, until<exactly<" error: *** ">>, until<exactly<" CANCELLED AT ">>>> {};

// On Ctrl-C, srun and pdsh list whom they are waiting for.

struct interrupt : seq<sor<exactly<"srun">, seq<exactly<"pdsh@">, name>>, exactly<": interrupt">> {};
struct pending : sor<seq<exactly<"pdsh@">, name, exactly<": ">, host, exactly<": ">,
                         sor<exactly<"command in progress">, exactly<"connecting">>>,
                     seq<exactly<"srun: ">, until<exactly<"task">>, opt<one<'s'>>, one<' '>, task_list,
                         exactly<": running">>> {};

// Failures to reach a machine, which may have nothing to do with the reports

struct ssh_failure : sor<seq<exactly<"ssh: ">,
                             sor<exactly<"connect to host ">, exactly<"Could not resolve hostname ">>, host>,
                         seq<name, one<'@'>, host, exactly<": Permission denied (">>,
                         seq<exactly<"Connection to ">, host, exactly<" closed by remote host">>> {};
struct pod_failure
    : seq<exactly<"Error from server">, sor<seq<exactly<" (BadRequest): container \"">, name,
                                                exactly<"\" in pod \"">, host, exactly<"\" is ">>,
                                            seq<until<exactly<"/containerLogs/">>, name, one<'/'>, host>>> {};
struct container_failure : seq<host, exactly<" exited with code ">, range<'1', '9'>> {};
struct unreached : sor<ssh_failure, pod_failure, container_failure> {};

/// From `srun -v`.
struct placement : seq<exactly<"srun: launching ">, until<exactly<" on host ">>, host,
                       until<exactly<" tasks: ">>, opt<one<'['>>, task_list> {};

/// Most lines show by their first word that they are none of these.
struct no_message
    : sor<eof,
          seq<at<upper, star<alpha>, one<' '>>,
              not_at<sor<exactly<"Remote">, exactly<"Process">, exactly<"Connection">, exactly<"Error">>>>> {
};

/// Any other line of a launcher's own, or of ours.
struct own_error : exactly<"gpureport: "> {};
struct remark : sor<exactly<"srun: ">, exactly<"clush: ">, own_error> {};

}  // namespace gpureport::grammar::launchers
