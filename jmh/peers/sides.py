"""The processes that take turns: JVMs running Sparrow, and OpenBLAS."""
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

JMH = Path(__file__).resolve().parents[1]
JAR = JMH.parent / "target/sparrow.jar"
SIMD = "--add-modules=jdk.incubator.vector"


class Server:
    """A process that answers each line with a JSON value."""

    def __init__(self, command: list[str], **environment: str) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=os.environ | environment)

    def ask(self, verb: str, name: str = "-") -> Any:
        print(verb, name, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline() or sys.exit(f"{verb} {name} failed"))


def openblas(**environment: str) -> Server:
    return Server([sys.executable, str(JMH / "peers/openblas.py"), str(JMH / "target/loops.so")], **environment)


@dataclass
class Jvm:
    name: str
    command: list[str]
    folder: Path

    def start(self, *flags: str) -> Server:
        path = f"{JMH / 'target/benchmarks.jar'}{os.pathsep}{JAR}"
        return Server([*self.command, SIMD, *flags, "-cp", path, "io.sparrow.bench.Stopwatch", str(self.folder)])

    @cached_property
    def server(self) -> Server:
        """One JVM for all rows, warmed as a service would be."""
        server = self.start()
        self.warm_up = server.ask("job", "warm-up")
        return server

    def process_seconds(self, flags: list[str], *arguments: object) -> float:
        start = time.perf_counter()
        subprocess.run([*self.command, *flags, "-jar", JAR, *map(str, arguments), "--threads", "1"],
                       check=True, capture_output=True, cwd=self.folder)
        return time.perf_counter() - start
