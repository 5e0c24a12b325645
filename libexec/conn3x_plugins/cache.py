"""Fact caches other than `jsonfile`."""

from __future__ import annotations

from typing import Any

from .channel import Channel
from .finding import find
from .values import decode, encode

caches: dict[str, Any] = {}


def cache_of(request: dict[str, Any], channel: Channel) -> Any:
    if request["name"] not in caches:
        caches[request["name"]] = find(request, channel)
    return caches[request["name"]]


def load(request: dict[str, Any], channel: Channel) -> dict[str, Any]:
    cache, facts = cache_of(request, channel), []
    for host in request["hosts"]:
        try:
            if cache.contains(host):
                facts.append([host, encode(cache.get(host))])
        except KeyError:
            continue  # It expired just now.
    return {"facts": facts}


def store(request: dict[str, Any], channel: Channel) -> dict[str, Any]:
    """A host without facts is removed."""
    cache = cache_of(request, channel)
    for host, facts in request["facts"]:
        if facts is not None:
            cache.set(host, decode(facts))
        elif cache.contains(host):
            cache.delete(host)
    return {}
