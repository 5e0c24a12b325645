"""The stdout callback that --compare-with-ansible gives to ansible-playbook. Each result is a line of JSON."""

import json
import sys
from typing import Any

from ansible.plugins.callback import CallbackBase

MARK = "conn3x-result "


def plain(value: object) -> str:
    return value.decode("utf-8", "replace") if isinstance(value, bytes) else str(value)


def diffs_of(result: Any) -> list[dict[str, Any]]:
    diff = result.get("diff") if result.get("changed") else None
    return [part for part in (diff if isinstance(diff, list) else [diff]) if isinstance(part, dict)]


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "stdout"
    CALLBACK_NAME = "conn3x_compare"

    def send(self, kind: str, status: str, outcome: Any) -> None:
        # ansible-core 2.19 gave these three public names, and will drop the old ones.
        host, task, result = (
            getattr(outcome, name if hasattr(outcome, name) else "_" + name) for name in ("host", "task", "result")
        )
        line = {
            "kind": kind,
            "host": host.get_name(),
            "name": task.get_name(),
            "action": task.action,
            "place": task.get_path(),
            "status": "changed" if status == "ok" and result.get("changed") else status,
            "message": plain(result.get("msg", "")) if status in ("failed", "unreachable") else "",
            "diffs": diffs_of(result),
        }
        sys.stdout.write("\n" + MARK + json.dumps(line, default=plain) + "\n")
        sys.stdout.flush()

    def v2_runner_on_ok(self, result: Any) -> None:
        self.send("task", "ok", result)

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self.send("task", "failed", result)

    def v2_runner_on_skipped(self, result: Any) -> None:
        self.send("task", "skipped", result)

    def v2_runner_on_unreachable(self, result: Any) -> None:
        self.send("task", "unreachable", result)

    def v2_runner_item_on_ok(self, result: Any) -> None:
        self.send("item", "ok", result)

    def v2_runner_item_on_failed(self, result: Any) -> None:
        self.send("item", "failed", result)

    def v2_runner_item_on_skipped(self, result: Any) -> None:
        self.send("item", "skipped", result)
