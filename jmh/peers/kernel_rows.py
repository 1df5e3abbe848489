"""The rows that need no data set. Each takes the JVMs and gives one figure and one note for each."""
import itertools
import statistics
from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np

from report import Row
from sides import SIMD, Jvm, Server, openblas

TURNS = 5
BATCH = 480
Rows = Iterator[tuple[str, Callable[[str], Row | list[Row]]]]
best_openblas = cache(openblas)


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def take_turns(ours: Callable[[], float], peer: Callable[[], float], turns: int = TURNS) -> tuple[float, float]:
    """The median of the peer's time over ours, from neighbouring windows, and our median time."""
    pairs = [(ours(), peer()) for _ in range(turns)]
    return statistics.median(p / o for o, p in pairs), statistics.median(o for o, _ in pairs)


def timer(server: Server, name: str, verb: str = "time") -> Callable[[], float]:
    return partial(server.ask, verb, name)


def row(work: str, unit: str, target: float | None, cells: list[tuple[float, str]], at_most: bool = False) -> Row:
    return Row(work, unit, target, [figure for figure, _ in cells], [note for _, note in cells], at_most)


def speed(unit: str, target: float | None, sides: Callable[[Jvm], tuple], jvms: list[Jvm], work: str, turns: int = TURNS) -> Row:
    results = [take_turns(*sides(jvm), turns) for jvm in jvms]
    return row(work, unit, target, [(ratio, duration(time)) for ratio, time in results])


def against_openblas(name: str, target: float, jvms: list[Jvm], work: str) -> Row:
    return speed("× OpenBLAS", target, lambda jvm: (timer(jvm.server, name), timer(best_openblas(), name)), jvms, work)


def floors(name: str, flops: int, signals: int, target: float, jvms: list[Jvm], work: str) -> Row:
    cells = []
    for jvm in jvms:
        ours = timer(jvm.server, name, "latency" if signals == 1 else "time")
        ratio, time = take_turns(ours, timer(best_openblas(), "gemm-1024"))
        cells.append((2 * 1024**3 / (flops * signals * ratio), duration(time / signals)))
    return row(work, "floors", target, cells, at_most=True)


def two_threads(job: str, jvms: list[Jvm], work: str) -> Row:
    times = [jvm.server.ask("job", job) for jvm in jvms]
    return row(work, "× one thread", 1.8, [(one / two, duration(two)) for two, one in times])


def warm_up(jvms: list[Jvm], work: str) -> Row:
    results = [jvm.server and jvm.warm_up for jvm in jvms]
    return row(work, "s", None, [(time, f"{mb:.0f} MB of garbage{'' if done else ', unfinished'}") for time, mb, done in results])


def small_job(jvms: list[Jvm], work: str) -> Row:
    random = np.random.default_rng(1)
    np.save(jvms[0].folder / "atoms.npy", random.normal(size=(256, 64)))
    np.save(jvms[0].folder / "few.npy", random.normal(size=(5000, 64)))
    job = ["encode", "atoms.npy", "few.npy", "-o", "codes.npz", "--sparsity", 8]
    cells = []
    for jvm in jvms:
        pairs = [(jvm.process_seconds([SIMD], *job), jvm.process_seconds([], *job)) for _ in range(3)]
        cells.append((statistics.median(v - s for v, s in pairs), duration(statistics.median(v for v, _ in pairs))))
    return row(work, "s slower than scalar", 0.5, cells, at_most=True)


def scaling(jvms: list[Jvm], work: str) -> list[Row]:
    results = [jvm.server.ask("job", "scaling") for jvm in jvms]
    figures = itertools.product(("SimCO", "JSDL"), ("× the time", "× the bytes allocated"))
    return [row(f"{work}, {method}", unit, 10, [(result[at], "") for result in results], at_most=True)
            for at, (method, unit) in enumerate(figures)]


def rows(jvms: list[Jvm]) -> Rows:
    yield "Warm-up call", partial(warm_up, jvms)
    for size, target in ((16, 0.8), (64, 0.8), (256, 1.05), (1024, 1.05), (2048, 1.05)):
        yield f"GEMM {size}", partial(against_openblas, f"gemm-{size}", target, jvms)
    yield "GEMM 256 × 64 × 10,000", partial(against_openblas, "gemm-skinny", 0.8, jvms)
    for kind, title in (("cholesky", "Cholesky"), ("qr", "QR")):
        for size in (16, 64, 256, 1024):
            yield f"{title} {size}", partial(against_openblas, f"{kind}-{size}", 1.5 if size <= 64 else 1.2, jvms)
    yield "OMP batch, 64 × 256, 8 atoms", partial(floors, "omp-64x256", 2 * 64 * 256, BATCH, 3.5, jvms)
    yield "OMP batch, 256 × 1024, 16 atoms", partial(floors, "omp-256x1024", 2 * 256 * 1024, BATCH, 4, jvms)
    yield "OMP one signal, median", partial(floors, "omp-one", 2 * 64 * 256, 1, 4.5, jvms)

    def beside(peer: str) -> Callable[[Jvm], tuple]:
        return lambda jvm: (timer(jvm.server, "gemm-1024"), timer(jvm.server, peer))

    def under_avx2(jvm: Jvm) -> tuple:
        # With Haswell's own cache size: on the 1 MB of a newer core this kernel can crash.
        haswell = openblas(OPENBLAS_CORETYPE="Haswell", OPENBLAS_L2_SIZE="256")
        assert "Haswell" in haswell.ask("describe")
        return timer(jvm.start("-XX:UseAVX=2"), "gemm-1024"), timer(haswell, "gemm-1024")

    def scalar(jvm: Jvm) -> tuple:
        server = jvm.start("-Dsparrow.backend=scalar")
        return timer(server, "gemm-1024"), timer(server, "ejml-1024")

    yield "GEMM 1024, share of peak", partial(speed, "× the JVM's FMA peak", None, beside("fma-peak-1024"), jvms)
    yield "GEMM 1024, netlib", partial(speed, "× VectorBLAS", None, beside("netlib-1024"), jvms, turns=3)
    yield "GEMM 1024, AVX2", partial(speed, "× OpenBLAS's Haswell kernel", 1.0, under_avx2, jvms)
    yield "GEMM 1024, scalar backend", partial(speed, "× EJML", 1.5, scalar, jvms, turns=3)
    for job, title in (("gemm", "GEMM 2048"), ("omp", "OMP batch"), ("simco-threads", "SimCO"), ("summary", "JSDL summary")):
        yield f"Two threads, {title}", partial(two_threads, job, jvms)
    yield "Small command", partial(small_job, jvms)
    yield "Ten times the signals", partial(scaling, jvms)
