#!/usr/bin/env bash
# Tries the files in docker/ on the real tools, with the programs in build/bin and the CPU back end.
#   check.sh        the workflow, the GitLab job, the compose file, its proxy, and Slurm
#   check.sh slow   the CronJob on a real Kubernetes control plane
# Slurm needs root, and Debian's slurmctld, slurmd and slurm-client; without them its tests are skipped.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=$PWD/build/deploy${1:-}env
export PATH=$tools/bin:$PWD/build/env/bin:$PATH:/usr/sbin

if [[ ${CI:-} ]] && ! { command -v slurmd && command -v ip; } >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    iproute2 munge slurm-client slurmctld slurmd >/dev/null
fi
cmake/make_environment.sh "tests/deploy/environment${1:+-$1}.yml" "$tools"
[[ tests/deploy/node_modules -nt tests/deploy/package-lock.json ]] ||
  npm ci --silent --prefix tests/deploy

# In a network of their own, the daemons take their usual ports and can reach nothing.
apart=(unshare --net --mount)
((EUID == 0)) || apart+=(--map-root-user)
hosts=$tools/hosts
echo "127.0.0.1 localhost server $HOSTNAME" >"$hosts"
# With no address but 127.0.0.1, glibc resolves no name for Slurm.
# shellcheck disable=SC2016
prepare='ip link set lo up && ip address add 127.0.0.2/8 dev lo && mount --bind "$0" /etc/hosts && exec "$@"'
exec "${apart[@]}" bash -c "$prepare" "$hosts" \
  env BLASWATCH_USER_ID="$EUID" node --test --test-concurrency=3 --test-reporter=spec \
  --test-timeout=240000 ${TESTS:+--test-name-pattern="$TESTS"} "tests/deploy/${1:-.}"/*.test.js
