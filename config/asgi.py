"""The whole application: host and origin checks first, then static files, pages and sockets."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

# These load models, which must wait until Django is set up.
from config.host_checks import with_host_checks  # noqa: E402
from config.static import with_static_files  # noqa: E402
from config.urls import sockets  # noqa: E402

application = with_host_checks(
    ProtocolTypeRouter({"http": with_static_files(pages), "websocket": sockets})
)
