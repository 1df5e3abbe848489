"""Compares the exported packages of two jars, for binary and source compatibility."""

import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

JAVA = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
JAVAC = ["javac", "-J-XX:TieredStopAtLevel=1"]
EXPORTED = [f"io.sparrow.{name}" for name in ("linalg", "io", "coding", "learning", "classify", "image")]

# Each class of the release is final, sealed or without a visible constructor. So nobody outside it can reach a
# protected member or notice these changes. For the interfaces, Client.java decides.
SEEN_BY_SUBTYPES_ONLY = {
    "CLASS_NOW_FINAL",
    "CLASS_NOW_NOT_EXTENDABLE",
    "METHOD_NOW_FINAL",
    "METHOD_ABSTRACT_ADDED_TO_CLASS",
    "METHOD_ABSTRACT_ADDED_IN_SUPERCLASS",
    "METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE",
}


def japicmp_faults(japicmp, release, jar):
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.xml")
        jars = ["--old", release, "--old-classpath", release, "--new", jar, "--new-classpath", jar]
        options = ["-a", "public", "--include", ";".join(EXPORTED), "--include-exclusively", "--xml-file", report]
        command = [*JAVA, "-cp", japicmp / "*", "japicmp.JApiCmp", *jars, *options]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        types = ElementTree.parse(report).findall("classes/class")
    for owner in types:
        for part in owner.iter():
            for change in part.findall("compatibilityChanges/compatibilityChange"):
                broken = [kind for kind in ("binary", "source") if change.get(f"{kind}Compatible") == "false"]
                if broken and change.get("type") not in SEEN_BY_SUBTYPES_ONLY:
                    name = f"{owner.get('fullyQualifiedName')} {part.get('name', '')}".strip()
                    yield f"{name}: {change.get('type')} breaks {' and '.join(broken)} compatibility"


def client_faults(release, jar):
    source = Path(__file__).with_name("Client.java")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*JAVAC, "-cp", release, "-d", folder, source], check=True)
        steps = {"runs": [*JAVA, "-cp", f"{jar}:.", "Client"], "compiles": [*JAVAC, "-cp", jar, "-d", ".", source]}
        for step, command in steps.items():
            result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            if result.returncode:
                yield f"Client.java no longer {step}: {result.stderr}"
