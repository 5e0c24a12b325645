"""Imports Ansible once, forks the workers that run plugins, and passes lines between them and Conn3x.

No plugin runs in this process, so it can always end a worker that hangs, and ends them all when Conn3x goes.
"""

from __future__ import annotations

import contextlib
import importlib.util
import json
import os
import select
import signal
import sys
import time
from collections import deque
from collections.abc import Iterable
from typing import Any, Callable, NoReturn

FROM_RUN, TO_RUN = 3, 4
# How long requests wait for a busy worker before the number of workers doubles. It has no bound, since a worker may be
# waiting for a variable whose value needs another.
PATIENCE_SECONDS = 0.2
ENDS_A_CONVERSATION = (b"done ", b"failed ")

Serve = Callable[[int, int], NoReturn]


class Lines:
    """The whole lines that have come through a pipe."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.rest = bytearray()

    def read(self) -> list[bytes] | None:
        """Gives None at the end of the input."""
        chunk = os.read(self.descriptor, 1 << 16)
        self.rest += chunk
        if b"\n" not in chunk:
            return [] if chunk else None
        *lines, self.rest = self.rest.split(b"\n")
        return [bytes(line) for line in lines]


def write_line(descriptor: int, line: bytes) -> None:
    rest = memoryview(line + b"\n")
    with contextlib.suppress(BrokenPipeError):
        while rest:
            rest = rest[os.write(descriptor, rest) :]


def readable(descriptors: Iterable[int], seconds: float | None) -> set[int]:
    poll = select.poll()
    for descriptor in descriptors:
        poll.register(descriptor, select.POLLIN)
    return {descriptor for descriptor, _ in poll.poll(None if seconds is None else seconds * 1000)}


def tell_run(conversation: bytes, kind: str, body: Any) -> None:
    write_line(TO_RUN, b"%s %s %s" % (conversation, kind.encode(), json.dumps(body).encode()))


class Worker:
    def __init__(self, serve: Serve, inherited: list[int]) -> None:
        requests, replies, stdout, stderr = (os.pipe() for _ in range(4))
        ours = [requests[1], replies[0], stdout[0], stderr[0]]
        self.pid = os.fork()
        if self.pid == 0:
            # A session of its own keeps Ctrl-C from it, and lets it be ended with all that it started.
            os.setsid()
            signal.set_wakeup_fd(-1)
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                signal.signal(number, signal.SIG_DFL)
            os.dup2(stdout[1], 1)
            os.dup2(stderr[1], 2)
            for descriptor in [*inherited, *ours, stdout[1], stderr[1]]:
                os.close(descriptor)
            serve(requests[0], replies[1])
        for descriptor in (requests[0], replies[1], stdout[1], stderr[1]):
            os.close(descriptor)
        self.descriptors = ours
        self.requests = requests[1]
        self.replies = Lines(replies[0])
        self.outputs = {stdout[0]: "stdout", stderr[0]: "stderr"}
        self.conversation: bytes | None = None

    def pass_on_output(self) -> None:
        """Reads each pipe once, which empties it, so a plugin that prints without end starves no other."""
        for descriptor in readable(self.outputs, 0):
            chunk = os.read(descriptor, 1 << 20)
            if chunk:
                tell_run(self.conversation or b"0", "printed", [self.outputs[descriptor], chunk.decode("latin-1")])
            else:
                del self.outputs[descriptor]

    def end(self) -> int:
        """Gives its exit code, or the negative number of the signal that ended it."""
        for kill in (os.kill, os.killpg):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                kill(self.pid, signal.SIGKILL)
        status = os.waitpid(self.pid, 0)[1]
        self.pass_on_output()
        for descriptor in self.descriptors:
            os.close(descriptor)
        return os.waitstatus_to_exitcode(status)


class Supervisor:
    def __init__(self, run: Lines, serve: Serve) -> None:
        self.run = run
        self.serve = serve
        self.workers: list[Worker] = []
        self.waiting: deque[tuple[bytes, bytes]] = deque()
        self.waiting_since = 0.0
        self.signals, self.signals_inlet = os.pipe()
        os.set_blocking(self.signals_inlet, False)
        signal.set_wakeup_fd(self.signals_inlet)

    def work(self) -> None:
        while True:
            watched = [FROM_RUN, self.signals]
            for worker in self.workers:
                watched += [worker.replies.descriptor, *worker.outputs]
            ready = readable(watched, PATIENCE_SECONDS if self.waiting else None)
            if self.signals in ready:
                os.read(self.signals, 64)
                tell_run(b"0", "interrupted", None)
            for worker in list(self.workers):
                if any(descriptor in ready for descriptor in worker.outputs):
                    worker.pass_on_output()
                if worker.replies.descriptor in ready:
                    self.hear_worker(worker)
            if FROM_RUN in ready and not self.hear_run():
                break
            self.hand_out()
        for worker in self.workers:
            worker.end()

    def hear_run(self) -> bool:
        lines = self.run.read()
        for line in lines or []:
            conversation, kind, body = line.split(b" ", 2)
            worker = next((each for each in self.workers if each.conversation == conversation), None)
            if kind == b"open":
                if not self.waiting:
                    self.waiting_since = time.monotonic()
                self.waiting.append((conversation, body))
            elif kind == b"open-alone":
                self.assign(self.fork(), conversation, body)
            elif worker is None:
                self.waiting = deque(request for request in self.waiting if request[0] != conversation)
            elif kind == b"answer":
                write_line(worker.requests, body)
            else:
                self.remove(worker)
        return lines is not None

    def hear_worker(self, worker: Worker) -> None:
        lines = worker.replies.read()
        if lines is None:
            self.remove(worker)
        for line in lines or []:
            write_line(TO_RUN, b"%s %s" % (worker.conversation or b"0", line))
            if line.startswith(ENDS_A_CONVERSATION):
                worker.conversation = None

    def hand_out(self) -> None:
        idle = [worker for worker in self.workers if worker.conversation is None]
        is_overdue = time.monotonic() - self.waiting_since >= PATIENCE_SECONDS
        lacking = len(self.waiting) - len(idle)
        if lacking > 0 and (is_overdue or not self.workers):
            idle += [self.fork() for _ in range(min(lacking, len(self.workers) or 1))]
            self.waiting_since = time.monotonic()
        for worker in idle[: len(self.waiting)]:
            self.assign(worker, *self.waiting.popleft())

    def assign(self, worker: Worker, conversation: bytes, request: bytes) -> None:
        worker.conversation = conversation
        write_line(worker.requests, request)

    def fork(self) -> Worker:
        inherited = [FROM_RUN, TO_RUN, self.signals, self.signals_inlet]
        self.workers.append(Worker(self.serve, inherited + [d for each in self.workers for d in each.descriptors]))
        return self.workers[-1]

    def remove(self, worker: Worker) -> None:
        self.workers.remove(worker)
        code = worker.end()
        if worker.conversation is not None:
            tell_run(worker.conversation, "ended", code)


def import_ansible_from(folder: str) -> None:
    found = importlib.util.find_spec("ansible")
    if found is None or not found.origin or not os.path.samefile(os.path.dirname(found.origin), folder):
        sys.path.insert(0, os.path.dirname(folder))


def main() -> None:
    # Conn3x decides what a signal means. A handler, unlike SIG_IGN, lets the loop tell it of one.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    for descriptor in (FROM_RUN, TO_RUN):
        os.set_blocking(descriptor, True)
    run = Lines(FROM_RUN)
    lines: list[bytes] | None = []
    while lines == []:
        lines = run.read()
    if lines is None:
        return
    setup = json.loads(lines[0])
    try:
        import_ansible_from(setup["core"])
        from . import core, worker

        core.start(setup)
    except (Exception, SystemExit) as error:
        tell_run(b"0", "unusable", f"{type(error).__name__}: {error}")
        return
    tell_run(b"0", "ready", core.VERSION)
    Supervisor(run, worker.serve).work()
