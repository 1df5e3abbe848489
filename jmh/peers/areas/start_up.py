"""A JVM that has just started."""
import statistics

import numpy as np

from report import Cell, duration
from sides import SIMD, Jvm
from turns import Rows, Run


def warm_up(jvm: Jvm) -> Cell:
    with jvm.start() as server:
        time, megabytes, done = server.ask("job", "warm-up")
    return Cell(time, f"{megabytes:.0f} MB of garbage{'' if done else ', unfinished'}")


def small_command(run: Run, jvm: Jvm) -> Cell:
    random = np.random.default_rng(1)
    run.share(atoms=random.normal(size=(256, 64)), few=random.normal(size=(5000, 64)))
    job = ["encode", "atoms.npy", "few.npy", "-o", "codes.npz", "--sparsity", 8]
    pairs = [(jvm.process_seconds([SIMD], *job), jvm.process_seconds([], *job)) for _ in range(3)]
    return Cell(statistics.median(v - s for v, s in pairs), duration(statistics.median(v for v, _ in pairs)))


def rows(run: Run) -> Rows:
    yield "Warm-up call", lambda: run.row("s", warm_up)
    yield "Small command", lambda: run.row("s slower than scalar", lambda jvm: small_command(run, jvm))
