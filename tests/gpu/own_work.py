#!/usr/bin/env python3
"""Checks blaswatch/probe.h on a real GPU, with blaswatch on PATH:

    make TARGETS=own_work_benchmarks && tests/gpu/own_work.py build/tests/own_work_benchmarks
"""
import json
import subprocess
import sys
import tempfile

# The microseconds that the kernels spin for, and whether the host's gaps count.
TIMES = {
    "default_stream": (200, False),
    "per_thread_stream": (200, False),
    "blocking_streams": (100, False),
    "named_streams": (100, False),
    "unnamed_stream": (100, True),
    "graph": (200, False),
    "synchronises": (100, True),
    "allocates": (100, True),
    "floods_the_queue": (200_000, True),
    "after_a_reset": (100, False),
    "after_a_fault": (100, False),
}
FAILURES = {
    "launches_nothing": "error: the work launches nothing",
    "throws_behind_the_gate": "error: the work threw: no such tensor",
    "returns_a_status": "error: the work returned status 1",
    "bad_launch": "error: invalid",
    "not_applied": "error: register it",
    "not_manual": "error: register it",
    "faults": "crashed: an illegal memory access",
}

with tempfile.TemporaryDirectory() as folder:
    out = f"{folder}/report.json"
    subprocess.run(["blaswatch", "run", "--exec", sys.argv[1], "--rounds", "1", "--out", out])
    with open(out, encoding="utf-8") as file:
        rows = {row["name"]: row for row in json.load(file)["benchmarks"]}

wrong = [name for name, start in FAILURES.items()
         if not rows[name].get("error_message", "").startswith(start)]
for name, (us, has_gaps) in TIMES.items():
    # Each launch adds a microsecond or two to its spin.
    most = 1.3 * us if name == "floods_the_queue" else 1.1 * us
    if not us <= rows[name]["real_time"] <= most or has_gaps != ("host_gaps" in rows[name]):
        wrong.append(name)
for name in wrong:
    print("Not as expected:", str(rows[name])[:600])
sys.exit(1 if wrong else 0)
