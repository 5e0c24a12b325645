"""Action plugins. Whatever they do to a host is a question to Conn3x, which has the connection and the modules."""

from __future__ import annotations

import base64
import re
from pathlib import Path
from typing import Any

from ansible import errors
from ansible.playbook.play_context import PlayContext
from ansible.playbook.task import Task
from ansible.plugins import loader as loaders
from ansible.plugins.action import ActionBase
from ansible.plugins.connection import ConnectionBase
from ansible.template import Templar

from . import core
from .channel import Channel
from .finding import find
from .values import decode, encode, require_mapping
from .variables import decoder_of, variables_of


class Connection(ConnectionBase):
    transport = "conn3x"
    has_pipelining = True

    def __init__(self, play_context: Any, channel: Channel, options: dict[str, Any]) -> None:
        super().__init__(play_context, None)
        self.channel = channel
        self.known_options = options
        # `shutdown` and its like spare the controller by this name.
        self.transport = self._load_name = play_context.connection

    def get_option(self, option: str, hostvars: Any = None) -> Any:
        return self.known_options[option]

    def set_option(self, option: str, value: Any) -> None:
        self.known_options[option] = value

    def _connect(self) -> Connection:
        return self

    def exec_command(self, cmd: str, in_data: Any = None, sudoable: bool = True) -> tuple[int, bytes, bytes]:
        stdin = in_data.encode() if isinstance(in_data, str) else in_data or b""
        code, *streams = self.channel.ask("command", command=cmd, stdin=base64.b64encode(stdin).decode())
        return code, base64.b64decode(streams[0]), base64.b64decode(streams[1])

    def put_file(self, in_path: Any, out_path: Any) -> None:
        self.channel.ask("put", local=str(Path(as_text(in_path)).absolute()), remote=as_text(out_path))

    def fetch_file(self, in_path: Any, out_path: Any) -> None:
        self.channel.ask("fetch", remote=as_text(in_path), local=str(Path(as_text(out_path)).absolute()))

    def reset(self) -> None:
        self.channel.ask("reset")

    def close(self) -> None:
        pass


def as_text(path: Any) -> str:
    return path.decode(errors="surrogateescape") if isinstance(path, bytes) else str(path)


def run_on_host(action: Any, about: str, name: str, args: Any, is_async: bool) -> dict[str, Any]:
    task = action._task
    details = {"name": name, "args": encode(args), "checkMode": bool(task.check_mode), "isAsync": is_async}
    result: dict[str, Any] = decode(action._connection.channel.ask(about, **details))
    if result.get("failed") is False:
        del result["failed"]
    return {"invocation": {"module_args": dict(args)}, **result}


class NativeAction(ActionBase):
    """Stands for `copy`, `template` and the other actions that Conn3x has."""

    native_name = ""

    def run(self, tmp: Any = None, task_vars: Any = None) -> dict[str, Any]:
        return run_on_host(self, "task", self.native_name, self._task.args, bool(self._task.async_val))


def execute_module(
    self: Any,
    module_name: str | None = None,
    module_args: Any = None,
    tmp: Any = None,
    task_vars: Any = None,
    persist_files: bool = False,
    delete_remote_tmp: Any = None,
    wrap_async: Any = False,
    **_: Any,
) -> dict[str, Any]:
    args = self._task.args if module_args is None else module_args
    return run_on_host(self, "module", module_name or self._task.action, args, bool(wrap_async))


def make_tmp_path(self: Any, remote_user: Any = None) -> str:
    self._connection._shell.tmpdir = self._connection.channel.ask("temporary-folder") + "/"
    return str(self._connection._shell.tmpdir)


def remove_tmp_path(self: Any, tmp_path: Any, force: bool = False) -> None:
    """Conn3x removes them when the action has ended."""
    self._connection._shell.tmpdir = None


def expand_user(self: Any, path: str, sudoable: bool = True, pathsep: Any = None) -> str:
    home = re.match(r"~[\w.-]*(?=/|$)", path)
    if home is None:
        return path
    return str(self._connection.exec_command(f"echo {home[0]}")[1].decode().strip() + path[home.end() :])


def get_action(name: str, *args: Any, **kwargs: Any) -> Any:
    connection = kwargs.get("connection") or next((each for each in args if isinstance(each, Connection)), None)
    if not isinstance(connection, Connection) or not connection.channel.ask("is-native", name=name):
        return get_python_action(name, *args, **kwargs)
    kwargs.pop("collection_list", None)
    action = NativeAction(*args, **kwargs)
    action.native_name = name
    return action


# On the base class, so that the actions which an action calls have them too.
for method, replacement in {
    "_execute_module": execute_module,
    "_make_tmp_path": make_tmp_path,
    "_remove_tmp_path": remove_tmp_path,
    "_remote_expand_user": expand_user,
}.items():
    if not hasattr(ActionBase, method):
        raise ImportError(f"ansible-core {core.VERSION} has no {method}; the tested versions are {core.TESTED}")
    setattr(ActionBase, method, replacement)
get_python_action = loaders.action_loader.get
loaders.action_loader.get = get_action


def run(request: dict[str, Any], channel: Channel) -> dict[str, Any]:
    variables = variables_of(channel, request["variables"])
    loader = core.new_loader(request["base"])
    task, play_context = task_of(request["task"], channel, loader), PlayContext()
    for name, value in request["playContext"].items():
        setattr(play_context, name, value)
    connection = Connection(play_context, channel, request["connectionOptions"])
    connection._shell.set_options()
    templar = Templar(loader=loader, variables=variables)
    parts = {"task": task, "connection": connection, "play_context": play_context, "loader": loader}
    action = find(request, channel, get=get_python_action, **parts, templar=templar, shared_loader_obj=loaders)
    try:
        result = action.run(task_vars=variables)
    except errors.AnsibleActionSkip as skip:
        result = {**result_of(skip), "skipped": True}
    except errors.AnsibleActionFail as failure:
        result = {**result_of(failure), "failed": True}
    finally:
        action.cleanup()
        loader.cleanup_all_tmp_files()
    return {"result": encode(require_mapping(result, "what an action returns"))}


def result_of(error: Any) -> dict[str, Any]:
    given = error.result_contribution if hasattr(error, "result_contribution") else error.result
    return {**given, "msg": str(error)}


def task_of(wire: dict[str, Any], channel: Channel, loader: Any) -> Any:
    class PlacedTask(Task):
        def get_search_path(self) -> list[str]:
            return list(wire["searchPath"])

        def get_path(self) -> str:
            return str(wire["path"])

    task = PlacedTask()
    task.set_loader(loader)
    task.args = decoder_of(channel)(wire["args"])
    for name, value in wire["fields"].items():
        setattr(task, name, value)
    if wire["role"] is not None:
        task._role = core.role_stand_in(*wire["role"])
    return task
