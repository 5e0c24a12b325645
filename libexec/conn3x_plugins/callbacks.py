"""Loads callback plugins, and calls them for each event of the run."""

from __future__ import annotations

import sys
from typing import Any

from . import faults
from .callback_objects import RunObjects
from .channel import Channel
from .finding import find


def follow(request: dict[str, Any], channel: Channel) -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    callbacks = Callbacks(channel)
    has_stdout = request["stdout"] is not None and callbacks.load(request["stdout"], "stdout")
    for name in request["own"]:
        callbacks.load(name, "enabled" if name in request["enabled"] else "found")
    for name in request["enabled"]:
        callbacks.load(name, "enabled")
    channel.ask("loaded", hasStdout=has_stdout, count=len(callbacks.loaded))
    objects = RunObjects(channel, request["plays"])
    while (events := channel.ask("events")) is not None:
        for event in events:
            for method, args, kwargs in objects.calls_for(event):
                callbacks.call(method, args, kwargs)
            objects.hand_back_changes(event)


class Callbacks:
    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.loaded: dict[str, Any] = {}
        self.tried: set[str] = set()

    def load(self, name: str, why: str) -> bool:
        """`why` is "stdout", "enabled", or "found" for a file that lies on the path of callbacks."""
        if name in self.tried:
            return False
        self.tried.add(name)
        try:
            found = find({"kind": "callback", "name": name}, self.channel, class_only=True)
            is_stdout = getattr(found, "CALLBACK_TYPE", None) == "stdout"
            is_wanted = why == "stdout" or not (is_stdout or (why == "found" and needs_enabling(found)))
            if not is_wanted or any(type(callback) is found for callback in self.loaded.values()):
                return False
            callback = find({"kind": "callback", "name": name}, self.channel)
            if hasattr(callback, "_init_callback_methods"):
                callback._init_callback_methods()
            callback.set_options()
        except faults.Absent:
            self.channel.ask("fault", name=name, method=None, fault=None)
        except (Exception, SystemExit) as error:
            self.channel.ask("fault", name=name, method=None, fault=faults.describe(error))
        else:
            self.loaded[name] = callback
        return name in self.loaded

    def call(self, method: str, make_args: Any, kwargs: dict[str, Any]) -> None:
        for name, callback in self.loaded.items():
            if getattr(callback, "disabled", False):
                continue
            # Each gets a result of its own, since callbacks strip what they do not print.
            args = make_args()
            for called in [method] if method == "set_play_context" else [method, "v2_on_any"]:
                try:
                    if hasattr(callback, called):
                        getattr(callback, called)(*args, **kwargs)
                except (Exception, SystemExit) as error:
                    self.channel.ask("fault", name=name, method=called, fault=faults.describe(error))


def needs_enabling(callback: Any) -> bool:
    return bool(getattr(callback, "CALLBACK_NEEDS_ENABLED", getattr(callback, "CALLBACK_NEEDS_WHITELIST", False)))
