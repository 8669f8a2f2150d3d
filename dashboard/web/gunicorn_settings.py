"""gunicorn's settings, for the Procfile and for `queuescope serve`."""

import gc
import sys

worker_class = "gthread"
threads = 32  # Browsers open spare connections, and each holds a thread for its first few idle seconds.
preload_app = True  # A store that cannot be used stops the start once, with one message.
keepalive = 75  # A tab that keeps its connection keeps its worker, whose caches are warm for it.
graceful_timeout = 5
control_socket_disable = True
raw_env = ["OPENBLAS_NUM_THREADS=1"]  # NumPy's helper threads would only spin, on processors that others need.


def pre_fork(_server: object, _worker: object) -> None:
    # Runs and pages make many objects and few cycles, and a full collection would stall a request.
    gc.freeze()
    gc.set_threshold(50_000, 1, 10)
    gc.enable()
    # A quick request gives up the GIL at every query, and waits this long each time to get it back from a busy thread.
    sys.setswitchinterval(0.001)
