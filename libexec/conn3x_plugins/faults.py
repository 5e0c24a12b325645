"""What a plugin raised, as Conn3x reports it."""

from __future__ import annotations

import os
import traceback
from typing import Any

import ansible
import jinja2
from ansible import errors

NOT_A_PLUGIN = tuple(os.path.dirname(path or "") + os.sep for path in (__file__, ansible.__file__, jinja2.__file__)) + (
    "<",
)


class Absent(Exception):
    """There is no plugin of the name that was asked for."""


def describe(error: BaseException) -> dict[str, Any]:
    marker = getattr(error, "source", None)
    is_marker = isinstance(marker, jinja2.Undefined)
    return {
        "message": marker._undefined_message if marker is not None and is_marker else message_of(error),
        "isUndefined": is_marker or isinstance(error, (jinja2.UndefinedError, errors.AnsibleUndefinedVariable)),
        "isUnreachable": isinstance(error, errors.AnsibleConnectionFailure),
        "place": place_of(error),
        "traceback": "".join(traceback.format_exception(type(error), error, error.__traceback__)),
    }


def message_of(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"it called exit({error.code!r})"
    is_worded = isinstance(error, (errors.AnsibleError, jinja2.TemplateError))
    return str(error) if is_worded else f"{type(error).__name__}: {error}"


def place_of(error: BaseException) -> tuple[str, int | None] | None:
    """The last line that ran in the first file that is neither Ansible's nor ours."""
    if isinstance(error, SyntaxError) and error.filename and os.path.isfile(error.filename):
        return error.filename, error.lineno
    frames = traceback.extract_tb(error.__traceback__)
    path = next((frame.filename for frame in frames if is_plugin(frame.filename)), None)
    if path is None:
        return place_of(error.__cause__) if error.__cause__ else None
    return path, [frame.lineno for frame in frames if frame.filename == path][-1]


def is_plugin(path: str) -> bool:
    return not path.startswith(NOT_A_PLUGIN) and not path.startswith(os.path.dirname(os.__file__) + "/importlib/")
