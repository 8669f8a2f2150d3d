"""Hadoop's answers, kept outside the tree, so that a rerun after a fix to the Python side needs no JVM."""

import hashlib
import json
import sqlite3
import zlib

from tests.hadoop.jvm import CACHE, Jvm, sources_digest


class RememberingJvm(Jvm):
    def __init__(self, version):
        super().__init__(version)
        CACHE.mkdir(parents=True, exist_ok=True)
        self.store = sqlite3.connect(CACHE / "answers.sqlite", isolation_level=None, timeout=60)
        self.store.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, answer BLOB)"
        )

    def ask(self, task, question):
        key = hashlib.sha256(json.dumps([self.version, sources_digest(), task, question]).encode()).digest()
        if row := self.store.execute("SELECT answer FROM answers WHERE key = ?", [key]).fetchone():
            return json.loads(zlib.decompress(row[0]))
        answer = super().ask(task, question)
        self.store.execute("REPLACE INTO answers VALUES (?, ?)", [key, zlib.compress(json.dumps(answer).encode())])
        return answer
