#!/usr/bin/env bash
# Checks all the JSON that the tests saw against the schema: schema_test.sh JSONSCHEMA OUTPUTS
set -euo pipefail
root=$(dirname "$0")/..
schema=$root/docs/gpureport.schema.json

instances=()
for file in "$2"/*.json "$root"/testdata/{dialects,damage,decoys,saved}/*.json; do
  instances+=(--instance "$file")
done
"$1" "${instances[@]}" "$schema"

if "$1" "$schema" <<<'{"schema": "gpureport/1", "kind": "device_query", "sources": [], "devices": [{"warp": 32}]}' 2>/dev/null; then
  echo "the schema accepts a key that no record has"
  exit 1
fi
rm -r "$2"
