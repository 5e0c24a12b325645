"""A forked process that answers one request after another."""

from __future__ import annotations

import importlib
import os
import sys
from typing import Any, NoReturn

from ansible.utils.display import Display

from . import core, faults
from .channel import Channel


def serve(requests: int, replies: int) -> NoReturn:
    channel = Channel(requests, replies)
    report_warnings(channel)
    core.leave_temporary_files()
    folder, environment = os.getcwd(), dict(os.environ)
    while True:
        request = channel.receive()
        subject, name = request["do"].split(".")
        if not request["alone"]:
            report_display(channel)
        try:
            core.add_folders(request["folders"])
            operation = getattr(importlib.import_module(f"{__package__}.{subject}"), name)
            outcome = operation(request, channel)
            if request["alone"]:
                break
            channel.send("done", outcome)
        except faults.Absent:
            channel.send("done", {"absent": True})
        except BaseException as error:
            channel.send("failed", faults.describe(error))
        # Under Ansible each task has a process of its own, so what a plugin changes here reaches no later task.
        os.chdir(folder)
        if os.environ != environment:
            os.environ.clear()
            os.environ.update(environment)
    # Callbacks finish their work in threads and in `atexit` hooks. The supervisor takes the end of this pipe for the
    # end of the process, so it must not close before those have run.
    os.dup(replies)
    sys.exit(0)


def report_warnings(channel: Channel) -> None:
    def warning(msg: Any, *_: Any, **__: Any) -> None:
        channel.send("warning", str(msg))

    def deprecated(msg: Any, *_: Any, **__: Any) -> None:
        channel.send("remark", f"[DEPRECATION WARNING]: {msg}")

    display = Display()
    display.warning = warning
    display.deprecated = deprecated


def report_display(channel: Channel) -> None:
    """For all but callbacks, whose output is their own affair."""

    def display(msg: Any, *_: Any, log_only: bool = False, **__: Any) -> None:
        if not log_only:
            channel.send("display", str(msg))

    Display().display = display
