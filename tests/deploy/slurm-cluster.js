// A real Slurm of one node, whose four GPUs are in name only.
import { randomBytes } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";

import { scratch } from "../e2e/support/programs.js";
import { daemon, tool, until } from "./support.js";

const isInstalled = process.env.PATH.split(":").some((bin) => existsSync(join(bin, "slurmd")));
export const canRunSlurm = isInstalled && process.env.BLASWATCH_USER_ID === "0";

/** Gives the environment in which Slurm's commands use it. */
export async function startSlurm(after) {
  const folder = scratch();
  const file = (name, content) => {
    writeFileSync(join(folder, name), content, { mode: 0o600 });
    return join(folder, name);
  };
  const socket = join(folder, "munge");
  daemon(after, [
    ...["munged", "--foreground", "--force", `--socket=${socket}`],
    ...[`--key-file=${file("key", randomBytes(128))}`, `--pid-file=${socket}.pid`],
    `--seed-file=${socket}.seed`,
  ]);
  file(
    "gres.conf",
    ["null", "zero", "full", "random"].map((d) => `Name=gpu File=/dev/${d}\n`).join(""),
  );
  const node = hostname().split(".")[0];
  // With so low a MinJobAge, `sbatch --wait` asks every 2 s; with cred_expire, a requeued job waits 6.
  const SLURM_CONF = file(
    "slurm.conf",
    `ClusterName=test
SlurmctldHost=${node}(127.0.0.1)
SlurmUser=root
AuthInfo=socket=${socket},cred_expire=5
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}/spool
SlurmctldPidFile=${folder}/slurmctld.pid
SlurmdPidFile=${folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
MinJobAge=5
MailProg=/bin/true
GresTypes=gpu
NodeName=${node} NodeAddr=127.0.0.1 CPUs=16 RealMemory=100000 Gres=gpu:4
PartitionName=gpu Nodes=ALL Default=YES
`,
  );
  const env = { SLURM_CONF };
  await until(() => existsSync(socket));
  daemon(after, ["slurmctld", "-D"], { env });
  daemon(after, ["slurmd", "-D"], { env });
  await until(async () => (await tool(["sinfo", "-h", "-o", "%T"], { env })).trim() === "idle");
  return env;
}
