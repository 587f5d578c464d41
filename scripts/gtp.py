"""A small GTP client for the other scripts."""

import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager


class GtpError(Exception):
    """The engine refused a command, or exited."""


class Engine:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def ask(self, command: str) -> str:
        """The text of the reply."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(command + "\n")
        self.process.stdin.flush()
        reply = ""
        while (line := self.process.stdout.readline()).strip():
            reply += line
        if not reply.startswith("="):
            raise GtpError(f"{command}: {reply.strip() or 'the engine exited'}")
        return reply[1:].strip()


@contextmanager
def running(command: str) -> Iterator[Engine]:
    with subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Engine(process)
        finally:
            process.kill()
