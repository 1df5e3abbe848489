"""Whole jobs against scikit-learn and LAPACK. A slow peer runs once, for all JVMs."""
import gzip
import shutil
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from scipy.linalg import lapack
from sklearn.decomposition import MiniBatchDictionaryLearning, sparse_encode
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Lasso, MultiTaskLasso, orthogonal_mp_gram
from sklearn.svm import SVC

from kernel_rows import Rows, duration, row
from report import Row
from sides import SIMD, Jvm

LAMBDA = 0.15
SKLEARN = "× scikit-learn"
warnings.simplefilter("ignore", ConvergenceWarning)


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def share(jvms: list[Jvm], arrays: dict[str, np.ndarray]) -> None:
    for name, array in arrays.items():
        np.save(jvms[0].folder / f"{name}.npy", array)


def ask(jvms: list[Jvm], job: str) -> list[list[float]]:
    return [jvm.server.ask("job", job) for jvm in jvms]


def unit_rows(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def mnist(data: Path, part: str) -> tuple[np.ndarray, np.ndarray]:
    images, labels = (gzip.decompress((data / f"mnist/{part}-{kind}-ubyte.gz").read_bytes()) for kind in ("images-idx3", "labels-idx1"))
    return np.frombuffer(images, np.uint8, offset=16).reshape(-1, 784) / 255, np.frombuffer(labels, np.uint8, offset=8)


def barbara_patches(data: Path, sigma: float = 0, count: int | None = 50_000) -> np.ndarray:
    random = np.random.default_rng(1)
    image = np.asarray(Image.open(data / "set12/barbara.png"), float)
    patches = np.lib.stride_tricks.sliding_window_view(image + sigma * random.normal(size=image.shape), (8, 8)).reshape(-1, 64)
    return random.permutation(patches - patches.mean(axis=1, keepdims=True))[:count]


def lasso_objective(signals: np.ndarray, atoms: np.ndarray, codes: np.ndarray) -> float:
    return (0.5 * np.sum((signals - codes @ atoms) ** 2) + LAMBDA * np.abs(codes).sum()) / len(signals)


def lasso(jvms: list[Jvm], work: str) -> Row:
    random = np.random.default_rng(1)
    atoms, signals = unit_rows(random.normal(size=(256, 64))), unit_rows(random.normal(size=(1000, 64)))
    share(jvms, {"lasso-atoms": atoms, "lasso-signals": signals})
    exact = Lasso(LAMBDA / 64, fit_intercept=False, tol=1e-10, max_iter=100_000).fit(atoms.T, signals.T).coef_
    cells = []
    for jvm in jvms:
        [ours] = jvm.server.ask("job", "lasso")
        objective = lasso_objective(signals, atoms, np.load(jvm.folder / "lasso-codes.npy"))
        runs = [timed(lambda: sparse_encode(signals, atoms, algorithm="lasso_cd", alpha=LAMBDA)) for _ in range(3)]
        assert objective <= lasso_objective(signals, atoms, exact) * (1 + 1e-6)
        cells.append((min(seconds for seconds, _ in runs) / ours, duration(ours / len(signals))))
    return row(work, SKLEARN, 8, cells)


def simco(jvms: list[Jvm], data: Path, work: str) -> Row:
    share(jvms, {"patches": barbara_patches(data)})
    cells = [(ours / peer, f"{count:.0f} iterations, {duration(ours)}") for ours, peer, count in ask(jvms, "simco")]
    return row(work, "× K-SVD's time", 0.5, cells, at_most=True)


def denoise(jvms: list[Jvm], data: Path, work: str) -> Row:
    """The peer codes a random fifth of the patches over the DCT, and its time is multiplied by five."""
    waves = np.cos(np.outer(np.arange(16), np.arange(8)) * np.pi / 16)
    waves[1:] -= waves[1:].mean(axis=1, keepdims=True)
    atoms = unit_rows(np.kron(waves, waves))
    patches = barbara_patches(data, sigma=25, count=None)[::5]
    peer, _ = timed(lambda: orthogonal_mp_gram(
        atoms @ atoms.T, atoms @ patches.T, tol=64 * (1.15 * 25) ** 2, norms_squared=np.sum(patches**2, axis=1)))
    job = ["denoise", data / "set12/barbara.png", "--add-noise", 25, "--seed", 1, "-o", "denoised.png"]
    times = [min(jvm.process_seconds([SIMD], *job) for _ in range(2)) for jvm in jvms]
    return row(work, SKLEARN, 10, [(5 * peer / ours, duration(ours)) for ours in times])


def jsdl(jvms: list[Jvm], data: Path, work: str) -> Row:
    shutil.copy(data / "mnist/train-images-idx3-ubyte.gz", jvms[0].folder / "mnist-idx3-ubyte.gz")
    images = np.asfortranarray(mnist(data, "train")[0])
    peer, _ = timed(lambda: lapack.dgeqrf(images, lwork=784 * 64, overwrite_a=True))
    times = [jvm.start("-Xmx128m").ask("job", "jsdl")[0] for jvm in jvms]
    return row(work, "× dgeqrf's time", 2.5, [(ours / peer, duration(ours)) for ours in times], at_most=True)


def joint(jvms: list[Jvm], data: Path, work: str) -> Row:
    """The peer runs with its defaults, and our objective must be no higher than the one that it ends at."""
    images = mnist(data, "train")[0]
    signals, atoms = images[:2000], unit_rows(images[2000:2200])
    share(jvms, {"joint-signals": signals, "joint-atoms": atoms})

    def objective(codes: np.ndarray) -> float:
        return 0.5 * np.sum((signals - codes @ atoms) ** 2) + 10 * np.linalg.norm(codes, axis=0).sum()

    peer, model = timed(lambda: MultiTaskLasso(alpha=10 / 784, fit_intercept=False).fit(atoms.T, signals.T))
    cells = []
    for jvm in jvms:
        [ours] = jvm.server.ask("job", "joint")
        assert objective(np.load(jvm.folder / "joint-codes.npy")) <= objective(model.coef_)
        cells.append((peer / ours, duration(ours)))
    return row(work, SKLEARN, 500, cells)


def svm(jvms: list[Jvm], data: Path, work: str) -> Row:
    (train, labels), (test, truth) = mnist(data, "train"), mnist(data, "t10k")
    directions = np.linalg.eigh(train.T @ train)[1][:, -50:]
    train, test = train @ directions, test @ directions
    share(jvms, {"svm-train": train, "svm-test": test, "svm-train-labels": labels, "svm-test-labels": truth})
    peer, predicted = timed(lambda: SVC(C=10).fit(train, labels).predict(test))
    results = ask(jvms, "svm")
    assert all(abs(accuracy - np.mean(predicted == truth)) < 0.002 for _, accuracy in results)
    return row(work, SKLEARN, 4, [(peer / ours, duration(ours)) for ours, _ in results])


def online(jvms: list[Jvm], data: Path, work: str) -> Row:
    """The peer uses coordinate descent, the faster of its two solvers. 10,000 patches judge both sides."""
    patches = unit_rows(barbara_patches(data))
    model = MiniBatchDictionaryLearning(256, alpha=LAMBDA, batch_size=512, fit_algorithm="cd", random_state=1)
    peer, _ = timed(lambda: [model.partial_fit(patches[batch % 97 * 512:][:512]) for batch in range(100)])
    judged = patches[:10_000]
    codes = sparse_encode(judged, model.components_, algorithm="lasso_cd", alpha=LAMBDA)
    share(jvms, {"unit-patches": patches, "online-goal": np.array([[lasso_objective(judged, model.components_, codes)]])})
    return row(work, SKLEARN, 20, [(peer / ours, f"{count:.0f} batches, {duration(ours)}") for ours, count in ask(jvms, "online")])


def rows(jvms: list[Jvm], data: Path | None) -> Rows:
    yield "Lasso, 64 × 256", partial(lasso, jvms)
    if data:
        yield "SimCO to K-SVD's error", partial(simco, jvms, data)
        yield "Denoise barbara, whole process", partial(denoise, jvms, data)
        yield "JSDL on MNIST, 128 MB heap", partial(jsdl, jvms, data)
        yield "SVM on MNIST codes", partial(svm, jvms, data)
        yield "Online learning", partial(online, jvms, data)
        yield "Joint coding of MNIST", partial(joint, jvms, data)
