"""Whether the port is free."""

import socket

from django.core.management import CommandError


def check_loopback_is_free(port: int) -> None:
    """Binding every network can succeed beside a program that holds the port on loopback only.

    macOS and Windows allow that, as does Linux for IPv6. `localhost`, and so the sign-in link,
    would then open the other program.
    """
    for address in "127.0.0.1", "::1":
        try:
            # Windows takes two seconds to report a closed port.
            socket.create_connection((address, port), timeout=0.2).close()
        except OSError:
            continue
        raise CommandError(port_in_use(port))


def port_in_use(port: int) -> str:
    return (
        f"Port {port} is in use, perhaps by Six Seconds in another window. "
        f"Stop that, or choose another port: sixseconds --port {port + 1}"
    )
