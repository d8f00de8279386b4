"""Speed, noise, false alarms and sensitivity of `blaswatch run`, beside Triton's do_bench.

Needs a GPU, PyTorch and Triton. `planted` needs `make TARGETS=planted_cublas`.
"""

import argparse
import json
import math
import random
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Times = dict[str, float]
# Both sides spin at least this long: a spin of no time still takes 30 ns, a quarter of a short plant.
LEAST_SPIN_NS = 200
PLAIN_GEMM = re.compile(r"([sdcz]gemm|gemmex)/([NT])([NT])/(\d+)x(\d+)x(\d+)(?!.*batch)(\D.*)?$")


class Blaswatch:
    def __init__(self, program: Path, suite: str, folder: Path) -> None:
        self.program, self.suite, self.folder = program, suite, folder

    def call(self, *words: str) -> tuple[str, float]:
        start = time.perf_counter()
        done = subprocess.run([self.program, *words], capture_output=True, text=True, check=False)
        if done.returncode == 2:
            raise SystemExit(done.stderr)
        return done.stdout, time.perf_counter() - start

    def measure(self, name: str, *flags: str) -> tuple[Path, float]:
        out = self.folder / name
        return out, self.call("run", self.suite, "--out", str(out), *flags)[1]

    def compare(self, base: Path, new: Path, threshold: str = "5%") -> Any:
        flags = ("--format", "json", "--threshold", threshold)
        return json.loads(self.call("compare", str(base), str(new), *flags)[0])

    def side_by_side(self, name: str, base: str, new: str, threshold: str) -> tuple[Any, float]:
        out, seconds = self.measure(name, "--lib", base, "--lib", new, "--threshold", threshold)
        first, second = sorted(out.iterdir())
        return self.compare(first, second, threshold), seconds


def times_of(comparison: Any, side: str) -> Times:
    return {case["case"]: case[side]["time_us"] for case in comparison["cases"] if "ratio" in case}


def clock_wait(*reports: Path) -> str:
    seconds = (json.loads(path.read_text())["context"].get("clock_wait_s", "0") for path in reports)
    return f"waited {' and '.join(seconds)} s for the clock"


def differences(first: Times, second: Times) -> str:
    percents = [100 * abs(math.log(second[case] / first[case])) for case in first]
    cuts = statistics.quantiles(percents, n=100, method="inclusive")
    return f"median {cuts[49]:.2f}%, p90 {cuts[89]:.2f}%, p99 {cuts[98]:.2f}%"


def torch_call(case: str) -> Callable[[], object]:
    import torch

    match = PLAIN_GEMM.match(case)
    assert match
    routine, transa, transb, *sizes, options = match.groups("")
    m, n, k = map(int, sizes)
    dtype = {
        "s": torch.float32, "d": torch.float64, "c": torch.complex64, "z": torch.complex128,
        "f16": torch.float16, "bf16": torch.bfloat16, "f32": torch.float32,
    }[options.rpartition(":")[2] or routine[0]]  # fmt: skip
    torch.backends.cuda.matmul.allow_tf32 = "tf32" in options

    def transposed(rows: int, columns: int, trans: str) -> Any:
        shape = (columns, rows) if trans == "N" else (rows, columns)
        matrix = torch.randn(shape, dtype=dtype, device="cuda")
        return matrix if trans == "N" else matrix.t()

    # PyTorch is row-major, so the same cuBLAS call is the product of the transposes.
    a, b, c = transposed(m, k, transa), transposed(k, n, transb), transposed(m, n, "N")
    return lambda: torch.mm(b, a, out=c)


def do_bench(cases: list[str]) -> tuple[Times, float]:
    """Start-up and making operands are left out of its time, in its favour."""
    import triton.testing

    times, seconds = {}, 0.0
    for case in random.sample(cases, len(cases)):
        call = torch_call(case)
        call()
        start = time.perf_counter()
        times[case] = 1000 * triton.testing.do_bench(call, return_mode="median")
        seconds += time.perf_counter() - start
    return times, seconds / len(cases)


def speed(tool: Blaswatch, options: argparse.Namespace) -> None:
    runs = [tool.measure(f"alone-{index}.json") for index in range(3)]
    print("one library, seconds a run:", ", ".join(f"{seconds:.1f}" for _, seconds in runs))
    print(f"  {clock_wait(*(path for path, _ in runs))}")
    for (first, _), (second, _) in zip(runs, runs[1:] + runs[:1]):
        comparison = tool.compare(first, second)
        base, new = times_of(comparison, "base"), times_of(comparison, "new")
        print(f"two runs of {len(base)} cases differ by {differences(base, new)}")
    if not options.peer_cases:
        return
    cases = random.Random(1).sample(sorted(filter(PLAIN_GEMM.match, base)), options.peer_cases)
    (peer_first, peer_seconds), (peer_second, _) = do_bench(cases), do_bench(cases)
    ours = statistics.median(seconds for _, seconds in runs) / len(base)
    print(f"a case: {1000 * ours:.1f} ms, do_bench {1000 * peer_seconds:.1f} ms,", end=" ")
    print(f"{peer_seconds / ours:.1f} times as long")
    print(f"on {len(cases)} cases: {differences({case: base[case] for case in cases}, new)};")
    print(f"  do_bench: {differences(peer_first, peer_second)}")


def itself(tool: Blaswatch, options: argparse.Namespace) -> None:
    for index in range(options.runs):
        name = f"itself-{index}"
        strict, seconds = tool.side_by_side(name, options.lib, options.lib, options.threshold)
        usual = tool.compare(*sorted((tool.folder / name).iterdir()))
        print(f"against itself, {seconds / 2:.1f} s a library: at {options.threshold}", end=" ")
        print(f"{strict['counts']}; at 5% {usual['counts']};", end=" ")
        print(differences(times_of(strict, "base"), times_of(strict, "new")))


def planted(tool: Blaswatch, options: argparse.Namespace) -> None:
    cases = tool.call("cases", tool.suite)[0].split()
    chosen = random.Random(2).sample(list(filter(PLAIN_GEMM.match, cases)), len(cases) // 10)

    def wrapper(name: str, delays_ns: Times) -> str:
        path = shutil.copy(options.wrapper, tool.folder / f"{name}.so")
        Path(f"{path}.delays").write_text(
            "".join(f"{case} {LEAST_SPIN_NS + ns}\n" for case, ns in delays_ns.items())
        )
        return str(path)

    base = wrapper("base", dict.fromkeys(chosen, 0))
    first, _ = tool.measure("wrapped.json", "--lib", base, "--rounds", "2")
    times_us = times_of(tool.compare(first, first), "base")
    slowed = wrapper("slowed", {case: 0.03 * 1000 * times_us[case] for case in chosen})
    comparison, seconds = tool.side_by_side("planted", base, slowed, "2%")
    found = {case["case"] for case in comparison["cases"] if case["verdict"] == "slower"}
    ratios = [case["ratio"] for case in comparison["cases"] if case["case"] in chosen]
    print(f"planted 3% (measured: {100 * statistics.median(ratios) - 100:.2f}%),", end=" ")
    print(f"{seconds / 2:.1f} s a library: found {len(found & set(chosen))} of {len(chosen)},", end=" ")
    print(f"and {len(found - set(chosen))} others")


def main() -> None:
    parts = {part.__name__: part for part in (speed, itself, planted)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--blaswatch", type=Path, default="build/bin/blaswatch")
    parser.add_argument("--wrapper", default="build/perf/libplanted_cublas.so")
    parser.add_argument("--suite", default="recorded")
    parser.add_argument("--lib", default="", help="for `itself`; else the machine's own")
    parser.add_argument("--runs", type=int, default=10, help="of a library against itself")
    parser.add_argument("--threshold", default="2%", help="for those runs")
    parser.add_argument("--peer-cases", type=int, default=150, help="drawn from the suite")
    parser.add_argument("--keep", type=Path, help="a folder for the reports")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.parts:
            parts[name](Blaswatch(options.blaswatch, options.suite, options.keep or Path(scratch)), options)


if __name__ == "__main__":
    main()
