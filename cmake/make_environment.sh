#!/bin/sh
# make_environment.sh FILE FOLDER [CONDA_ARGUMENT]... makes FOLDER the conda environment that FILE
# describes, unless it already is. FOLDER/environment.yml records what it was made from.
set -eu
file=$1 folder=$2 list=$2.packages.txt
shift 2

refuse() {
  echo "$1" >&2
  exit 2
}

if ! cmp -s "$file" "$folder/environment.yml"; then
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    refuse "No micromamba, mamba or conda is on PATH: get one from https://conda-forge.org/download/"
  if [ -e "$folder" ] && [ ! -e "$list" ] &&
    ! { [ -d "$folder/conda-meta" ] && [ -e "$folder/environment.yml" ]; }; then
    refuse "$folder was not made from $file: remove it, or name another folder"
  fi
  echo "Installing the packages of $file into $folder" >&2
  rm -rf "$folder"
  mkdir -p "$(dirname "$folder")"
  # A plain list is what all three tools read alike: conda 26 takes `nodefaults` for a channel.
  # It stays after an interrupted try, and marks that folder as ours to clear away.
  sed -n '/^dependencies:/,$ s/^ *- *\([^#]*[^# ]\).*/\1/p' "$file" >"$list"
  "$conda" create --yes --quiet --prefix "$folder" --override-channels -c conda-forge \
    --file "$list" "$@"
  rm "$list"
fi
cp "$file" "$folder/environment.yml"
