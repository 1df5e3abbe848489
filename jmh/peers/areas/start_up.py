"""A JVM that has just started."""
import json
import math
import re
import statistics
import subprocess
from contextlib import suppress
from pathlib import Path

import numpy as np

from report import Cell, Row, duration
from sides import JAR, JMH, SIMD, Jvm, first_release
from turns import TURNS, Rows, Run, seconds, speed_over

SCALAR = "-Dsparrow.backend=scalar"
WARM_UP_TURNS = 7
RELEASE_PATIENCE_SECONDS = 15


def fresh_service(jvm: Jvm, scene: str, *flags: str, library: Path = JAR, timeout: float | None = None) -> list[float]:
    command = [*jvm.command, SIMD, *flags, "-cp", f"{JMH / 'target/benchmarks.jar'}:{library}", "io.sparrow.bench.FreshService", scene]
    lines = subprocess.run(command, check=True, capture_output=True, text=True, timeout=timeout).stdout.splitlines()
    return json.loads(next(line for line in lines if re.fullmatch(r"\[[-\d.E, ]+]", line)))  # The JVM logs there too.


def time_over(pairs: list[tuple[float, float]]) -> Cell:
    return speed_over(pairs).inverse()


def first_requests(run: Run) -> list[Row]:
    turns = [[(fresh_service(jvm, "requests"), fresh_service(jvm, "requests", SCALAR)) for _ in range(3 * TURNS)] for jvm in run.jvms]
    figures = ("time to the first answer", "time for 1,000 requests", "p99")
    return [Row(f"× the scalar backend's {figure}", [time_over([(ours[at], scalar[at]) for ours, scalar in pairs]) for pairs in turns])
            for at, figure in enumerate(figures)]


def unaided(jvm: Jvm) -> Cell:
    return time_over([tuple(fresh_service(jvm, "unaided"))])


def warm_up_cells(jvm: Jvm) -> list[Cell]:
    """On some CPUs the first release's warm-up often never ends. Leaving those turns out can only favour it."""
    ours, pairs = [], []
    for _ in range(WARM_UP_TURNS):
        ours.append(fresh_service(jvm, "warm-up"))
        with suppress(subprocess.TimeoutExpired):
            pairs.append((ours[-1], fresh_service(jvm, "warm-up", library=first_release(), timeout=RELEASE_PATIENCE_SECONDS)))
    time, garbage, second = map(statistics.median, zip(*ours))

    def share(at: int) -> float:
        return statistics.median(own[at] / old[at] for own, old in pairs) if pairs else math.nan

    return [Cell(share(0), f"{duration(time)}; the release finished {len(pairs)} of {WARM_UP_TURNS}"),
            Cell(share(1), f"{garbage / 1e6:.0f} MB"), Cell(1e3 * second)]


def warm_up(run: Run) -> list[Row]:
    columns = [warm_up_cells(jvm) for jvm in run.jvms]
    units = ("× the first release's time", "× the first release's garbage", "ms for a second model")
    return [Row(unit, [column[at] for column in columns]) for at, unit in enumerate(units)]


def warm_up_all(jvm: Jvm) -> Cell:
    time, garbage, _ = fresh_service(jvm, "warm-up-all")
    return Cell(time, f"{garbage / 1e6:.0f} MB of garbage")


def aot_cache(run: Run) -> list[Row]:
    """The whole process, with a cache made from a run that warms up. JDKs before 25 have none."""
    cache = run.folder / "service.aot"

    def cells(jvm: Jvm) -> list[Cell]:
        if int(re.match(r"JDK (\d+)", jvm.describe())[1]) < 25:
            return [Cell(1, "no cache"), Cell(1, "no cache")]
        fresh_service(jvm, "warm-up", f"-XX:AOTCacheOutput={cache}")
        return [time_over([(seconds(lambda: fresh_service(jvm, scene, f"-XX:AOTCache={cache}")), seconds(lambda: fresh_service(jvm, scene)))
                           for _ in range(TURNS)]) for scene in ("requests", "warm-up")]

    columns = [cells(jvm) for jvm in run.jvms]
    return [Row(f"× the time of {scene} without it", [column[at] for column in columns]) for at, scene in enumerate(("1,000 requests", "a warm-up"))]


def small_job(run: Run) -> list[object]:
    random = np.random.default_rng(1)
    run.share(atoms=random.normal(size=(256, 64)), few=random.normal(size=(5000, 64)))
    return ["encode", "atoms.npy", "few.npy", "-o", "codes.npz", "--sparsity", 8]


def small_command(run: Run, jvm: Jvm) -> Cell:
    job = small_job(run)
    pairs = [(jvm.process_seconds([SIMD], *job), jvm.process_seconds([], *job)) for _ in range(3)]
    return Cell(statistics.median(v - s for v, s in pairs), duration(statistics.median(v for v, _ in pairs)))


def rows(run: Run) -> Rows:
    yield "Start-up, no warm-up", lambda: first_requests(run)
    yield "Start-up, no warm-up, after 10 s of work", lambda: run.row("× the time after a warm-up", unaided)
    yield "Start-up, warm-up for OMP", lambda: warm_up(run)
    yield "Start-up, warm-up of every kernel", lambda: run.row("s", warm_up_all)
    yield "Start-up, AOT cache", lambda: aot_cache(run)
    yield "Start-up, small command", lambda: run.row("s slower than scalar", lambda jvm: small_command(run, jvm))
