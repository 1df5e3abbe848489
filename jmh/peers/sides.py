"""The processes that take turns: JVMs running Sparrow, and OpenBLAS."""
import json
import os
import runpy
import subprocess
import sys
import time
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

JMH = Path(__file__).resolve().parents[1]
JAR = JMH.parent / "target/sparrow.jar"
SIMD = "--add-modules=jdk.incubator.vector"
RELEASE_TRIES = 20


class Server:
    """A process that answers each line with a JSON value."""

    def __init__(self, command: list[str], **environment: str) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=os.environ | environment)

    def ask(self, verb: str, name: str = "-") -> Any:
        print(verb, name, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline() or sys.exit(f"{verb} {name} failed"))

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *failure: object) -> None:
        self.process.communicate()


def openblas(**environment: str) -> Server:
    return Server([sys.executable, str(JMH / "peers/openblas.py"), str(JMH / "target/loops.so")], **environment)


best_openblas = cache(openblas)


def first_release() -> Path:
    """Its jar, built from git."""
    return runpy.run_path(str(JMH.parent / ".ci/promises/release.py"))["build_release"]()


@dataclass
class Jvm:
    name: str
    command: list[str]
    folder: Path
    servers: dict[tuple[str, ...], Server] = field(default_factory=dict)

    def start(self, *flags: str, jar: Path = JAR) -> Server:
        path = f"{JMH / 'target/benchmarks.jar'}{os.pathsep}{jar}"
        return Server([*self.command, SIMD, *flags, "-cp", path, "io.sparrow.bench.Stopwatch", str(self.folder)])

    def warmed(self, *flags: str) -> Server:
        """One JVM for all rows with these flags, warmed as a service would be."""
        if flags not in self.servers:
            self.servers[flags] = self.start(*flags)
            self.servers[flags].ask("job", "warm-up")
        return self.servers[flags]

    @property
    def server(self) -> Server:
        return self.warmed()

    def release(self, workload: str) -> Server:
        """The first release at its best. A JVM in which its kernels stay boxed would flatter us."""
        for _ in range(RELEASE_TRIES):
            # The verifier would load the classes of all workloads, some of which the release lacks.
            server = self.start("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote", jar=first_release())
            if server.ask("bytes", workload) < 1:
                return server
            server.process.communicate()
        sys.exit(f"The first release still allocates in {workload}, in each of {RELEASE_TRIES} JVMs.")

    def describe(self) -> str:
        with self.start() as server:
            return server.ask("describe")

    def job(self, name: str) -> list[float]:
        return self.server.ask("job", name)

    def process_seconds(self, flags: list[str], *arguments: object) -> float:
        start = time.perf_counter()
        subprocess.run([*self.command, *flags, "-jar", JAR, *map(str, arguments), "--threads", "1"],
                       check=True, capture_output=True, cwd=self.folder)
        return time.perf_counter() - start
