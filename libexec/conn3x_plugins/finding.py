"""Finds plugins with Ansible's loaders, and tells why one that is there cannot be loaded."""

from __future__ import annotations

import contextlib
import runpy
import sys
from collections.abc import Iterator
from typing import Any

from ansible.errors import AnsibleError
from ansible.plugins import loader as loaders
from ansible.utils.display import Display

from . import faults
from .channel import Channel

announced: set[tuple[str, str]] = set()


def find(request: dict[str, Any], channel: Channel, get: Any = None, **kwargs: Any) -> Any:
    """The plugin that a request names. Its `suspects` are the project's files that may define a filter or test."""
    kind, name = request["kind"], request["name"]
    with held_warnings() as warnings:
        try:
            plugin = (get or getattr(loaders, f"{kind}_loader").get)(name, **kwargs)
        except KeyError:
            if kind not in ("filter", "test"):
                raise
            plugin = None
    if plugin is None:
        # Of a file of filters that fails to load, Ansible gives only a warning.
        for path in request.get("suspects", []):
            defined = runpy.run_path(path).get(f"{kind.title()}Module")
            if defined is not None:
                getattr(defined(), f"{kind}s")()
        skipped = [warning for warning in warnings if name.rpartition(".")[0] in warning and "." in name]
        raise AnsibleError(skipped[0]) if skipped else faults.Absent
    for warning in warnings:
        Display().warning(warning)
    if (kind, name) not in announced:
        announced.add((kind, name))
        channel.send("found", [kind, name, path_of(plugin)])
    return plugin


def path_of(plugin: Any) -> str | None:
    module = sys.modules.get(getattr(plugin, "__module__", ""))
    return getattr(plugin, "_original_path", None) or getattr(module, "__file__", None)


@contextlib.contextmanager
def held_warnings() -> Iterator[list[str]]:
    display, held = Display(), []
    report = display.warning
    display.warning = lambda msg, *_, **__: held.append(str(msg))
    try:
        yield held
    finally:
        display.warning = report


def locate(request: dict[str, Any], channel: Channel) -> dict[str, Any]:
    """Loads a plugin and does not call it."""
    plugin = find(request, channel, **({} if request["kind"] in ("filter", "test") else {"class_only": True}))
    return {"path": path_of(plugin)}
