"""Our server around an application that answers "N" on a socket with N messages of 1 MiB.

Anything else it sends back.
"""

import asyncio
import sys

import django

django.setup()

from config.serving.server import Server  # noqa: E402

sys.modules["config.serving.limits"].MAX_CONNECTIONS = 20  # Otherwise only Windows has one.


async def flood(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    while (message := await receive())["type"] == "websocket.receive":
        if not message["text"].strip().isdigit():
            await send({"type": "websocket.send", "text": message["text"]})
            continue
        for _ in range(int(message["text"])):
            await send({"type": "websocket.send", "text": "x" * 2**20})
            await asyncio.sleep(0)
        print("sent", flush=True)


Server(flood, "127.0.0.1", int(sys.argv[1]), ready=lambda port: None).run()
