"""A worker's end of its pipes. It has one conversation at a time: a request, any questions, and the outcome."""

from __future__ import annotations

import json
import os
import sys
import threading
from typing import Any

from ansible.errors import AnsibleConnectionFailure, AnsibleError


class Channel:
    def __init__(self, requests: int, replies: int) -> None:
        self.requests = os.fdopen(requests, "rb")
        self.replies = os.fdopen(replies, "wb")
        # A plugin may read variables from several threads.
        self.turn = threading.RLock()

    def receive(self) -> Any:
        line = self.requests.readline()
        if not line:
            os._exit(0)
        return json.loads(line)

    def send(self, kind: str, body: Any) -> None:
        with self.turn:
            for stream in (sys.__stdout__, sys.__stderr__):
                if stream is not None and not stream.closed:
                    stream.flush()
            self.replies.write(f"{kind} {json.dumps(body)}\n".encode())
            self.replies.flush()

    def ask(self, about: str, **details: Any) -> Any:
        with self.turn:
            self.send("question", {"about": about, **details})
            reply = self.receive()
        if "error" in reply:
            raise (AnsibleConnectionFailure if reply.get("isUnreachable") else AnsibleError)(reply["error"])
        return reply.get("answer")
