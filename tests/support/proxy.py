"""A bad network between a client and a server, both on loopback."""

import socket
import threading
import time
from contextlib import suppress

from tests.support.programs import HOST


class Proxy:
    """Use it in a `with` block. Like TCP, it delivers in the end whatever it has held back."""

    def __init__(self, server):
        self.target = HOST, server.port
        self.listener = socket.create_server((HOST, 0))
        self.port = self.listener.getsockname()[1]
        self.delay = 0
        self.refusing = False
        self.upward, self.downward = threading.Event(), threading.Event()
        self.ends = []
        self.restore()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.ends.append(self.listener)
        self.drop()

    def restore(self):
        self.refusing = False
        self.upward.set()
        self.downward.set()

    def blackhole(self):
        """Nothing gets through, and neither end is told."""
        self.upward.clear()
        self.downward.clear()

    def reroute(self):
        """New connections work, and those that were held back never do, as on another network."""
        self.upward, self.downward = threading.Event(), threading.Event()
        self.restore()

    def hold_answers(self):
        self.downward.clear()

    def drop(self):
        """Every connection is broken with whatever was on its way, and new ones are refused."""
        self.refusing = True
        while self.ends:
            with suppress(OSError), self.ends.pop() as end:
                end.shutdown(socket.SHUT_RDWR)
        self.upward.set()
        self.downward.set()

    def deliver(self, data, source, sink):
        sink.sendall(data)

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self.listener.accept()
                if self.refusing:
                    browser.close()
                    continue
                server = socket.create_connection(self.target)
                self.ends += browser, server
                for way in (browser, server, self.upward), (server, browser, self.downward):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink, passable):
        with suppress(OSError):
            while data := source.recv(65536):
                time.sleep(self.delay)
                passable.wait()
                self.deliver(data, source, sink)
        passable.wait()
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)
