#!/usr/bin/env bash
# One shard of a blaswatch run. Arguments go to `blaswatch run`:
#   sbatch shard.sbatch default --lib 13.0
#
# A run is of one GPU model, so name it if the partition has several: --gres=gpu:h100:1. Every GPU
# that a task is given is used, and wants about 4 cores and 16 GB.
#SBATCH --job-name=blaswatch
#SBATCH --array=1-4
#SBATCH --nodes=1
#SBATCH --gres=gpu:1
#SBATCH --cpus-per-task=4
#SBATCH --mem=16G
#SBATCH --time=30
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=blaswatch-%A-%a.log
set -euo pipefail

# BLASWATCH_SERVER names the server; without it the reports are only saved. The token is read here,
# because Slurm keeps a copy of the environment that a job is submitted with.
if [[ ${BLASWATCH_SERVER:-} && ! ${BLASWATCH_TOKEN:-} ]]; then
  BLASWATCH_TOKEN=$(<"${BLASWATCH_TOKEN_FILE:-$HOME/.config/blaswatch/token}")
  export BLASWATCH_TOKEN
fi

# To measure shard 3 of the 4 of job 1234 again:
#   BLASWATCH_RUN_ID=slurm-1234 SHARDS=4 sbatch --array=3 shard.sbatch default --lib 13.0
export BLASWATCH_RUN_ID=${BLASWATCH_RUN_ID:-slurm-$SLURM_ARRAY_JOB_ID}
shard=$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}

# BLASWATCH_IMAGE is the bench image as a .sif file, where blaswatch is not installed on the nodes.
exec ${BLASWATCH_IMAGE:+apptainer exec --nv "$BLASWATCH_IMAGE"} \
  blaswatch run "$@" --shard "$shard" --device all --out "$BLASWATCH_RUN_ID/"
