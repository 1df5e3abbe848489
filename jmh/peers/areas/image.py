"""Denoising."""
from functools import partial

import numpy as np
from PIL import Image
from sklearn.linear_model import orthogonal_mp_gram

from inputs import barbara_patches, unit_rows
from report import Row
from sides import SIMD
from turns import SKLEARN, Rows, Run, seconds, speed_over

BLOCK = 10_000


def denoise(run: Run) -> Row:
    """The peer only codes every patch over the DCT, in blocks that keep its dense codes small."""
    waves = np.cos(np.outer(np.arange(16), np.arange(8)) * np.pi / 16)
    waves[1:] -= waves[1:].mean(axis=1, keepdims=True)
    atoms = unit_rows(np.kron(waves, waves))
    patches = barbara_patches(run.data, sigma=25, count=None)

    def code() -> None:
        gram = atoms @ atoms.T
        for block in np.array_split(patches, len(patches) // BLOCK):
            orthogonal_mp_gram(gram, atoms @ block.T, tol=64 * (1.15 * 25) ** 2, norms_squared=np.sum(block**2, axis=1))

    job = ["denoise", run.data / "set12/barbara.png", "--add-noise", 25, "--seed", 1, "-o", "denoised.png"]
    return run.contest(SKLEARN, lambda jvm: jvm.process_seconds([SIMD], *job), partial(seconds, code), turns=1)


def non_local(run: Run, unit: str, job: str) -> Row:
    """Another denoiser's time over that of the default effort, on 512 × 512 pixels at sigma 25."""
    clean = np.asarray(Image.open(run.data / "set12/barbara.png"), float)
    run.share(noisy=clean + 25 * np.random.default_rng(1).normal(size=clean.shape))
    return run.row(unit, lambda jvm: speed_over([jvm.job(job)]))


def rows(run: Run) -> Rows:
    if run.data:
        yield "Denoise barbara, whole process", partial(denoise, run)
        yield "Non-local denoising of barbara", partial(non_local, run, "× the SimCO denoiser", "non-local-simco")
        yield "Non-local denoising, default effort", partial(non_local, run, "× the best effort", "non-local-best")
