#!/usr/bin/env bash
# Submits the shards, waits for them, and prints the server's verdict on the whole run. Arguments go
# to `blaswatch run`. For cron or a CI job on a login node:
#   BLASWATCH_SERVER=https://perf.example.com ./nightly.sh default --preview newest
# Exit status: 0 fine, 1 slower or broken, 2 could not do it, 3 a shard is missing.
set -euo pipefail
: "${BLASWATCH_SERVER:?set it to the address of the server}"
token=${BLASWATCH_TOKEN:-$(<"${BLASWATCH_TOKEN_FILE:-$HOME/.config/blaswatch/token}")}

worst=0
job=$(sbatch --parsable --wait "$(dirname "$0")/shard.sbatch" "$@") || worst=$?
[[ $job ]] || exit 2
run=${BLASWATCH_RUN_ID:-slurm-${job%%;*}}

fail_on=open
[[ $* =~ --fail-on[=\ ]([^ ]+) ]] && fail_on=${BASH_REMATCH[1]}
BLASWATCH_TOKEN=$token ${BLASWATCH_IMAGE:+apptainer exec "$BLASWATCH_IMAGE"} \
  blaswatch runs judge "$run" --fail-on "$fail_on"

# The run may be fine though a shard failed, as when other cards stood in for a dead one.
if ((worst != 0)); then
  echo "A shard ended with status $worst: see blaswatch-${job%%;*}-*.log" >&2
fi
exit "$worst"
