"""Sets Ansible up, and holds all that differs between its versions, with the private names that we lean on."""

from __future__ import annotations

import atexit
import base64
import contextlib
import importlib
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ansible import context, template
from ansible.parsing.dataloader import DataLoader
from ansible.parsing.vault import VaultSecret
from ansible.plugins import loader as loaders
from ansible.release import __version__
from ansible.utils.collection_loader import AnsibleCollectionConfig
from ansible.utils.context_objects import CLIArgs
from ansible.utils.display import Display

VERSION: str = __version__
TESTED = "2.14, 2.15, 2.16, 2.17, 2.19, 2.20 and 2.22.0b2"
# From 2.19 only text that is marked as trusted is a template. Before, all text is that is not marked as unsafe.
MARKS_TRUST = hasattr(template, "trust_as_template")


def private(module: str, name: str) -> Any:
    try:
        return getattr(importlib.import_module(f"ansible.{module}"), name)
    except (ImportError, AttributeError):
        raise ImportError(f"ansible-core {VERSION} has no {module}.{name}; the tested versions are {TESTED}") from None


remove_temporary_files = private("utils.path", "cleanup_tmp_file")
if MARKS_TRUST:
    TemplateContext = private("_internal._templating._utils", "TemplateContext")
    TemplateOptions = private("_internal._templating._engine", "TemplateOptions")
    JinjaCallContext = private("_internal._templating._jinja_common", "JinjaCallContext")
    LookupContext = private("_internal._templating._jinja_plugins", "_LookupContext")
    OMIT = private("_internal._templating._utils", "Omit")
    Encrypted = private("parsing.vault", "EncryptedString")
    flatten_variables = private("_internal._templating._jinja_bits", "_flatten_and_lazify_vars")
    WrittenDict, WrittenList = dict, list
else:
    OMIT = "__omit_place_holder__conn3x"
    Encrypted = private("parsing.yaml.objects", "AnsibleVaultEncryptedUnicode")
    UnsafeText = private("utils.unsafe_proxy", "AnsibleUnsafeText")
    WrittenText = private("parsing.yaml.objects", "AnsibleUnicode")
    WrittenDict = private("parsing.yaml.objects", "AnsibleMapping")
    WrittenList = private("parsing.yaml.objects", "AnsibleSequence")

vault_secrets: list[tuple[str, Any]] = []
known_folders: set[str] = set()
# Before 2.19 `omit` is a variable that holds a random text.
omit_variable: dict[str, Any] = {}


def start(setup: dict[str, Any]) -> None:
    context.CLIARGS = CLIArgs(setup["arguments"])
    # Older plugins say `from __main__ import display`.
    sys.modules["__main__"].__dict__["display"] = Display()
    Display().verbosity = setup["arguments"]["verbosity"]
    if not MARKS_TRUST:
        omit_variable["omit"] = setup["omitText"] or OMIT
    if hasattr(loaders, "init_plugin_loader"):
        loaders.init_plugin_loader()
    AnsibleCollectionConfig.playbook_paths = setup["playbookFolders"]
    vault_secrets.extend((label, VaultSecret(base64.b64decode(secret))) for label, secret in setup["vaultSecrets"])
    if MARKS_TRUST:
        secrets_context = private("parsing.vault", "VaultSecretsContext")
        secrets_context.initialize(secrets_context(vault_secrets))
        importlib.import_module("ansible._internal._templating._jinja_bits").__dict__.update(
            _flatten_and_lazify_vars=flatten_any_mapping
        )


def leave_temporary_files() -> None:
    """Ansible removes its folder of temporary files at exit, and a worker shares that with the others."""
    atexit.unregister(remove_temporary_files)


def add_folders(folders: list[str]) -> None:
    """Playbook and role folders, each of which may hold `filter_plugins` and the like."""
    for folder in folders:
        if folder not in known_folders:
            known_folders.add(folder)
            loaders.add_all_plugin_dirs(folder)


def new_loader(base: str | None = None) -> Any:
    loader = DataLoader()
    loader.set_vault_secrets(vault_secrets)
    if base is not None:
        loader.set_basedir(base)
    return loader


def as_template(text: str) -> Any:
    return template.trust_as_template(text) if MARKS_TRUST else WrittenText(text)


def as_data(text: str) -> Any:
    return UnsafeText(text) if not MARKS_TRUST and ("{" in text or text.startswith("#jinja2:")) else text


def is_template(text: str) -> bool:
    return bool(template.is_trusted_as_template(text)) if MARKS_TRUST else not hasattr(text, "__UNSAFE__")


def undefined(message: str) -> Any:
    return template.AnsibleUndefined(hint=message, **({"_no_template_source": True} if MARKS_TRUST else {}))


def environment_of(templar: Any) -> Any:
    return (templar._engine if MARKS_TRUST else templar).environment


def callback_result_maker() -> Callable[[Any, Any, dict[str, Any], dict[str, Any]], Any]:
    """What makes a callback's result of a host, a task, the result's data and the task's fields."""
    if not MARKS_TRUST:
        result = private("executor.task_result", "TaskResult")
        return lambda *parts: result(*parts).clean_copy()
    raw = getattr(importlib.import_module("ansible.executor.task_result"), "_RawTaskResult", None)
    if raw is not None:
        return lambda *parts: raw(*parts).as_callback_task_result()
    result = private("executor.task_result", "CallbackTaskResult")
    unified = private("_internal._task", "UnifiedTaskResult")
    return lambda host, task, data, _: result(host, task, unified.from_action_result_dict(data))


@contextlib.contextmanager
def inside_template(templar: Any) -> Iterator[None]:
    """From 2.19, filters and lookups count on being called by a template."""
    with contextlib.ExitStack() as stack:
        if MARKS_TRUST:
            options = TemplateOptions.DEFAULT
            stack.enter_context(TemplateContext(template_value=None, templar=templar._engine, options=options))
            stack.enter_context(LookupContext(invoked_as_with=False))
        yield


def undefined_parts_fail(fail: bool) -> Any:
    """Within it, a plugin that reads an undefined part of a `watched` value is stopped."""
    return JinjaCallContext(accept_lazy_markers=not fail) if MARKS_TRUST else contextlib.nullcontext()


def watches_parts() -> bool:
    return MARKS_TRUST and TemplateContext.current(optional=True) is not None


def watched(value: Any) -> Any:
    return RenderedOnRead({"value": value})["value"] if isinstance(value, (dict, list)) else value


class RenderedOnRead(Mapping[str, Any]):
    """From 2.19 Ansible's templar takes only a dict for its variables. This hands it a dict of one at each read."""

    def __init__(self, variables: Mapping[str, Any]) -> None:
        self.variables = variables

    def __getitem__(self, name: str) -> Any:
        (layer,) = flatten_variables({name: self.variables[name]})
        return layer[name]

    def __contains__(self, name: object) -> bool:
        return name in self.variables

    def __iter__(self) -> Iterator[str]:
        return iter(self.variables)

    def __len__(self) -> int:
        return len(self.variables)

    def copy(self) -> RenderedOnRead:
        return self


def flatten_any_mapping(mapping: Mapping[str, Any]) -> Any:
    if isinstance(mapping, RenderedOnRead):
        return [mapping]
    return [RenderedOnRead(mapping)] if hasattr(mapping, "asks_conn3x") else flatten_variables(mapping)


def role_stand_in(name: str, path: str | None) -> Any:
    """A role as plugins read it from a task. To load the real one would read all its files again."""
    role = private("playbook.role", "Role")()
    role._role_name, role._role_path = name, path
    return role
