"""Where a command's jobs run."""

import os
import sys
import threading
from typing import Any, TextIO

from quintain.agents.arena.cluster import workers_on
from quintain.agents.arena.workers import Workers


class _MainThreadOnly:
    """Stands in for stdout, and sends what other threads write to stderr."""

    def __init__(self, stdout: TextIO) -> None:
        self._stdout = stdout

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stdout if threading.current_thread() is threading.main_thread() else sys.stderr, name)


def workers_for(cluster: str | None, count: int | None) -> Workers:
    if cluster is not None:
        # Ray reports a lost worker on stdout, from a thread and again at exit, which would spoil --json.
        os.environ["RAY_DEDUP_LOGS"] = "0"
        sys.stdout = _MainThreadOnly(sys.stdout)
    return workers_on(cluster, count)
