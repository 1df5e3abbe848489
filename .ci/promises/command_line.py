"""Runs the same commands on the release and on today's jar, and yields each way in which they differ."""

import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import results
import samples

JAVA = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dsparrow.backend=scalar"]
FLAG = re.compile(r"(?<![\w-])--?[a-z][a-z0-9-]*")


def run(jar, command, folder=None):
    return subprocess.run([*JAVA, "-jar", jar, *command.split()], cwd=folder, capture_output=True, text=True)


def on_both(work, *pairs):
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, *pairs))


def flag_faults(release, jar, commands):
    """Each command's help keeps its flags, and the commands leave none of them untried."""
    tried = set(FLAG.findall(" ".join(commands))) | {"--help", "--add-modules", "-jar"}
    for verb in sorted({command.split()[0] for command in commands if not command.startswith("-")}):
        pages = on_both(lambda each: run(each, f"{verb} --help").stdout, (release, jar))
        old, new = (set(FLAG.findall(page)) for page in pages)
        yield from (f"{verb} no longer lists {flag}" for flag in sorted(old - new))
        yield from (f"no command tries {flag}" for flag in sorted(old - tried))


def replay_faults(release, jar, commands):
    with tempfile.TemporaryDirectory() as old, tempfile.TemporaryDirectory() as new:
        folders = Path(old), Path(new)
        for folder in folders:
            samples.write(folder)
        models_read = set()
        for command in commands:
            before = set(folders[0].iterdir())
            released, today = on_both(lambda each, folder: run(each, command, folder), (release, jar), folders)
            if released.returncode:
                raise ValueError(f"the release refuses {command}: {released.stderr}")
            saved = [(file, folders[1] / file.name) for file in sorted(set(folders[0].iterdir()) - before)]
            yield from (f"{command}\n  {fault}" for fault in differences(released, today, saved))

            model = re.search(r"(?:^encode|^predict|--resume) (\S+\.npz)", command)
            if model and model[1] not in models_read:
                models_read.add(model[1])
                for _, file in saved:
                    file.unlink(missing_ok=True)
                faults = differences(released, run(release, command, folders[1]), saved)
                yield from (f"{command}\n  the release, given today's model, {fault}" for fault in faults)


def differences(released, other, saved):
    if other.returncode:
        yield f"fails with {other.stderr.strip()}"
        return
    yield from results.line_faults(released.stdout, other.stdout)
    for files in saved:
        yield from results.file_faults(*files)
