"""Values as they travel: JSON, in which an object of one key names a type that JSON lacks. See transit.ts."""

from __future__ import annotations

import base64
import contextlib
import datetime
import decimal
import os
import pickle
from collections.abc import Callable, Iterator, Mapping, MappingView, Sequence, Set
from typing import Any

import jinja2
from ansible.errors import AnsibleError

from . import core

LARGEST_EXACT_NUMBER = 2**53 - 1
MICROSECOND = datetime.timedelta(microseconds=1)
# How deep the attributes of an object are followed. Some lead on without end, as a network's `supernet` does.
ATTRIBUTE_DEPTH = 2


class Decoder:
    """`mapping` makes what stands for `hostvars` and the like, whose entries are asked for when they are read."""

    def __init__(self, mapping: Callable[[int], Any] | None = None, is_written: bool = False) -> None:
        self.mapping = mapping
        self.undefined: list[Any] = []
        self.dict, self.list = (core.WrittenDict, core.WrittenList) if is_written else (dict, list)

    def __call__(self, wire: Any) -> Any:
        if isinstance(wire, str):
            return core.as_data(wire)
        if isinstance(wire, list):
            return self.list(map(self, wire))
        if not isinstance(wire, dict):
            return wire
        ((kind, body),) = wire.items()
        if kind == "dict":
            return self.dict((key if isinstance(key, str) else self(key), self(item)) for key, item in body)
        if kind == "tuple":
            return tuple(map(self, body))
        if kind == "mapping" and self.mapping is not None:
            return self.mapping(body)
        if kind == "undefined":
            self.undefined.append(core.undefined(body))
            return self.undefined[-1]
        return SIMPLE_TYPES[kind](body)


def decode_time(fields: list[Any]) -> datetime.datetime:
    *clock, offset = fields
    zone = None if offset is None else datetime.timezone(datetime.timedelta(seconds=offset))
    return datetime.datetime(*clock).replace(tzinfo=zone)


SIMPLE_TYPES: dict[str, Callable[[Any], Any]] = {
    "int": int,
    "float": float,
    "bytes": base64.b64decode,
    "date": lambda fields: datetime.date(*fields),
    "datetime": decode_time,
    "timedelta": lambda micros: int(micros) * MICROSECOND,
    "template": core.as_template,
    "omit": lambda _: core.OMIT,
    "pickle": lambda data: pickle.loads(base64.b64decode(data)),
}


class Encoder:
    """`is_template` picks the text that Conn3x is to render. Without it all text is data."""

    def __init__(self, is_template: Callable[[str], bool] | None = None, depth: int = ATTRIBUTE_DEPTH) -> None:
        self.is_template = is_template
        self.depth = depth

    def __call__(self, value: Any) -> Any:
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, jinja2.Undefined):
            return {"undefined": value._undefined_message}
        if isinstance(value, core.Encrypted):
            return {"secret": str(value)}
        if value is core.OMIT or (isinstance(value, str) and value == core.OMIT):
            return {"omit": None}
        if isinstance(value, str):
            return {"template": value} if self.is_template and "{" in value and self.is_template(value) else value
        if isinstance(value, int):
            return int(value) if abs(value) <= LARGEST_EXACT_NUMBER else {"int": str(int(value))}
        if isinstance(value, (float, decimal.Decimal)):
            return {"float": repr(float(value))}
        if isinstance(value, (bytes, bytearray)):
            return {"bytes": base64.b64encode(value).decode()}
        if isinstance(value, Mapping):
            return {"dict": [[encode(key), self(item)] for key, item in value.items()]}
        if isinstance(value, tuple):
            names = getattr(value, "_fields", None)
            items = [self(item) for item in value]
            return {"namedtuple": list(zip(names, items))} if names else {"tuple": items}
        if isinstance(value, (Sequence, Set, Iterator, MappingView)):
            return [self(item) for item in value]  # type: ignore[union-attr]
        return encode_time(value) or self.portrait(value)

    def portrait(self, value: Any) -> Any:
        """What a template can read of any other object, and the means to hand it to another plugin."""
        attributes, pickled, inner = [], None, Encoder(depth=self.depth - 1)
        for name in dir(value) if self.depth > 0 else []:
            with contextlib.suppress(Exception):
                attribute = getattr(value, name)
                if not name.startswith("_") and not callable(attribute) and not isinstance(attribute, Iterator):
                    attributes.append([name, inner(attribute)])
        with contextlib.suppress(Exception):
            pickled = base64.b64encode(pickle.dumps(value)).decode()
        shown = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
        names = {"type": type(value).__name__, "repr": repr(value), "text": shown}
        return {"object": {**names, "truth": bool(value), "attributes": attributes, "pickle": pickled}}


def encode_time(value: Any) -> Any:
    if isinstance(value, datetime.datetime):
        offset = value.utcoffset()
        clock = [*value.timetuple()[:6], value.microsecond]
        return {"datetime": [*clock, None if offset is None else int(offset.total_seconds())]}
    if isinstance(value, datetime.date):
        return {"date": [value.year, value.month, value.day]}
    return {"timedelta": str(value // MICROSECOND)} if isinstance(value, datetime.timedelta) else None


def require_mapping(value: Any, what: str) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise AnsibleError(f"{what} must be a dict, not {type(value).__name__}")
    return value


decode = Decoder()
decode_written = Decoder(is_written=True)
encode = Encoder()
encode_written = Encoder(core.is_template)
