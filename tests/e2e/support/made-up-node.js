// A node of several made-up cards. Each is the real CPU back end, behind a script that rewrites what
// its worker says of the device.
import { copyFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { buildDir, scratch } from "./programs.js";

const script = (cards) => `#!/usr/bin/env bash
bench='${join(buildDir, "bin/blaswatch-bench")}'
[[ $* =~ --device=([0-9]+) ]] || exec "$bench" "$@"
device=\${BASH_REMATCH[1]} lives=0
card=\${0%/*}/$device
[[ -e $card ]] && . "$card"
echo >>"$card.starts"
(($(wc -l <"$card.starts") <= lives)) || exec "$bench" --worker --lib /dead/card
trap '' INT
exec "$bench" "\${@/#--device=*/--device=0}" > >(exec sed -u '
  1s/"devices":[0-9]*/"devices":${cards}/
  1s/"gpu":"[^"]*"/"gpu":"'"$model"'","gpu_id":"card-'$device'"/')
`;

/**
 * Gives the path of a `blaswatch` whose node has `cards`: { model, faults, lives }. `faults` is the
 * card's FAULTY_BLAS, and it is dead once `lives` workers have started on it.
 */
export function madeUpNode(cards) {
  const folder = scratch();
  cards.forEach(({ model = "Card A", faults = "", lives = 1e6 }, device) => {
    const settings = `model='${model}' lives=${lives}; export FAULTY_BLAS='${faults}'\n`;
    writeFileSync(join(folder, `${device}`), settings);
  });
  writeFileSync(join(folder, "blaswatch-bench"), script(cards.length), { mode: 0o755 });
  copyFileSync(join(buildDir, "bin/blaswatch"), join(folder, "blaswatch"));
  return join(folder, "blaswatch");
}

/** How many workers have been started on a card of that program's node. */
export const startsOn = (program, card) =>
  statSync(join(dirname(program), `${card}.starts`), { throwIfNoEntry: false })?.size ?? 0;
