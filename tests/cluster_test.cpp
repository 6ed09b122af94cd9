// Roll call, baselines, drift, and a fleet's verdict for other programs.
#include "gpureport/json.hpp"
#include "gpureport/render.hpp"
#include "support/checks.hpp"
#include "support/damage.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace gpureport::testing::cluster_test {
namespace {

using Hosts = std::vector<std::string>;

std::string log_of(std::string_view hosts, const std::string& text = capture("h100/deviceQuery.txt")) {
  std::string log;
  for (const std::string& host : hosts_in(hosts)) log += prefixed(text, host + ": ");
  return log;
}

std::string edited_h100(std::string_view from, std::string_view to) {
  return replaced(capture("h100/deviceQuery.txt"), from, to);
}

Drift drift_of(const std::string& earlier, const std::string& later) {
  return drift(machines(parse(earlier), Counting::every_run), machines(parse(later), Counting::every_run));
}

}  // namespace

TEST_SUITE_BEGIN("cluster");

TEST_CASE("a list of hosts is read as Slurm writes it") {
  CHECK(hosts_in("gpu[008-010,012],login") == Hosts{"gpu008", "gpu009", "gpu010", "gpu012", "login"});
  CHECK(hosts_in("r[1-2]n[9-10]") == Hosts{"r1n9", "r1n10", "r2n9", "r2n10"});
  CHECK(hosts_in("a\r\nb c\n") == Hosts{"a", "b", "c"});
  CHECK(hosts_in("10.0.0.1,10.0.0.2") == Hosts{"10.0.0.1", "10.0.0.2"});
  for (const char* list : {"", "gpu[1-", "gpu1]", "gpu[9-1]", "gpu[a-c]", "gpu[]", "gpu[1-99999999999]",
                           "a[1-999]b[1-999]c[1-999]"})
    CHECK_THROWS_AS(hosts_in(list), Error);
}

TEST_CASE("the roll call names who is absent") {
  const Shell shell;
  shell.write("log", log_of("gpu[01-03,05-06]"));
  shell.write("domain.log", log_of("gpu[1,10].example.org"));
  shell.prepare(
      "mkdir files deep; for n in 1 3; do mkdir deep/gpu$n; cp $H100/deviceQuery.txt deep/gpu$n/out; cp "
      "$H100/deviceQuery.txt files/gpu$n-dq.txt; done; touch files/gpu4-dq.txt");
  const auto absent = [&](const std::string& arguments) {
    return shell.run("gpureport fleet -f hosts " + arguments).out;
  };
  CHECK(absent("log") == "");
  CHECK(absent("log --expect 'gpu[01-07]'") == "gpu04,gpu07\n");
  CHECK(absent("log --expect 6") == "gpu04\n");
  CHECK(absent("domain.log --expect 'gpu[1-2]' --expect gpu10") == "gpu2\n");
  CHECK(absent("files --expect 'gpu[1-4]'") == "gpu2,gpu4\n");
  CHECK(absent("files --expect 4") == "gpu2,gpu4\n");
  CHECK(absent("deep --expect 3") == "gpu2\n");
  check_verdict(shell.run("gpureport fleet log --expect 5"), 0, "5 machines alike");
  check_verdict(shell.run("gpureport fleet log --expect 8"), 1, "3 of 8 machines need attention");
  check_refusal(shell.run("gpureport fleet domain.log --expect 3 -f hosts"), 1, "no host name");
  check_refusal(shell.run("gpureport fleet log --expect 'gpu[01-03,05]'"), 0,
                "these machines were not expected, but are checked too: gpu06");
  check_refusal(shell.run("gpureport fleet log --expect 'node[1-6]'"), 2, "no machine has an expected name");
  check_refusal(shell.run("gpureport fleet log --expect 99999999999999"), 2, "at most");
}

TEST_CASE("each machine meets the baseline of its model") {
  const Shell shell;
  const std::string h200 = capture("h200/deviceQuery.txt");
  shell.write("log",
              log_of("a[1-2]") + log_of("b1", h200) + log_of("b2", replaced(h200, "Enabled", "Disabled")));
  shell.write("golden", log_of("a1") + log_of("b1", h200));
  const auto outliers = [&](const std::string& baselines) {
    return shell.run("gpureport fleet -f hosts " + baselines + " log").out;
  };
  CHECK(outliers("--baseline $H100/deviceQuery.txt") == "b1,b2\n");
  CHECK(outliers("--baseline $H100/deviceQuery.txt --baseline $H200/deviceQuery.txt") == "b2\n");
  CHECK(outliers("--baseline golden") == "b2\n");
  CHECK(outliers("--baseline golden --baseline log@b2") == "");
  CHECK(shell.run("gpureport fleet -f json --baseline golden log")
            .json()["outliers"][0]["differences"]
            .size() == 1);
}

TEST_CASE("drift groups equal changes, and names who came and went") {
  const Shell shell;
  shell.write("old", log_of("gpu[01-09]"));
  shell.write("new", log_of("gpu[01-04,06]", replaced(edited_h100("13.0 /", "13.1 /"),
                                                      "Driver Version = 13.0", "Driver Version = 13.1")) +
                         log_of("gpu[07-10]"));
  const Outcome outcome = shell.run("gpureport diff old new");
  check_verdict(outcome, 1, "5 changed, 1 gone, 1 new, 3 unchanged");
  CHECK_HAS(outcome.out, "gpu[01-04,06]\n  Driver's CUDA version  13.0    13.1");
  const auto answer = shell.run("gpureport diff old new -f json").json();
  CHECK(answer["gone"] == Hosts{"gpu05"});
  CHECK(answer["added"] == Hosts{"gpu10"});
  CHECK(answer["unchanged"] == Hosts{"gpu07", "gpu08", "gpu09"});
  check_verdict(shell.run("gpureport diff old old"), 0, "no change that matters on 9 machines");

  shell.prepare(
      "mkdir one two; for n in 1 2 3; do cp $H100/deviceQuery.txt one/n${n}_2027-01-01.txt; cp "
      "$H100/deviceQuery.txt two/n${n}_2027-01-08.txt; done; : > two/n2_2027-01-08.txt");
  const auto of_files = shell.run("gpureport diff one two -f json").json();
  CHECK(of_files["unchanged"] == Hosts{"n1", "n3"});
  CHECK(of_files["changed"][0]["machine"] == "n2");
}

TEST_CASE("drift is no all-clear for a node that failed, lost its figures or got another card") {
  const std::string query = capture("h100/deviceQuery.txt");
  const std::string failed = capture("h100/deviceQuery-no-device.txt");
  const std::string listing = capture("h100/nvidia-smi-q.txt");
  const auto field_that_changed = [](const std::string& earlier, const std::string& later) {
    const Drift found = drift_of(log_of("n1", earlier) + log_of("n2"), log_of("n1", later) + log_of("n2"));
    return found.changed.empty() ? "" : found.changed.at(0).differences.at(0).field;
  };
  CHECK(field_that_changed(query, failed) == "result");
  CHECK(field_that_changed(failed, query) == "result");
  CHECK(field_that_changed(query + capture("h100/bandwidthTest.txt"), query) == "missing");
  CHECK(field_that_changed(listing, replaced(listing, machine_in(listing).devices().at(0).uuid.substr(0, 8),
                                             "GPU-0000")) == "uuid");
  CHECK(field_that_changed(listing, listing) == "");
  const std::string with_failed = log_of("n1", failed) + log_of("n2");
  CHECK(drift_of(with_failed, with_failed).unhealthy == Hosts{"n1"});
}

TEST_CASE("groups that differ have different labels") {
  const Shell shell;
  shell.write("log", log_of("a[1-3]") + log_of("b1", edited_h100("Enabled", "Disabled")) +
                         log_of("c1", edited_h100("2619", "1593")));
  Hosts labels;
  const auto answer = shell.run("gpureport fleet -f json log").json();
  for (const auto& group : answer["groups"]) labels.push_back(group["description"]);
  CHECK(labels.at(0) == "NVIDIA H100 80GB HBM3, driver CUDA 13.0");
  CHECK(labels.at(1) == "NVIDIA H100 80GB HBM3, driver CUDA 13.0; ECC: No");
  CHECK_HAS(labels.at(2), "Memory clock: 1593 MHz");
}

TEST_CASE("a node's failure comes with its whole remedy") {
  const auto row_of = [](const std::string& message) {
    const std::vector<Machine> all =
        machines(parse(log_of("a[1-2]") + "a3: gpureport: " + message + '\n'), Counting::every_run);
    return render(all, survey(all), {.format = OutputFormat::csv});
  };
  CHECK_HAS(row_of("cuInit returned 802 (system not yet initialized)"), "nvidia-fabricmanager");
  CHECK_HAS(row_of("no NVIDIA driver was found (libcuda.so.1: cannot open shared object file: No such file "
                   "or directory); install one, or give the container a GPU"),
            "give the container a GPU");
}

TEST_CASE("rows, metrics and lists of hosts keep hostile names as text") {
  const Shell shell;
  shell.prepare(
      R"(mkdir n; for f in a b '=c"\' '$(d)'; do cp $H100/deviceQuery.txt "n/$f"; done; sed -i s/Enabled/Disabled/ n/[=$]*; cd n)");
  const std::string fleet = "cd n; gpureport fleet * --baseline a -f ";
  CHECK_HAS(shell.run(fleet + "csv").out, R"("'=c""\",outlier,)");
  CHECK_HAS(shell.run(fleet + "csv").out, "\nb,ok,");
  const Outcome hosts = shell.run(fleet + "hosts");
  check_refusal(hosts, 1, "no host name");
  CHECK(hosts.out == "");
  CHECK_HAS(shell.run(fleet + "prometheus").out, R"(gpureport_fleet_outlier{machine="=c\"\\"} 1)");
  shell.prepare(fleet + "prometheus | promtool check metrics");
}

TEST_CASE("hosts that print one line each are hosts") {
  const Shell shell;
  const auto listed = [](int node) {
    return formatted("gpu0{0}: GPU 0: NVIDIA A10 (UUID: GPU-5d5ba0d6-d33d-2b2c-524d-9e3d8d2b8a{0}0)\n", node);
  };
  for (const char* failure :
       {"ssh: connect to host gpu03 port 22: No route to host", "Killed", "No devices were found"}) {
    shell.write("log", listed(1) + listed(2) + "gpu03: " + failure + '\n' + listed(4));
    CHECK(shell.run("gpureport fleet -f hosts log").out == "gpu03\n");
  }
}

TEST_CASE("a fleet of topologies alone is judged by them") {
  const auto matrix = [](std::string_view path) {
    return formatted("\tGPU0\tGPU1\tCPU Affinity\nGPU0\t X \t{0}\t0-31\nGPU1\t{0}\t X \t0-31\n", path);
  };
  const std::vector<Machine> all = machines(
      parse(log_of("gpu[01-02]", matrix("NV12")) + log_of("gpu03", matrix("SYS"))), Counting::every_run);
  CHECK(render(all, survey(all), {.format = OutputFormat::hosts}) == "gpu03\n");
  CHECK(drift_of(log_of("gpu[01-02]", matrix("NV12")), log_of("gpu[01-02]", matrix("SYS"))).changed.size() ==
        2);
}

TEST_CASE("a record in a pod's log keeps its node's name") {
  const auto host_of = [](const std::string& own) {
    Report report = parse(capture("h100/deviceQuery.txt")).at(0);
    report.host = own;
    std::string line = "[pod/check-x7k2p/main] ";
    append_json_line(line, report);
    return parse(line).at(0).host;
  };
  CHECK(host_of("gpu001") == "gpu001");
  CHECK(host_of("check-x7k2p") == "pod/check-x7k2p/main");
}

TEST_CASE("a change is found and named on GPUs that have only an address") {
  const auto node = [](const char* first, const char* second) {
    return prefixed(
        formatted("name, uuid, pci.bus_id, power.limit [W], ecc.errors.uncorrected.volatile.total\n"
                  "NVIDIA L40S, GPU-0a1b2c3d-1111-2222-3333-444455556666, 00000000:18:00.0, {}\n"
                  "NVIDIA L40S, GPU-1a1b2c3d-1111-2222-3333-444455556666, 00000000:2A:00.0, {}\n",
                  first, second),
        "gpu01: ");
  };
  const Drift second_fault = drift_of(node("350.00 W, 3", "350.00 W, 0"), node("350.00 W, 3", "350.00 W, 1"));
  CHECK_HAS(render(second_fault), "ECC errors (GPU at 0000:2a:00.0)");
  const Drift moved_limit = drift_of(node("200.00 W, 0", "350.00 W, 0"), node("350.00 W, 0", "200.00 W, 0"));
  CHECK_HAS(render(moved_limit), "Power limit (GPU at 0000:18:00.0)");
}

TEST_CASE("a host whose name only ends like an expected one is another host") {
  const std::string report = capture("h100/deviceQuery.txt");
  std::vector<Machine> all = machines(
      parse(prefixed(report, "a-gpu01: ") + prefixed(report, "gpu02.example.org: ")), Counting::every_run);
  CHECK(add_absent_nodes(hosts_in("gpu[01-02]"), all) == std::vector<std::size_t>{0});
  REQUIRE(all.size() == 3);
  CHECK(all.back().host == "gpu01");
}

TEST_CASE("nodes that lost one of eight GPUs are outliers, even if they are most") {
  const std::vector<Machine> all =
      machines(parse(prefixed(h100_node(7), "gpu01: ") + prefixed(h100_node(7), "gpu02: ") +
                     prefixed(h100_node(8), "gpu03: ")),
               Counting::every_run);
  CHECK(render(all, survey(all), {.format = OutputFormat::hosts}) == "gpu01,gpu02\n");
}

TEST_CASE("a host whose record is cut off stays in its fleet, as an outlier") {
  std::string record;
  append_json_line(record, parse(capture("h100/deviceQuery.txt")).front());
  std::vector<Report> reports;
  std::string error;
  Parser parser("-", {.reports = [&](std::vector<Report> more) { reports.append_range(more); },
                      .file_done = [&](const FileOutcome& outcome) { error = outcome.error; }});
  parser.feed("gpu01: " + record + "gpu02: " + record + "gpu03: " + record.substr(0, record.size() / 2) +
              '\n');
  std::move(parser).finish();
  CHECK_HAS(error, "cut off");
  const std::vector<Machine> all = machines(reports, Counting::every_run);
  CHECK(render(all, survey(all), {.format = OutputFormat::hosts}) == "gpu03\n");
}

TEST_CASE("a host on which gpureport could not run to the end is an outlier, whatever it printed before") {
  std::string record;
  append_json_line(record, parse(capture("h100/deviceQuery.txt")).front());
  const auto outliers_with = [&](const std::string& line) {
    const std::vector<Machine> all =
        machines(parse("gpu01: " + record + "gpu02: " + record + "gpu02: " + line + "\ngpu03: " + record),
                 Counting::every_run);
    return render(all, survey(all), {.format = OutputFormat::hosts});
  };
  CHECK(outliers_with("bash: gpureport: command not found") == "gpu02\n");
  CHECK(outliers_with("bash: line 1: 4711 Killed                  gpureport query --links") == "gpu02\n");
  CHECK(outliers_with("bash: module: command not found") == "");
}

TEST_CASE("a log of several hosts gives its name to no node") {
  const Shell shell;
  shell.write("all.log", log_of("gpu[01-03]") + edited_h100("2619", "1313"));
  const Outcome outcome = shell.run("gpureport fleet -f hosts all.log");
  CHECK(outcome.out == "");
  check_refusal(outcome, 1, "have no host name");
}

TEST_CASE("more ECC errors on a GPU that had some are a change") {
  const auto fleet_with = [](int errors) {
    const std::string header = "index, name, ecc.errors.uncorrected.volatile.total\n0, NVIDIA L40S, ";
    return log_of("gpu01", header + "0\n") + log_of("gpu02", formatted("{}{}\n", header, errors));
  };
  CHECK(drift_of(fleet_with(2), fleet_with(2)).changed.empty());
  const Drift grown = drift_of(fleet_with(2), fleet_with(40));
  REQUIRE(grown.changed.size() == 1);
  CHECK(grown.changed.front().differences.at(0).right.text == "40");
}

TEST_CASE("two hosts or tasks are told apart by one short table each") {
  const auto table = [](std::string_view mode) {
    return formatted("index, name, ecc.mode.current\n0, NVIDIA L40S, {}\n", mode);
  };
  for (const auto& [first, second] : {std::pair("gpu01", "gpu02"), std::pair("0", "1")}) {
    const std::string log = log_of(first, table("Enabled")) + log_of(second, table("Disabled"));
    const std::vector<Machine> all = machines(parse(log), Counting::every_run);
    REQUIRE(all.size() == 2);
    CHECK(all.back().host == second);
  }
  const std::string rows = "name, driver_version\nNVIDIA L40S, 570.124.06\nNVIDIA L40S, 570.124.06\n";
  const std::vector<Machine> all = machines(
      parse(log_of("gpu01", rows) + "gpu02: Failed to initialize NVML: Driver/library version mismatch\n" +
            log_of("gpu03", rows)),
      Counting::every_run);
  CHECK(render(all, survey(all), {.format = OutputFormat::hosts}) == "gpu02\n");
}

TEST_CASE("folders with one query from each node are fleets, and a folder of several queries is a node") {
  const Shell shell;
  shell.prepare("mkdir old new node");
  const auto table = [](std::string_view vbios) {
    return formatted("index, name, vbios_version\n0, NVIDIA L40S, 95.02.66.00.{}\n", vbios);
  };
  for (const char* file : {"old/gpu01.txt", "old/gpu02.txt", "new/gpu01.txt", "node/vbios.txt"})
    shell.write(file, table("02"));
  shell.write("new/gpu02.txt", table("15"));
  shell.write("node/mode.txt", "index, name, ecc.mode.current\n0, NVIDIA L40S, Enabled\n");
  const Outcome outcome = shell.run("gpureport diff old new");
  check_verdict(outcome, 1, "1 changed, 1 unchanged");
  check_verdict(shell.run("gpureport diff node old/gpu01.txt"), 0, "Same");
}

TEST_CASE("a growing count of ECC errors is a change on a node that only its file names") {
  const Shell shell;
  shell.prepare("mkdir old new");
  const std::string header = "index, name, ecc.errors.uncorrected.volatile.total\n0, NVIDIA L40S, ";
  for (const char* file : {"old/gpu01.txt", "old/gpu02.txt", "new/gpu01.txt"})
    shell.write(file, header + "2\n");
  shell.write("new/gpu02.txt", header + "40\n");
  check_verdict(shell.run("gpureport diff old new"), 1, "1 changed");
}

TEST_CASE("a node of which there is only an error line has that error, and is not said to have no GPU") {
  const Shell shell;
  shell.write(
      "log",
      log_of("gpu[1-2]", capture("h100/deviceQuery.txt")) +
          "gpu3: RuntimeError: CUDA error: no kernel image is available for execution on the device\n");
  const Outcome outcome = shell.run("gpureport fleet log");
  check_verdict(outcome, 1, "no kernel image");
  CHECK_FALSE(outcome.out.contains("No GPU"));
}

TEST_CASE("a list without a count shows a lost GPU, in a diff, a drift and against a baseline") {
  const auto list = [](int gpus) {
    std::string text = "index, name, ecc.mode.current\n";
    for (int index = 0; index < gpus; ++index) text += formatted("{}, NVIDIA L40S, Enabled\n", index);
    return text;
  };
  CHECK(compare(machine_in(list(4)), machine_in(list(3))).differs());
  CHECK(drift_of(log_of("gpu[1-2]", list(4)), log_of("gpu1", list(4)) + log_of("gpu2", list(3)))
            .changed.size() == 1);
  const Machine baseline = machine_in(list(4));
  CHECK(
      survey(machines(parse(log_of("gpu[1-2]", list(3))), Counting::every_run), &baseline).outliers.size() ==
      2);
}

TEST_CASE("a query of the driver's version alone shows its GPUs") {
  const auto rows = [](std::string_view version) {
    return formatted("$ nvidia-smi --query-gpu=driver_version --format=csv\ndriver_version\n{0}\n{0}\n",
                     version);
  };
  const std::vector<Machine> all =
      machines(parse(log_of("gpu[1-3]", rows("570.124.06")) + log_of("gpu4", rows("570.133.20"))),
               Counting::every_run);
  CHECK(render(all, survey(all), {.format = OutputFormat::hosts}) == "gpu4\n");
}

TEST_CASE("the samples of a loop do not make up an expected count") {
  const Shell shell;
  shell.prepare(
      "mkdir loops; for n in 1 2; do cat $H100/nvidia-smi.txt $H100/nvidia-smi.txt > loops/gpu$n.log; done");
  check_refusal(shell.run("gpureport fleet loops --expect 3"), 2, "cannot be counted");
  CHECK(shell.run("gpureport fleet loops --expect 'gpu[1-3]' -f hosts").out == "gpu3\n");
}

TEST_SUITE_END();

}  // namespace gpureport::testing::cluster_test
