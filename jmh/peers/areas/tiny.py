"""Many problems that are each too small to fill a vector."""
from functools import partial

from turns import Rows, Run


def rows(run: Run) -> Rows:
    yield "Tiny lasso, a million of 3 × 2", partial(run.against_release, "lasso-3x2")
    yield "Tiny lasso, the same, non-negative", partial(run.against_release, "lasso-3x2-non-negative")
    yield "Tiny OMP, 3 × 4, 2 atoms", partial(run.against_release, "omp-3x4")
    yield "Tiny OMP, 8 × 16, 4 atoms", partial(run.against_release, "omp-8x16")
    yield "Tiny OMP, 8 × 16, one signal", partial(run.against_release, "omp-8x16-one")
    for size in (4, 8, 12, 16):
        yield f"Tiny Cholesky solves, n = {size}", partial(run.against_openblas, f"systems-{size}")
