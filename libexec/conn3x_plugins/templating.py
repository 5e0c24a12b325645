"""Filters, tests and lookups."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import jinja2
from ansible.errors import AnsibleError
from ansible.template import Templar

from . import core
from .channel import Channel
from .finding import find
from .values import encode
from .variables import decoder_of, variables_of

# Finding a filter, and making a templar, each take longer than most calls do.
functions: dict[tuple[str, str, int], Any] = {}
templars: dict[str, Any] = {}


def call(request: dict[str, Any], channel: Channel) -> dict[str, Any]:
    """A filter or a test."""
    key = (request["kind"], request["name"], len(core.known_folders))
    if key not in functions:
        functions[key] = find(request, channel)
    plugin = functions[key]
    if request["base"] not in templars:
        templars[request["base"]] = Templar(loader=core.new_loader(request["base"]))
    templar = templars[request["base"]]
    templar.available_variables = variables_of(channel, request["variables"])

    def run(*args: Any, **kwargs: Any) -> Any:
        result = plugin.j2_function(*first_argument(plugin.j2_function, templar), *args, **kwargs)
        return bool(result) if request["kind"] == "test" else result

    with core.inside_template(templar):
        return apply(run, plugin, request, channel, takes_undefined=True)


def lookup(request: dict[str, Any], channel: Channel) -> dict[str, Any]:
    variables = variables_of(channel, request["variables"])
    loader = core.new_loader(request["base"])
    templar = Templar(loader=loader, variables=variables)
    plugin = find(request, channel, loader=loader, templar=templar)

    def run(*terms: Any, **options: Any) -> Any:
        result = plugin.run(list(terms), variables=variables, **options)
        if core.MARKS_TRUST and (result is None or isinstance(result, (str, dict))):
            raise AnsibleError(f"it returned {type(result).__name__}, and not a list")
        return result

    try:
        with core.inside_template(templar):
            return apply(run, plugin, request, channel, takes_undefined=False)
    finally:
        # These hold what the plugin had decrypted.
        loader.cleanup_all_tmp_files()


def apply(
    run: Callable[..., Any], plugin: Any, request: dict[str, Any], channel: Channel, takes_undefined: bool
) -> dict[str, Any]:
    """An undefined argument that the plugin does not take is the result, and so is an undefined part that it reads."""
    decode = decoder_of(channel)
    args = [decode(wire) for wire in request["positional"]]
    kwargs = {name: decode(wire) for name, wire in request["named"]}
    whole = [value for value in [*args, *kwargs.values()] if isinstance(value, jinja2.Undefined)]
    if whole and not getattr(plugin, "accept_args_markers", takes_undefined):
        return {"value": encode(whole[0])}
    parts = [value for value in decode.undefined if not any(value is each for each in whole)]
    if parts and not core.MARKS_TRUST:
        return {"value": encode(parts[0])}
    if parts:
        args, kwargs = [core.watched(arg) for arg in args], {name: core.watched(arg) for name, arg in kwargs.items()}
    with core.undefined_parts_fail(not getattr(plugin, "accept_lazy_markers", False)):
        result = run(*args, **kwargs)
        result = list(result) if isinstance(result, Iterator) else result
    with core.undefined_parts_fail(False):
        return {"value": encode(result)}


def first_argument(function: Any, templar: Any) -> list[Any]:
    """What Jinja puts in front for `@pass_environment`, `@pass_context` and `@pass_eval_context`."""
    wanted = getattr(getattr(function, "jinja_pass_arg", None), "name", None)
    if wanted is None:
        return []
    environment = core.environment_of(templar)
    if wanted == "environment":
        return [environment]
    variables = templar.available_variables
    if not core.MARKS_TRUST:
        variables = core.private("template.vars", "AnsibleJ2Vars")(templar, environment.globals)
    context = environment.from_string("").new_context(variables, shared=True)
    return [context if wanted == "context" else context.eval_ctx]
