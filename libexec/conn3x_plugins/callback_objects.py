"""Makes of Conn3x's events the objects that Ansible hands to callbacks."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

from ansible.executor.stats import AggregateStats
from ansible.inventory.host import Host
from ansible.inventory.manager import InventoryManager
from ansible.playbook import Playbook
from ansible.playbook.handler import Handler
from ansible.playbook.play import Play
from ansible.playbook.play_context import PlayContext
from ansible.playbook.task import Task

from . import core
from .channel import Channel
from .inventory import changed_entries, inventory_from
from .values import decode, decode_written, encode_written
from .variables import variables_of

# A method of a callback, what makes its arguments, and its named arguments.
Call = tuple[str, Callable[[], list[Any]], dict[str, Any]]

HOST_METHODS = {"changed": "ok", "ok": "ok", "failed": "failed", "skipped": "skipped", "unreachable": "unreachable"}
COUNTERS = {"failed": "failures", "unreachable": "dark"}

make_result = core.callback_result_maker()


class VariableManager:
    """What callbacks reach through `play.get_variable_manager()`."""

    def __init__(self, channel: Channel, loader: Any) -> None:
        self.channel = channel
        self._loader = loader
        self._inventory = InventoryManager(loader, parse=False)

    @property
    def extra_vars(self) -> Any:
        return decode_written(self.channel.ask("extra-vars"))

    _extra_vars = extra_vars

    def get_vars(self, play: Any = None, host: Any = None, task: Any = None, **_: Any) -> Any:
        variables = variables_of(self.channel, self.channel.ask("variables", host=host and host.name))
        return variables | getattr(task, "vars", {})


class RunObjects:
    def __init__(self, channel: Channel, plays: list[dict[str, Any]]) -> None:
        self.channel = channel
        self.loader = core.new_loader()
        self.manager = VariableManager(channel, self.loader)
        self.plays = [self.play_of(wire) for wire in plays]
        self.play: Any = None
        self.tasks: dict[int, Any] = {}
        self.last_task: Any = None
        self.before: dict[Any, Any] = {}
        self.plays_begun = 0

    def calls_for(self, event: dict[str, Any]) -> Iterator[Call]:
        calls: Iterator[Call] = getattr(self, event["kind"].replace("-", "_"))(event)
        return calls

    def playbook_start(self, event: dict[str, Any]) -> Iterator[Call]:
        playbook = Playbook(self.loader)
        playbook._file_name, playbook._basedir = event["path"], os.path.dirname(event["path"])
        playbook._entries = self.plays[self.plays_begun : self.plays_begun + event["playCount"]]
        self.plays_begun += event["playCount"]
        self.loader.set_basedir(playbook._basedir)
        yield "v2_playbook_on_start", lambda: [playbook], {}

    def play_start(self, event: dict[str, Any]) -> Iterator[Call]:
        self.play = self.plays[event["index"]]
        for name, value in event["fields"].items():
            setattr(self.play, name, value)
        if event["inventory"] is not None:
            self.manager._inventory._inventory = inventory_from(event["inventory"])
            self.manager._inventory.clear_caches()
        inventory = self.manager._inventory
        self.before = {host: dict(host.vars) for host in inventory.hosts.values()}
        self.before.update({group: group.priority for group in inventory.groups.values()})
        play_context = PlayContext()
        play_context.check_mode = event["fields"]["check_mode"]
        yield "set_play_context", lambda: [play_context], {}
        yield "v2_playbook_on_play_start", lambda: [self.play], {}

    def hand_back_changes(self, event: dict[str, Any]) -> None:
        """A callback may set hosts' variables and groups' priorities when a play starts, as that of Trellis does."""
        if event["kind"] != "play-start":
            return
        inventory = self.manager._inventory
        changed = {name: changed_entries(self.before.get(h, {}), h.vars) for name, h in inventory.hosts.items()}
        variables = [[name, encode_written(entries)] for name, entries in changed.items() if entries]
        priorities = [[name, g.priority] for name, g in inventory.groups.items() if g.priority != self.before.get(g)]
        if variables or priorities:
            self.channel.ask("change-inventory", variables=variables, priorities=priorities)

    def no_hosts_matched(self, _: dict[str, Any]) -> Iterator[Call]:
        yield "v2_playbook_on_no_hosts_matched", list, {}

    def no_hosts_left(self, _: dict[str, Any]) -> Iterator[Call]:
        yield "v2_playbook_on_no_hosts_remaining", list, {}

    def task_start(self, event: dict[str, Any]) -> Iterator[Call]:
        task = self.last_task = self.task_of(event["task"])
        if event["task"]["isHandler"]:
            yield "v2_playbook_on_handler_task_start", lambda: [task], {}
        else:
            yield "v2_playbook_on_task_start", lambda: [task], {"is_conditional": False}

    def host_start(self, event: dict[str, Any]) -> Iterator[Call]:
        yield "v2_runner_on_start", lambda: [self.host_of(event["host"]), self.task_of(event["task"])], {}

    def item_result(self, event: dict[str, Any]) -> Iterator[Call]:
        status = "failed" if event["status"] == "unreachable" else HOST_METHODS[event["status"]]
        yield from self.diff(event)
        yield f"v2_runner_item_on_{status}", lambda: [self.result_of(event)], {}

    def host_result(self, event: dict[str, Any]) -> Iterator[Call]:
        status = HOST_METHODS[event["status"]]
        yield from self.diff(event)
        named = {"ignore_errors": event["ignored"]} if status == "failed" else {}
        yield f"v2_runner_on_{status}", lambda: [self.result_of(event)], named

    def retry(self, event: dict[str, Any]) -> Iterator[Call]:
        yield "v2_runner_retry", lambda: [self.result_of(event)], {}

    def included(self, event: dict[str, Any]) -> Iterator[Call]:
        hosts = [self.host_of(name) for name in event["hosts"]]
        file = SimpleNamespace(_filename=event["what"], _hosts=hosts, _args={}, _task=self.last_task, _is_role=False)
        file._vars = decode(event["vars"])
        yield "v2_playbook_on_include", lambda: [file], {}

    def handler_queued(self, event: dict[str, Any]) -> Iterator[Call]:
        handler = Handler()
        handler.name = event["name"]
        yield "v2_playbook_on_notify", lambda: [handler, self.host_of(event["host"])], {}

    def recap(self, event: dict[str, Any]) -> Iterator[Call]:
        stats = AggregateStats()
        for host, counts in event["hosts"]:
            stats.processed[host] = 1
            for name, count in counts.items():
                if count > 0:
                    getattr(stats, COUNTERS.get(name, name))[host] = count
        stats.custom = decode(event["customStats"])
        yield "v2_playbook_on_stats", lambda: [stats], {}

    def diff(self, event: dict[str, Any]) -> Iterator[Call]:
        if event["hasDiff"]:
            yield "v2_on_file_diff", lambda: [self.result_of(event)], {}

    def result_of(self, event: dict[str, Any]) -> Any:
        task = self.task_of(event["task"])
        task.delegate_to, task.ignore_errors = event.get("delegate"), event.get("ignored", False)
        task.loop = [None] if event.get("looped") else None
        names = ("name", "action", "args", "tags", "no_log", "check_mode", "delegate_to", "ignore_errors", "loop")
        fields = {name: getattr(task, name) for name in names}
        return make_result(self.host_of(event["host"]), task, decode(event["result"]), fields)

    def host_of(self, name: str) -> Any:
        return self.manager._inventory.hosts.get(name) or Host(name)

    def play_of(self, wire: dict[str, Any]) -> Any:
        play = Play()
        play.name, play.hosts, play.tags = wire["name"], wire["hosts"], wire["tags"]
        play.vars = decode_written(wire["vars"])
        play._loader, play._variable_manager = self.loader, self.manager
        play.get_path = lambda: wire["path"]
        return play

    def task_of(self, wire: dict[str, Any]) -> Any:
        if wire["id"] not in self.tasks:
            task = self.tasks[wire["id"]] = Handler() if wire["isHandler"] else Task()
            task._loader, task._variable_manager = self.loader, self.manager
            task._role = None if wire["role"] is None else core.role_stand_in(wire["role"], None)
            task.args = decode_written(wire["args"])
            task.get_path, task.get_play = lambda: wire["path"], lambda: self.play
        task = self.tasks[wire["id"]]
        for name, value in wire["fields"].items():
            setattr(task, name, value)
        return task
