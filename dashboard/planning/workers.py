"""Where trials run: in local processes, or on a Dask cluster. Both take bytes and give a future of bytes."""

import os
import subprocess
import sys
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from multiprocessing import Pipe
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Protocol

from dashboard.scenario.base import InputError

ATTEMPTS = 3
GRACE_SECONDS = 0.5  # A cancelled run that ends this soon is cheaper to wait for than a new process.
IDLE_SECONDS = 120
CONNECT_SECONDS = 5
MOST_BY_DEFAULT = 8


class WorkerError(InputError):
    """The workers could not do a run."""


class Workers(Protocol):
    @property
    def width(self) -> int:
        """How many trials keep them busy."""

    def submit(self, request: bytes) -> Future[bytes]:
        """The future can be cancelled until it is done."""

    def close(self) -> None: ...


def open_workers(dask: str | None = None, processes: int | None = None, niceness: int = 0) -> Workers:
    if dask:
        return DaskWorkers(dask)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return LocalWorkers(processes or min(cores, MOST_BY_DEFAULT), niceness)


class _Process:
    def __init__(self, niceness: int) -> None:
        self.pipe, theirs = Pipe()
        # The same path gives it the same core as this process, compiled or not.
        path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
        with theirs:
            self.child = subprocess.Popen(
                [sys.executable, "-P", "-m", "dashboard.planning.worker", str(theirs.fileno()), str(niceness)],
                env={**os.environ, "PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
            )

    def ask(self, request: bytes, future: Future[bytes]) -> bytes | None:
        """None if the process died, or the answer is no longer wanted."""
        with suppress(EOFError, OSError):
            self.pipe.send_bytes(request)
            while not future.cancelled():
                if self.pipe.poll(0.1):
                    return self.pipe.recv_bytes()
            if self.pipe.poll(GRACE_SECONDS):
                return self.pipe.recv_bytes()
        return None

    def end(self) -> None:
        self.child.kill()
        self.child.wait()
        self.pipe.close()


class LocalWorkers:
    """Unlike the standard pool, it stops a cancelled run, outlives a dead process, and never imports `__main__`."""

    def __init__(self, width: int, niceness: int = 0) -> None:
        self.width = width
        self._niceness = niceness
        self._requests: SimpleQueue[tuple[bytes, Future[bytes]] | None] = SimpleQueue()
        self._processes: dict[int, _Process] = {slot: _Process(niceness) for slot in range(width)}
        self._threads = [Thread(target=self._serve, args=(slot,), daemon=True) for slot in range(width)]
        for thread in self._threads:
            thread.start()

    def process_ids(self) -> list[int]:
        return [process.child.pid for process in list(self._processes.values())]

    def submit(self, request: bytes) -> Future[bytes]:
        future: Future[bytes] = Future()
        self._requests.put((request, future))
        return future

    def close(self) -> None:
        for _ in self._threads:
            self._requests.put(None)
        for thread in self._threads:
            thread.join()

    def _serve(self, slot: int) -> None:
        while True:
            try:
                waiting = self._requests.get(timeout=IDLE_SECONDS)
            except Empty:
                self._end(slot)
                continue
            if waiting is None:
                return self._end(slot)
            request, future = waiting
            with suppress(InvalidStateError):  # It was cancelled meanwhile.
                try:
                    future.set_result(self._answer(slot, request, future))
                except (WorkerError, OSError) as error:
                    future.set_exception(error)

    def _answer(self, slot: int, request: bytes, future: Future[bytes]) -> bytes:
        for _ in range(ATTEMPTS):
            if future.cancelled():
                break
            if slot not in self._processes:
                self._processes[slot] = _Process(self._niceness)
            if (reply := self._processes[slot].ask(request, future)) is not None:
                return reply
            self._end(slot)
        raise WorkerError(f"its process ended {ATTEMPTS} times, perhaps for lack of memory")

    def _end(self, slot: int) -> None:
        if process := self._processes.pop(slot, None):
            process.end()


class DaskWorkers:
    """Dask's scheduler itself runs a dead worker's trials again."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise WorkerError("Dask is not installed. Install it with `pip install queuescope[dask]`.") from None
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise WorkerError("The Dask scheduler cannot be reached. Check its address, tcp://HOST:PORT.") from error
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            self.close()
            raise WorkerError("The Dask scheduler has no workers. Start some with `dask worker ADDRESS`.") from None
        self._executor = self._client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        self.width = 2 * sum(self._client.nthreads().values())  # type: ignore[no-untyped-call]

    def submit(self, request: bytes) -> Future[bytes]:
        from dashboard.planning.measure import answer

        future: Future[bytes] = self._executor.submit(answer, request)
        return future

    def close(self) -> None:
        self._client.close()  # type: ignore[no-untyped-call]
