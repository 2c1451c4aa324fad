"""What each `sixseconds` command does. What one returns is printed alone on the last line."""

import gc
from pathlib import Path

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import connection

from accounts.models import GM, ApiToken, SignInLink
from combat import broadcast
from config import backups, database, process
from config.welcome import welcome


def serve(host: str, port: int, *, open_browser: bool) -> None:
    # Only this command needs these, and they are slow to load.
    from config import server
    from config.asgi import application

    def ready(port: int) -> None:
        # Only with the port in hand, so that no upgrade runs under a server that is still up.
        database.prepare()
        broadcast.server_loop = server.LOOP
        welcome(host, port, open_browser=open_browser)
        # SQLite checkpoints and deletes its log whenever the last connection closes. Keeping
        # this one open spares each request that work.
        if connection.vendor != "sqlite":
            connection.close()
        gc.freeze()  # Spares every later collection a walk through all that was imported.

    process.allow_many_sockets()
    server.Server(application, host, port, ready).run()
    connection.close()


def login(name: str) -> str:
    database.prepare()
    gm = find_gm(name)
    if gm is None:
        names = ", ".join(GM.objects.order_by("pk").values_list("username", flat=True)[:10])
        raise CommandError(f"No GM is called {name}. The first accounts here: {names}.")
    print(f"Within an hour, open this path on the server's address to sign in as {gm}:")
    return SignInLink.issue_path(gm)


def token(name: str) -> str:
    database.prepare()
    gm = find_gm(name) or create_gm(name)
    print(f"A new API token for {gm}. It is not shown again:")
    return ApiToken.issue(gm, name="From the command line")


def backup(file: Path | None) -> Path:
    return backups.back_up(file or backups.dated_file("backup"))


def restore(file: Path) -> str:
    backups.restore(file)
    return f"Restored {file}"


def find_gm(name: str) -> GM | None:
    return GM.objects.filter(username__iexact=name).first()


def create_gm(name: str) -> GM:
    try:
        GM(username=name).clean_fields(exclude=["password"])
    except ValidationError as error:
        raise CommandError(f"“{name}” cannot be a GM's name. {error.messages[0]}") from error
    return GM.objects.create_user(name)
