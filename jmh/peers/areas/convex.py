"""The lasso and joint coding."""
from functools import partial

import numpy as np
from sklearn.decomposition import sparse_encode
from sklearn.linear_model import Lasso, MultiTaskLasso

from inputs import lasso_objective, mnist, unit_rows
from report import Row
from sides import Jvm
from turns import SKLEARN, Rows, Run, rehearse, seconds

LAMBDA = 0.15


def lasso(run: Run) -> Row:
    random = np.random.default_rng(1)
    atoms, signals = unit_rows(random.normal(size=(256, 64))), unit_rows(random.normal(size=(1000, 64)))
    run.share(atoms=atoms, signals=signals)
    exact = Lasso(LAMBDA / 64, fit_intercept=False, tol=1e-10, max_iter=100_000).fit(atoms.T, signals.T).coef_
    least = lasso_objective(signals, atoms, exact, LAMBDA)

    def ours(jvm: Jvm) -> float:
        [time] = jvm.job("lasso")
        assert lasso_objective(signals, atoms, run.result("codes"), LAMBDA) <= least * (1 + 1e-6)
        return time

    def peer() -> float:
        return seconds(lambda: sparse_encode(signals, atoms, algorithm="lasso_cd", alpha=LAMBDA))

    rehearse(peer, *(partial(jvm.job, "lasso") for jvm in run.jvms))
    return run.contest(SKLEARN, ours, peer)


def joint(run: Run) -> Row:
    """The peer runs with its defaults, and our objective must be no higher than the one that it ends at."""
    images = mnist(run.data, "train")[0]
    signals, atoms = images[:2000], unit_rows(images[2000:2200])
    model = MultiTaskLasso(alpha=10 / 784, fit_intercept=False)

    def objective(codes: np.ndarray) -> float:
        return 0.5 * np.sum((signals - codes @ atoms) ** 2) + 10 * np.linalg.norm(codes, axis=0).sum()

    def ours(jvm: Jvm) -> float:
        [time] = jvm.job("joint")
        assert objective(run.result("codes")) <= objective(model.coef_)
        return time

    run.share(atoms=atoms, signals=signals[:50])
    rehearse(lambda: model.fit(atoms.T, signals[:50].T), *(partial(jvm.job, "joint") for jvm in run.jvms))
    run.share(signals=signals)
    return run.contest(SKLEARN, ours, lambda: seconds(lambda: model.fit(atoms.T, signals.T)), turns=1)


def rows(run: Run) -> Rows:
    yield "Lasso, 64 × 256", partial(lasso, run)
    if run.data:
        yield "Joint coding of MNIST", partial(joint, run)
