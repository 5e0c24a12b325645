"""Variables that stay in Conn3x until a plugin reads them."""

from __future__ import annotations

from collections.abc import Iterator, KeysView, Mapping, MutableMapping
from typing import Any

from ansible.errors import AnsibleUndefinedVariable

from . import core
from .channel import Channel
from .values import Decoder

DELETED = object()


class RemoteMapping(Mapping[str, Any]):
    """`hostvars`, or one host's entry in it, whose values come rendered.

    It is no subclass of dict, since `json.dumps` and `|` would then take it for an empty one.
    """

    asks_conn3x = True
    # Before 2.19, Ansible would otherwise render all of it again whenever a template names it.
    __UNSAFE__ = True

    def __init__(self, channel: Channel, handle: int, is_written: bool = False) -> None:
        self.channel = channel
        self.handle = handle
        self.is_written = is_written
        self.known: dict[str, Any] = {}
        # For each entry that is undefined or has an undefined part, the first such value.
        self.undefined: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self.known:
            found = self.channel.ask("entry", mapping=self.handle, name=name) if isinstance(name, str) else []
            self.known[name] = self.decode(name, found[0]) if found else DELETED
        if self.known[name] is DELETED:
            raise KeyError(name)
        return self.partly_undefined(name) if name in self.undefined else self.known[name]

    def decode(self, name: str, wire: Any) -> Any:
        decoder = decoder_of(self.channel, self.is_written)
        value = decoder(wire)
        if decoder.undefined and not self.is_written:
            self.undefined[name] = decoder.undefined[0]
        return value

    def partly_undefined(self, name: str) -> Any:
        """Inside a template, a plugin is stopped when it reads the undefined part. Elsewhere the whole entry fails."""
        value, undefined = self.known[name], self.undefined[name]
        if not core.watches_parts():
            raise AnsibleUndefinedVariable(undefined._undefined_message)
        # Only `vars` lists `hostvars`. A host's entry hands out an undefined variable, which fails when it is used.
        return core.watched({name: value})[name] if "hostvars" in list(self) else core.watched(value)

    def __contains__(self, name: Any) -> bool:
        if name in self.known:
            return self.known[name] is not DELETED
        return isinstance(name, str) and bool(self.channel.ask("has", mapping=self.handle, name=name))

    def __iter__(self) -> Iterator[str]:
        return iter(self.channel.ask("names", mapping=self.handle))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return True

    def __deepcopy__(self, _: Any) -> RemoteMapping:
        return self

    def __repr__(self) -> str:
        return repr(dict(self))

    def read_all(self) -> None:
        for name, wire in self.channel.ask("entries", mapping=self.handle):
            if name not in self.known:
                self.known[name] = self.decode(name, wire)


class Variables(MutableMapping[str, Any]):
    """A task's variables, as written. What a plugin changes stays in its own copy."""

    asks_conn3x = True

    def __init__(self, remote: RemoteMapping, changes: Mapping[str, Any]) -> None:
        self.remote = remote
        self.changes = dict(changes)

    def __getitem__(self, name: str) -> Any:
        if name not in self.changes:
            return self.copy() if name == "vars" else self.remote[name]
        if self.changes[name] is DELETED:
            raise KeyError(name)
        return self.changes[name]

    def __contains__(self, name: Any) -> bool:
        return self.changes[name] is not DELETED if name in self.changes else name in self.remote

    def __setitem__(self, name: str, value: Any) -> None:
        self.changes[name] = value

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self.changes[name] = DELETED

    def __iter__(self) -> Iterator[str]:
        names = dict.fromkeys([*self.remote, *self.changes])
        return (name for name in names if self.changes.get(name) is not DELETED)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return True

    def keys(self) -> KeysView[str]:
        # `dict(variables)` and `**variables` come here first, and would otherwise ask for each in turn.
        self.remote.read_all()
        return super().keys()

    def copy(self) -> Variables:
        return Variables(self.remote, self.changes)

    __copy__ = copy

    def __deepcopy__(self, _: Any) -> Variables:
        return self.copy()

    def __or__(self, other: Mapping[str, Any]) -> Variables:
        return Variables(self.remote, {**self.changes, **other})

    def __ror__(self, other: Mapping[str, Any]) -> Variables:
        below = {name: value for name, value in other.items() if name not in self}
        return Variables(self.remote, {**self.changes, **below})


def decoder_of(channel: Channel, is_written: bool = False) -> Decoder:
    return Decoder(lambda handle: RemoteMapping(channel, handle), is_written)


def variables_of(channel: Channel, handle: int) -> Variables:
    return Variables(RemoteMapping(channel, handle, is_written=True), core.omit_variable)
