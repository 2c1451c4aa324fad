"""Keeps the secrets in links out of the log."""

import logging

from django.http import HttpRequest


class RedactingFormatter(logging.Formatter):
    """Names a request by its URL pattern, since its path may hold a secret."""

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        request = getattr(record, "request", None)
        if not isinstance(request, HttpRequest) or request.path == "/":
            return line
        match = request.resolver_match
        logged = request.path.encode("unicode_escape").decode()  # As Django writes it.
        return line.replace(logged, f"/{match.route}" if match else "/<unknown>")
