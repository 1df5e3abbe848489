"""Builds the first release from the repository's history."""

import subprocess
from pathlib import Path

COMMIT = "42916b9"
WORK = Path(__file__).resolve().parents[2] / "target/promises"


def shell(script):
    WORK.mkdir(parents=True, exist_ok=True)
    subprocess.run(["bash", "-euo", "pipefail", "-c", script], cwd=WORK, check=True)


def build_release():
    jar = WORK / f"sparrow-{COMMIT}.jar"
    if not jar.exists():
        shell(f"""
            git -C ../.. archive {COMMIT} src/main/java | tar x
            javac -J-XX:TieredStopAtLevel=1 --release 17 -encoding UTF-8 -XDstringConcat=inline -d classes \\
              $(find src -name '*.java')
            jar --create --file {jar.name} --main-class io.sparrow.cli.Main -C classes .""")
    return jar
