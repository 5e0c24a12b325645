"""Inventory plugins and vars plugins."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ansible import constants
from ansible.errors import AnsibleError
from ansible.inventory.data import InventoryData
from ansible.inventory.group import Group
from ansible.inventory.host import Host

from . import core, faults
from .channel import Channel
from .finding import find
from .values import Encoder, decode_written, encode_written, require_mapping

OWN_VARS_PLUGIN = "host_group_vars"
vars_plugins: dict[str, Any] = {}


def parse(request: dict[str, Any], channel: Channel) -> dict[str, Any]:
    """Lets a plugin add to the inventory so far. Gives the whole of it, with only the variables that were set."""
    plugin, source = find(request, channel), request["source"]
    if not plugin.verify_file(source):
        return {"declined": True}
    data = inventory_from(request["inventory"])
    data.current_source, data.processed_sources = source, request["earlierSources"]
    before = {entity: dict(entity.vars) for entity in [*data.hosts.values(), *data.groups.values()]}
    loader = core.new_loader()
    try:
        plugin.parse(data, loader, source, cache=not request["flushCache"])
        if getattr(plugin, "_cache", None) is not None and hasattr(plugin, "update_cache_if_changed"):
            plugin.update_cache_if_changed()
    finally:
        loader.cleanup_all_tmp_files()
    encode = Encoder(lambda _: True) if getattr(plugin, "trusted_by_default", False) else encode_written

    def changes(entity: Any) -> Any:
        return encode(changed_entries(before.get(entity, {}), entity.vars))

    hosts = [{"name": host.name, "variables": changes(host)} for host in data.hosts.values()]
    return {"hosts": hosts, "groups": [{**members_of(g), "variables": changes(g)} for g in data.groups.values()]}


def changed_entries(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in after.items() if name not in before or before[name] is not value}


def members_of(group: Any) -> dict[str, Any]:
    hosts, children = [host.name for host in group.hosts], [child.name for child in group.child_groups]
    return {"name": group.name, "priority": group.priority, "hosts": hosts, "children": children}


def inventory_from(wire: dict[str, Any]) -> Any:
    data = InventoryData()
    for host in wire["hosts"]:
        data.add_host(host["name"])
        data.hosts[host["name"]].vars = dict(decode_written(host["variables"]))
    groups = {group["name"]: data.groups[data.add_group(group["name"])] for group in wire["groups"]}
    for group in wire["groups"]:
        made = groups[group["name"]]
        made.vars, made.priority = dict(decode_written(group["variables"])), group["priority"]
        for child in group["children"]:
            made.add_child_group(groups[child])
    for group in wire["groups"]:
        for name in group["hosts"]:
            groups[group["name"]].add_host(data.hosts[name])
    return data


def list_vars_plugins(request: dict[str, Any], channel: Channel) -> list[dict[str, Any]]:
    """In the order in which they run: the project's own that need no enabling, then those that are enabled."""
    enabled = request["enabled"]
    found = {name: vars_plugin(name, channel) for name in [*request["own"], *enabled] if name != OWN_VARS_PLUGIN}
    unasked = [name for name in request["own"] if name not in enabled and not needs_enabling(found[name])]
    return [{"name": name, "isEarly": name in found and is_early(found[name])} for name in [*unasked, *enabled]]


def needs_enabling(plugin: Any) -> bool:
    return bool(getattr(plugin, "REQUIRES_ENABLED", getattr(plugin, "REQUIRES_WHITELIST", False)))


def is_early(plugin: Any) -> bool:
    """It runs only while the inventory is read, so its variables rank with those of the inventory's own files."""
    try:
        stage = plugin.get_option("stage")
    except (AttributeError, KeyError, AnsibleError):
        stage = None
    return bool(stage == "inventory" if stage else constants.RUN_VARS_PLUGINS == "start")


def vars_plugin(name: str, channel: Channel) -> Any:
    if name not in vars_plugins:
        try:
            vars_plugins[name] = find({"kind": "vars", "name": name}, channel)
        except faults.Absent:
            raise AnsibleError(f"there is no vars plugin named '{name}'") from None
    return vars_plugins[name]


def get_vars(request: dict[str, Any], channel: Channel) -> list[dict[str, Any]]:
    """For each host or group, its variables or why it has none."""
    plugin, loader = vars_plugin(request["name"], channel), core.new_loader(request["base"])
    outcomes = []
    for wire in request["entities"]:
        entity = Host(wire["name"]) if wire["isHost"] else Group(wire["name"])
        entity.vars = dict(decode_written(wire["variables"]))
        for name in wire["groups"] if wire["isHost"] else []:
            entity.add_group(Group(name))
        try:
            variables = plugin.get_vars(loader, request["base"], [entity])
            outcomes.append({"variables": encode_written(require_mapping(variables or {}, "what get_vars returns"))})
        except (Exception, SystemExit) as error:
            outcomes.append({"fault": faults.describe(error)})
    loader.cleanup_all_tmp_files()
    return outcomes
