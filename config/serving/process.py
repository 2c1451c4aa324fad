"""Python's and the system's defaults, changed for a process that serves."""

import gc
import signal
import sys


def tune_interpreter() -> None:
    # A collection holds up every table, and turns leave next to nothing for it to find.
    gc.set_threshold(100_000, 3, 5)
    # Each query releases the GIL, and by default waits 5 ms to get it back from a busy thread.
    sys.setswitchinterval(0.001)


def raise_open_file_limit() -> None:
    """Each socket is an open file. A process starts with 1,024 on Linux and 256 on macOS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = 10_240 if hard == resource.RLIM_INFINITY else hard  # macOS refuses any more.
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def stop_cleanly_when_the_terminal_closes() -> None:
    """Unless `nohup` has asked to ignore that. Windows ends the process whatever it does."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
