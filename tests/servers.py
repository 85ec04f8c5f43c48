"""A real `maze serve` in a process of its own, on loopback."""

import os
import re
import subprocess
import sys
import urllib.error
import urllib.request


class Server:
    def __init__(
        self, database_url, command=(sys.executable, "-m", "webapp"), cwd=None, **settings
    ):
        named = {f"MAZE_{name.upper()}": str(value) for name, value in settings.items()}
        self._environment = {**os.environ, "MAZE_DATABASE_URL": database_url, **named}
        self._command, self._cwd, self.port = command, cwd, 0

    def start(self):
        self.process = subprocess.Popen(
            [*self._command, "serve", "--port", str(self.port), "--no-browser"],
            env=self._environment,
            cwd=self._cwd,
            stdout=subprocess.PIPE,
            text=True,
        )
        address = re.search(r"http://127.0.0.1:(\d+)", self.process.stdout.readline())
        self.url, self.port = address[0], int(address[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def restart(self):
        self.kill()
        self.start()

    def fetch(self, path, data=None):
        """The status and body of a GET, or of a POST if there is data."""
        try:
            with urllib.request.urlopen(self.url + path, data, timeout=120) as reply:
                return reply.status, reply.read()
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.read()

    __enter__ = start

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.kill()
