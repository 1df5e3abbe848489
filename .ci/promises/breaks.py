"""Breaks copies of today's jar on purpose, and yields each break that its check lets through."""

import re
import subprocess
import tempfile
import zipfile
from pathlib import Path

import api
import command_line

COMMANDS = ["learn x.csv -o model.npz --atoms 6 --scale 3 --iterations 1 --unit-norm", "encode model.npz x.csv -o a.csv"]
LISTENER = """package io.sparrow.learning;
public interface ProgressListener { void onIteration(int iteration, double objective); void onEnd(); }"""


def rewritten(jar, copy, edit):
    with zipfile.ZipFile(jar) as source, zipfile.ZipFile(copy, "w") as target:
        for name in source.namelist():
            target.writestr(name, edit(name, source.read(name)))
    return copy


def swapped(jar, copy, one, other):
    """Swaps two words in every class. Words of one length leave the class files valid."""
    swaps = {one.encode(): other.encode(), other.encode(): one.encode()}
    return rewritten(jar, copy, lambda _, data: re.sub(b"|".join(swaps), lambda word: swaps[word[0]], data))


def with_wider_listener(jar, copy):
    source = copy.with_name("ProgressListener.java")
    source.write_text(LISTENER)
    subprocess.run([*api.JAVAC, source], check=True)
    wider = source.with_suffix(".class").read_bytes()
    return rewritten(jar, copy, lambda name, data: wider if name.endswith("/ProgressListener.class") else data)


def missed(faults, *expected):
    found = "\n".join(faults)
    return [f"a deliberate break was not reported as: {text}" for text in expected if not re.search(text, found)]


def faults(japicmp, release, jar):
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "broken.jar")

        def replay(one, other):
            return command_line.replay_faults(release, swapped(jar, copy, one, other), COMMANDS)

        renamed = swapped(jar, Path(folder, "renamed.jar"), "selectRows", "chooseRows")
        yield from missed(
            api.japicmp_faults(japicmp, release, with_wider_listener(renamed, copy)),
            "Matrix selectRows: METHOD_REMOVED breaks binary",
            "ProgressListener onEnd: METHOD_ADDED_TO_INTERFACE breaks source",
        )
        renamed = swapped(jar, copy, "slopesInto", "slopesOnto")
        yield from missed(api.client_faults(release, renamed), "no longer runs", "no longer compiles")
        yield from missed(replay("unit-norm", "unit-form"), "fails with .*--unit-norm")
        yield from missed(command_line.flag_faults(release, copy, COMMANDS[:1]), "no longer lists --unit-norm")
        yield from missed(replay("--atoms", "--scale"), "prints atoms: 3", "saves other values in a.csv")
        yield from missed(replay("mean-residual", "mean-residuum"), "no longer prints mean-residual")
        yield from missed(replay("format_version", "format_edition"), "given today's model, fails")
