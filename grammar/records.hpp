// The signs by which JSON in a text is known to hold records.
#pragma once

#include "grammar/matchers.hpp"

namespace gpureport::grammar::records {

template <literal Key, class... Value>
struct member : seq<one<'"'>, exactly<Key>, one<'"'>, pad<one<':'>, blank>, Value...> {};

struct schema_member : member<"schema", exactly<"\"gpureport/">> {};
struct kind_member
    : member<"kind",
             sor<exactly<"\"device_query\"">, exactly<"\"bandwidth_test\"">, exactly<"\"nvbandwidth\"">>> {};
struct our_member : sor<schema_member, kind_member> {};

struct our_first_member : seq<star<blank>, sor<our_member, member<"nvbandwidth", sor<one<'{'>, eof>>>> {};

/// On one line, a tool may have put the keys in any order.
struct our_object : sor<our_first_member, until<schema_member, sor<seq<one<'\\'>, any>, any>>> {};

struct reports_member : seq<star<blank>, member<"reports", one<'['>>> {};

}  // namespace gpureport::grammar::records
