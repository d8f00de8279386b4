"""Times `blaswatch compare` in every format, beside Google Benchmark's compare.py.

    python3 perf/compare_files.py build/bin/blaswatch PATH/TO/benchmark/tools/compare.py

This Python needs numpy and scipy, for compare.py. It fails unless two reports of 1,000 cases take
at most a twentieth of compare.py's CPU time in every format. All but the recorded input are made up.
"""

import gzip
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Report = dict[str, Any]

DATA = Path(__file__).parent.parent / "data"
RELEASES = ("12.8.4.1", "13.1.0.3")
FORMATS = ("text", "json", "markdown", "junit", "csv")
TARGET = 20


def recording(side: int) -> Report:
    with gzip.open(DATA / f"recordings/h100-cublas-{RELEASES[side]}.json.gz") as file:
        return json.load(file)


def ten_recordings(side: int) -> Report:
    report = recording(side)
    rows = report["benchmarks"]
    for copy in range(1, 10):
        for row in rows[: len(rows) // copy]:
            name = row["name"].replace("/manual_time", f"/beta:{copy}/manual_time")
            rows.append(row | {"name": name, "run_name": name})
    return report


def foreign(cases: int, repetitions: int, slowdown: float = 1.0) -> Callable[[int], Report]:
    """As Google Benchmark writes it, with aggregates, and another kernel in every case."""

    def make(side: int) -> Report:
        noise = random.Random(side)
        rows = []
        for case in range(cases):
            name = f"BM_stencil<std::array<double, {case % 7}>>/größe:{case}/real_time"
            row = {"name": name, "run_name": name, "run_type": "iteration", "iterations": 1000,
                   "repetitions": repetitions, "time_unit": "ns", "bytes_per_second": 1e9 / 3,
                   "label": f"void stencil_{side}_{case}<float>(float*)<<<(9,1,1),(64,1,1),0>>>"}
            usual = (100 + case) * slowdown**side
            for _ in range(repetitions):
                spent = usual * noise.gauss(1, 0.01)
                rows.append(row | {"real_time": spent, "cpu_time": spent})
            for statistic, value in (("mean", usual), ("median", usual), ("stddev", usual / 100)):
                rows.append(row | {"name": f"{name}_{statistic}", "run_type": "aggregate",
                                   "aggregate_name": statistic, "real_time": value,
                                   "cpu_time": value})
        return {"context": {"host_name": "made-up"}, "benchmarks": rows}

    return make


def seconds(command: list[Any], tries: int) -> tuple[float, float]:
    """The least CPU time and the least wall time."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    times = []
    for _ in range(tries):
        cpu, wall = used(), time.perf_counter()
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        times.append((used() - cpu, time.perf_counter() - wall))
        if done.returncode not in (0, 1, 3) or b"Traceback" in done.stderr:
            sys.exit(done.stderr.decode())
    return min(cpu for cpu, _ in times), min(wall for _, wall in times)


def main(blaswatch: str, compare_py: str) -> int:
    inputs = {
        "1,000 recorded cases": recording,
        "10,000 cases": ten_recordings,
        "1,000 foreign, indented": foreign(1000, 10),
        "10,000 foreign, all slower": foreign(10_000, 3, slowdown=1.5),
        "10 of 5,000 repetitions": foreign(10, 5000),
    }
    print(f"{'CPU time in ms':28}{'MB':>6}" + "".join(f"{name:>10}" for name in FORMATS))
    with tempfile.TemporaryDirectory() as folder:
        for title, make in reversed(inputs.items()):
            files = [Path(folder, f"{side}.json") for side in (0, 1)]
            for side, file in enumerate(files):
                text = json.dumps(make(side), indent=2 if "indented" in title else None,
                                  ensure_ascii=False)
                file.write_text(text, encoding="utf-8")
            ours = [seconds([blaswatch, "compare", *files, "--format", name], 3) for name in FORMATS]
            print(f"{title:28}{files[0].stat().st_size / 1e6:6.1f}"
                  + "".join(f"{1000 * cpu:10.0f}" for cpu, _ in ours), flush=True)
        cpu, wall = seconds([sys.executable, compare_py, "benchmarks", *files], 2)
    print(f"compare.py takes {cpu:.2f} s of CPU and {wall:.2f} s in all on the last. Over ours:")
    print(f"{'CPU time':34}" + "".join(f"{cpu / own:9.0f}x" for own, _ in ours))
    print(f"{'wall time':34}" + "".join(f"{wall / own:9.0f}x" for _, own in ours))
    return 0 if all(cpu / own >= TARGET for own, _ in ours) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
