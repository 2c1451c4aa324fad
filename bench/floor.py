"""The least that this stack can do for a turn: one commit, one render and one push.

It has the product's settings, server and htmx, and none of its rules, rights or views.
"""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.server import Server

PAGE = """<!DOCTYPE html><script src="/htmx.js"></script><button>Next turn</button>
<ol id="order">{}</ol><script>
const socket = new WebSocket(`ws://${{location.host}}${{location.pathname}}`);
socket.onopen = () => (document.body.dataset.link = "live");
socket.onmessage = ({{ data }}) => htmx.swap({{ text: data, target: document.body, swap: "none", sourceElement: document.body }});
document.querySelector("button").onclick = () => socket.send("next");
</script>"""  # noqa: E501
ROWS = """{% for row in rows %}<li id="row-{{ row.id }}" hx-swap-oob="outerMorph"
{% if row.id == current %}aria-current="step"{% endif %}>{{ row.name }} {{ row.hp }}</li>
{% endfor %}"""


class Floor(Server):
    """Serves a fight of N combatants at /N."""

    def command(self):
        self.env |= {"SIXSECONDS_DATA": str(self.data), "PYTHONPATH": str(Path.cwd())}
        return [sys.executable, "-m", "bench.floor", str(self.port)]


def rows(size):
    return [{"id": at, "name": f"Goblin {at}", "hp": 9000} for at in range(size)]


def serve(port):
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    import django

    django.setup()
    from asgiref.sync import sync_to_async
    from channels.generic.websocket import AsyncWebsocketConsumer
    from channels.routing import ProtocolTypeRouter
    from django.conf import settings
    from django.contrib.staticfiles import finders
    from django.db import connection, transaction
    from django.template import Context, Template

    from config.serving.server import Server as Daphne

    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    template, turns = Template(ROWS), {}
    connection.cursor().execute("CREATE TABLE IF NOT EXISTS fight (size PRIMARY KEY, state)")

    @sync_to_async(thread_sensitive=False, executor=ThreadPoolExecutor(1))
    @transaction.atomic
    def commit(size):
        turns[size] = turn = turns.get(size, 0) + 1
        everyone = rows(size)
        state = json.dumps({"turn": turn, "rows": everyone})
        connection.cursor().execute("REPLACE INTO fight VALUES (%s, %s)", [size, state])
        return {"rows": [everyone[turn % size - 1], everyone[turn % size]], "current": turn % size}

    class Screen(AsyncWebsocketConsumer):
        async def connect(self):
            self.size = self.scope["path"].strip("/")
            await self.channel_layer.group_add(self.size, self.channel_name)
            await self.accept()

        async def receive(self, text_data=None):
            html = template.render(Context(await commit(int(self.size))))
            await self.channel_layer.group_send(self.size, {"type": "push", "html": html})

        async def push(self, message):
            await self.send(message["html"])

    async def pages(scope, receive, send):
        name, body = scope["path"].strip("/"), b""
        if name == "htmx.js":
            body = Path(finders.find("vendor/htmx/htmx.min.js")).read_bytes()
        elif name.isdigit():
            body = PAGE.format(template.render(Context({"rows": rows(int(name))}))).encode()
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": body})

    application = ProtocolTypeRouter({"http": pages, "websocket": Screen.as_asgi()})
    Daphne(application, "127.0.0.1", port, ready=lambda port: None).run()


if __name__ == "__main__":
    serve(int(sys.argv[1]))
