"""Compares what two jars printed and saved. Today's may add lines and entries, and numbers may differ by rounding."""

import ast
import math
import re
import struct
import zipfile

NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)")
NUMPY_TYPES = {"<f8": "d", "<f4": "f"}
OF_THE_MOMENT = {"version", "reason", "gemm-1024", "cholesky-1024", "qr-1024", "omp-64x256-s8"}


def line_faults(released, today):
    old, new = (dict(re.findall(r"^([^:\n]+): (.*)$", output, re.M)) for output in (released, today))
    for name, value in old.items():
        if name not in new:
            yield f"no longer prints {name}"
        elif name not in OF_THE_MOMENT and not agree(words(value), words(new[name])):
            yield f"prints {name}: {new[name]}, where the release prints {value}"


def file_faults(released, today):
    if not today.exists():
        yield f"no longer saves {today.name}"
        return
    new = contents(today)
    for name, values in contents(released).items():
        if name not in new:
            yield f"no longer saves {name}"
        elif not agree(values, new[name]):
            yield f"saves other values in {name}"


def contents(file):
    if file.suffix == ".npz":
        with zipfile.ZipFile(file) as archive:
            return {f"{file.name}/{name}": array(archive.read(name)) for name in archive.namelist()}
    data = file.read_bytes()
    return {file.name: array(data) if file.suffix == ".npy" else words(data.decode("latin-1"))}


def array(npy):
    start = npy.index(b"\n", 10) + 1
    header = ast.literal_eval(npy[10:start].decode().strip())
    code = NUMPY_TYPES.get(header["descr"])
    return [header] + ([value for value, in struct.iter_unpack("<" + code, npy[start:])] if code else [npy[start:]])


def words(text):
    return [float(word) if i % 2 else word for i, word in enumerate(NUMBER.split(text))]


def agree(old, new):
    return len(old) == len(new) and all(map(same, old, new))


def same(old, new):
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, rel_tol=1e-6, abs_tol=1e-8) or math.isnan(old) and math.isnan(new)
    return old == new
