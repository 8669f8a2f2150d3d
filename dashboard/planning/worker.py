"""A process that answers trials over a pipe until the other end closes."""

import gc
import os
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection


def serve(descriptor: int, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then ends this.
    os.nice(niceness)
    from dashboard.planning.measure import answer

    gc.freeze()
    gc.set_threshold(100_000, 10, 10)
    pipe = Connection(descriptor)
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send_bytes(answer(pipe.recv_bytes()))


if __name__ == "__main__":
    serve(*map(int, sys.argv[1:]))
