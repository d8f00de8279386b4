#!/usr/bin/env bash
# Builds both images from the package with Buildah, which needs no engine, and tries them as their
# own user. Arguments go to `buildah build`. It fetches the base images and a cuBLAS: about 1 GB.
# With Apptainer on PATH, SIF names a file in which to keep the bench image, for check.sh.
set -euo pipefail
cd "$(dirname "$0")/../.."
package=${PACKAGE_DIR:-build/package}
work=$(mktemp -d)
containers=()
trap 'buildah rm "${containers[@]}" >/dev/null; rm -rf "$work"' EXIT

# build NAME [FLAG]... leaves a container of the image in $container.
build() {
  buildah build --format docker -f "docker/$1.Dockerfile" -t "blaswatch-$1" "${@:2}" "$package"
  container=$(buildah from "localhost/blaswatch-$1")
  containers+=("$container")
}
inside() { buildah run "$container" -- "$@"; }

build server "$@"
[[ $(inside id -u) == 10001 ]]
# shellcheck disable=SC2016
inside bash -ec '
  blaswatch serve --listen 127.0.0.1:0 >/tmp/address & trap "kill $!" EXIT
  until [[ -s /tmp/address ]]; do kill -0 $!; sleep 0.1; done
  BLASWATCH_TOKEN=$(blaswatch token create test --role read) \
    blaswatch runs list --server "$(grep -o -m1 "http://[0-9.:]*" /tmp/address)"'

build bench --build-arg CUDA=12.8 "$@"
inside blaswatch libs | grep '^\* 12\.8\.'
inside blaswatch run 'sgemm/NN/64x64x64' --lib cpu --out report.json

if command -v apptainer >/dev/null; then
  buildah push --quiet localhost/blaswatch-bench "docker-archive:$work/bench.tar"
  apptainer build --force "${SIF:-$work/bench.sif}" "docker-archive:$work/bench.tar"
  apptainer exec --no-privs "${SIF:-$work/bench.sif}" blaswatch libs | grep '^\* 12\.8\.'
fi
buildah images
