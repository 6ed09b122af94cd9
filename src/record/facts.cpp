#include "record/facts.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "record/fields.hpp"
#include "record/symptoms.hpp"
#include "support/hash.hpp"
#include "support/overloaded.hpp"

namespace gpureport {
namespace {

template <class Owner, std::size_t Size>
bool has_fields_of(const Owner& whole, const Owner& part, const std::array<Field<Owner>, Size>& table) {
  return std::ranges::all_of(table, [&](const Field<Owner>& field) {
    const Value value = field.get(part);
    return !present(value) || value == field.get(whole);
  });
}

/// Whether each item of `part` is covered by its own item of `whole`, in the same order.
template <class Item, class Covers>
bool has_items_of(const std::vector<Item>& whole, const std::vector<Item>& part, Covers covers) {
  auto next = whole.begin();
  return std::ranges::all_of(part, [&](const Item& item) {
    next = std::find_if(next, whole.end(), [&](const Item& candidate) { return covers(candidate, item); });
    if (next == whole.end()) return false;
    ++next;
    return true;
  });
}

bool covers_device(const Device& whole, const Device& part) {
  return has_fields_of(whole, part, device_fields) && has_items_of(whole.extra, part.extra, std::equal_to());
}

bool covers_link(const Link& whole, const Link& part) {
  return whole.from == part.from && whole.to == part.to && has_fields_of(whole, part, link_fields);
}

/// A copy that lost the lines that date it may have read the same figure in the other megabyte.
Transfer as_printed(Transfer transfer) {
  if (transfer.value && transfer.unit == Unit::megabytes_per_second) transfer.bytes_per_second.reset();
  return transfer;
}

bool covers_transfer(const Transfer& whole, const Transfer& part) {
  return has_fields_of(whole, as_printed(part), transfer_fields);
}

}  // namespace

std::uint64_t hash_of(const Value& value) {
  return std::visit(Overloaded{
                        [](std::monostate) -> std::uint64_t { return UINT64_MAX; },
                        [](double number) { return std::bit_cast<std::uint64_t>(number); },
                        [](Version version) { return combine(version.major, version.minor); },
                        [](const Dimensions& size) {
                          return combine(combine(size.extents[0], size.extents[1]), size.extents[2]);
                        },
                        [](std::string_view text) { return hash_of_text(text); },
                        [](auto number) -> std::uint64_t { return number; },
                    },
                    value);
}

const Device* gpu_without_figure(const Report& run) {
  if (run.kind != Kind::nvbandwidth) return nullptr;
  std::map<std::optional<Direction>, std::set<std::optional<std::uint32_t>>> measured;
  for (const Transfer& transfer : run.transfers) measured[transfer.direction].insert(transfer.device);
  for (const auto& [direction, indexes] : measured) {
    for (const Device& device : run.devices) {
      if (device.index && !indexes.contains(device.index)) return &device;
    }
  }
  return nullptr;
}

std::uint64_t troubles_of(const Report& report) {
  std::uint64_t troubles = gpu_without_figure(report) != nullptr ? 1 : 0;
  for (const NoteCode code :
       {NoteCode::device_failed, NoteCode::power_unread, NoteCode::unread_result, NoteCode::late_samples})
    troubles = 2 * troubles + (report.has_note(code) ? 1 : 0);
  return troubles;
}

void hash_facts(const Report& report, std::vector<std::uint64_t>& hashes) {
  hashes.clear();
  const std::uint64_t owner = combine(hash_of(report.host), static_cast<std::uint64_t>(report.kind));
  const auto add = [&](std::uint64_t slot, const Value& value) {
    if (present(value)) hashes.push_back(combine(combine(owner, slot), hash_of(value)));
  };
  const auto add_from = [&](std::uint64_t slot) {
    return [&hashes, seed = combine(owner, slot)](std::string_view /*key*/, const Value& value) mutable {
      seed += golden_ratio;
      if (present(value)) hashes.push_back(combine(seed, hash_of(value)));
    };
  };
  enum Slot : std::uint64_t {  // NOLINT(*-enum-size, *-enum-initial-value): these are mixed into hashes.
    kind,
    code,
    message,
    extra,
    peer,
    symptom,
    trouble,
    of_report = 100,
    of_device = 200,
    of_transfer = 300,
    of_link = 400
  };
  add(kind, true);
  if (const std::uint64_t troubles = troubles_of(report)) add(trouble, troubles);
  for_each_value<report_fields>(report, add_from(of_report));
  if (report.error) {
    add(code, to_value(report.error->code));
    add(message, to_value(report.error->message));
  }
  for (const Device& device : report.devices) {
    for_each_value<device_fields>(device, add_from(of_device));
    for (const auto& [label, text] : device.extra) add(extra, text);
  }
  for (const Symptom& seen : report.symptoms)
    add(symptom, combine(combine(hash_of(seen.id), hash_of(seen.detail)), seen.code.value_or(0)));
  for (const PeerAccess& pair : report.peer_access)
    add(peer, Dimensions{{pair.from, pair.to, pair.supported ? 1U : 0U}, 3});
  for (const Link& link : report.links)
    for_each_value<link_fields>(link, add_from(combine(of_link + link.from, link.to)));
  for (const Transfer& transfer : report.transfers)
    for_each_value<transfer_fields>(as_printed(transfer), add_from(of_transfer));
}

bool says_all_of(const Report& whole, const Report& part) {
  const auto covers_failure = [](const Failure& all, const Failure& some) {
    return (!some.code || some.code == all.code) && (some.call.empty() || some.call == all.call) &&
           (some.message.empty() || some.message == all.message);
  };
  return whole.kind == part.kind && whole.host == part.host && has_fields_of(whole, part, report_fields) &&
         (!part.error || (whole.error && covers_failure(*whole.error, *part.error))) &&
         has_items_of(whole.devices, part.devices, covers_device) &&
         has_items_of(whole.peer_access, part.peer_access, std::equal_to()) &&
         has_items_of(whole.links, part.links, covers_link) &&
         has_items_of(whole.symptoms, part.symptoms, same_symptom) &&
         has_items_of(whole.transfers, part.transfers, covers_transfer);
}

Report no_report(std::string host, Failure failure, const Source& place, std::string note) {
  return {.kind = Kind::environment,
          .result = Result::fail,
          .host = std::move(host),
          .error = std::move(failure),
          .sources = {place},
          .notes = {{NoteCode::no_report, place.first_line, std::move(note)}}};
}

}  // namespace gpureport
