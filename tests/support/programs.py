"""Finding, starting and stopping the real programs that tests run against."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

HOST = "127.0.0.1"
AS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def require(*names, also=()):
    """The path of the first of these programs. Without one, the test skips, or in CI fails."""
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", *map(str, also)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return give_up(f"{names[0]} is not installed")


def free_port():
    """Leaves the port in TIME_WAIT: a server can take it, but no other test is given it."""
    with socket.create_server((HOST, 0)) as listener:
        address = listener.getsockname()
        with socket.create_connection(address):
            listener.accept()[0].close()
        return address[1]


def wait_until(condition, what="the condition", seconds=30):
    """Polls until `condition()` is truthy, and returns that value."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(0.02)
    return result


class Program:
    """A server on a loopback port, with a folder of its own. Use it in a `with` block."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.log_file = self.folder / f"{self.port}.log"
        self.process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()

    @property
    def log(self):
        return self.log_file.read_text(errors="replace")

    def command(self):
        raise NotImplementedError

    def options(self):
        """More arguments for `subprocess.Popen`."""
        return {}

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0

    def launch(self):
        """Starts it without waiting."""
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                self.command(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.folder,
                **self.options(),
            )

    def wait(self):
        name = type(self).__name__
        wait_until(lambda: self.process.poll() is not None or self.answers(), name, seconds=60)
        assert self.process.poll() is None, f"{name} did not start:\n{self.log}"

    def start(self):
        self.launch()
        self.wait()

    def stop(self):
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(20)
            finally:
                self.kill()

    def kill(self):
        """With signal 9, so that it cannot tidy up."""
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self):
        """Kills it, and starts it again on the same port with the same data."""
        self.kill()
        self.start()
