#!/usr/bin/env bash
# What `make run` does: measures a few cases, serves them with the reports of real GPUs in data/, and
# asks about an upgrade. Its database is thrown away at the end.
set -euo pipefail
build=${1:-build}
blaswatch=$build/bin/blaswatch

# side-by-side has the recordings' releases again, and would answer in their place.
reports=()
for kind in "$(dirname "$0")"/data/*/; do
  [[ $kind == */side-by-side/ ]] || reports+=("$kind")
done

# The demo has a server of its own, and must send nothing to the user's.
unset "${!BLASWATCH_@}"

folder=$(mktemp -d "$build/demo.XXXXXX")
server=
stop() {
  if [[ $server ]] && kill "$server" 2>/dev/null; then wait "$server" || true; fi
  rm -rf "$folder"
}
trap stop EXIT
trap 'exit 0' INT TERM HUP

# Whether a command gave an answer, good or bad. Status 2 means that it could not.
answers() { "$@" || [[ $? == [13] ]]; }

echo "== blaswatch run quick"
if ! answers "$blaswatch" run quick --out "$folder/quick.json"; then
  echo "== No GPU to measure, so: blaswatch run quick --lib cpu"
  answers "$blaswatch" run quick --lib cpu --out "$folder/quick.json"
fi

printf '\n== blaswatch serve, and blaswatch push of that run and the reports in data/\n'
mkfifo "$folder/stdout"
"$blaswatch" serve --db "$folder/demo.db" --listen 127.0.0.1:0 >"$folder/stdout" 2>"$folder/log" &
server=$!
exec 3<"$folder/stdout"
server_failed() {
  cat "$folder/log" >&2
  exit 2
}
read -r -u 3 announcement || server_failed # "Serving DB on URL"
BLASWATCH_SERVER=${announcement##* } BLASWATCH_TOKEN=$(<"$folder/demo.db.token")
export BLASWATCH_SERVER BLASWATCH_TOKEN
"$blaswatch" push "${reports[@]}" "$folder/quick.json" >/dev/null

printf '\n== blaswatch upgrade --gpu H100 --from 12.8 --to 13.0\n'
answers "$blaswatch" upgrade --gpu H100 --from 12.8 --to 13.0

cat <<END

To ask more, in another terminal:
  export BLASWATCH_SERVER=$BLASWATCH_SERVER BLASWATCH_TOKEN=$BLASWATCH_TOKEN
  $blaswatch upgrade --gpu H100 --from 13.0 --to 13.2

Dashboard: ${BLASWATCH_SERVER%/}/#token=$BLASWATCH_TOKEN
Search it for "csymm 257", "sustained", "1000000x3x3" or "cudss", and see Failing.
Serving until Ctrl-C.
END
wait "$server" || server_failed
