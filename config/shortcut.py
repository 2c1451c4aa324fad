"""A file on the desktop that starts the server in a terminal when it is double-clicked."""

import re
import shlex
from pathlib import Path

NAME = "Six Seconds"


def write_shortcut(folder: Path, command: list[str], platform: str) -> Path:
    """`platform` is a value of `sys.platform`."""
    make = {"win32": batch_file, "darwin": shell_script}.get(platform, desktop_entry)
    suffix, text = make(command)
    path = folder / f"{NAME}{suffix}"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    path.chmod(0o755)
    return path


def batch_file(command: list[str]) -> tuple[str, str]:
    line = " ".join(f'"{word}"' for word in command).replace("%", "%%")
    # Code page 65001 is UTF-8, for a user name with accents. `pause` keeps an error on screen.
    return ".bat", f"@echo off\r\nchcp 65001 >nul\r\n{line} || pause\r\n"


def shell_script(command: list[str]) -> tuple[str, str]:
    return ".command", f"#!/bin/sh\nexec {shlex.join(command)}\n"


def desktop_entry(command: list[str]) -> tuple[str, str]:
    # The terminal would close on an error before it could be read.
    words = ["sh", "-c", '"$@" || read _', "sh", *command]
    # The format escapes twice: within each argument's quotes, and then the whole value.
    quoted = " ".join('"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"' for word in words)
    line = quoted.replace("\\", "\\\\").replace("%", "%%")
    entry = f"[Desktop Entry]\nType=Application\nName={NAME}\nTerminal=true\nExec={line}\n"
    return ".desktop", entry
