"""Builds the Java drivers on demand, and keeps one JVM running to answer many questions.

Set HADOOP_LOG to a level, such as DEBUG, to see Hadoop's own log.
"""

import fcntl
import hashlib
import json
import os
import subprocess
import zipfile
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

HERE = Path(__file__).parent
CACHE = user_cache_path("queuescope") / "hadoop"
REFERENCE = "3.4.3"
VERSIONS = (REFERENCE, "3.5.0")
QUICK_START = "-XX:TieredStopAtLevel=1"


class DriverError(Exception):
    """The driver could not be built, or failed on a question."""


@cache
def sources_digest():
    sources = [HERE / "pom.xml", *sorted(HERE.glob("java/**/*.java"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]


def build(version):
    """The folder that holds the drivers, compiled against this version of Hadoop."""
    output = CACHE / "builds" / f"{version}-{sources_digest()}"
    output.mkdir(parents=True, exist_ok=True)
    with (output / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (output / "agent.jar").exists():
            _compile(version, output)
    return output


def _compile(version, output):
    options = ["-B", "-q", f"-Dhadoop.version={version}", f"-Ddriver.output={output}"]
    command = ["mvn", *options, "compile", "dependency:build-classpath"]
    environment = os.environ | {"MAVEN_OPTS": f"{os.environ.get('MAVEN_OPTS', '')} {QUICK_START} -XX:+UseSerialGC"}
    try:
        maven = subprocess.run(command, cwd=HERE, env=environment, capture_output=True, text=True)
    except FileNotFoundError as error:
        raise DriverError("Running real Hadoop needs Maven 3.10 and JDK 25 on the PATH.") from error
    if maven.returncode:
        raise DriverError(maven.stdout + maven.stderr)
    # With its own hosts file the JVM never asks a name server about the scenarios' invented hosts.
    (output / "hosts").write_text("127.0.0.1 localhost\n")
    with zipfile.ZipFile(output / "agent.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Premain-Class: queuescope.Agent\n")


class Jvm(AbstractContextManager):
    """Starts at the first question. `optimise` pays for the full JIT compiler, which only long runs repay."""

    def __init__(self, version=REFERENCE, optimise=False):
        self.version = version
        self.optimise = optimise
        self.process = None

    def ask(self, task, question):
        """The answer of the Java class `queuescope.<task>`."""
        if self.process is None:
            self.process = self._start()
        self.process.stdin.write(json.dumps({"task": task, "question": question}).encode() + b"\n")
        self.process.stdin.flush()
        line = self.process.stdout.readline()
        if not line:
            self.close()
            raise DriverError("The JVM ended without an answer.")
        reply = json.loads(line)
        if "error" in reply:
            raise DriverError(reply["error"])
        return reply["answer"]

    def _start(self):
        output = build(self.version)
        command = [
            "java",
            "-Xmx6g",
            "-XX:-OmitStackTraceInFastThrow",
            "-XX:+UseSerialGC",
            *([] if self.optimise else [QUICK_START]),
            "--sun-misc-unsafe-memory-access=allow",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            f"-Djdk.net.hosts.file={output / 'hosts'}",
            f"-javaagent:{output / 'agent.jar'}",
            "-cp",
            f"{output / 'classes'}:{(output / 'classpath.txt').read_text()}",
            "queuescope.Main",
        ]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def close(self):
        if self.process is not None:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def __exit__(self, *exception):
        self.close()
