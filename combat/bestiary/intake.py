"""Reading a GM's files without holding up the server.

Reading is CPU-bound, and a thread that does it starves the fights in the same process. Anything
bigger than a paste is therefore read by this module run as a program, which loads no Django.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from combat.bestiary.readers import MAX_BYTES, Unreadable, read
from combat.bestiary.readers.formats import prd
from combat.bestiary.reference.rule_text import RuleText
from combat.bestiary.sheet import Sheet

SMALL_BYTES = 20_000
PATIENCE_SECONDS = 120

_workers = threading.BoundedSemaphore(2)


class Finding(BaseModel):
    """What one file held."""

    filename: str
    format: str = ""
    sheets: list[Sheet] = []
    rules: list[RuleText] = []
    problems: list[str] = []
    licence: str = ""


class Haul(BaseModel):
    """What several files held."""

    findings: list[Finding]

    @property
    def sheets(self) -> list[Sheet]:
        return [sheet for finding in self.findings for sheet in finding.sheets]

    @property
    def rules(self) -> list[RuleText]:
        return [rule for finding in self.findings for rule in finding.rules]

    @property
    def licence(self) -> str:
        return next((finding.licence for finding in self.findings if finding.licence), "")

    @property
    def problems(self) -> list[str]:
        several = len(self.findings) > 1
        return [
            f"{finding.filename}: {problem}" if several and finding.filename else problem
            for finding in self.findings
            for problem in finding.problems
        ]


class File(NamedTuple):
    """A file's name and contents. Pasted text has no name."""

    name: str
    data: bytes


def examine(files: Sequence[File]) -> Haul:
    """Read every file. One that cannot be read gives a problem, and does not stop the rest."""
    if sum(len(file.data) for file in files) <= SMALL_BYTES:
        return Haul(findings=[_examine(*file) for file in files])
    try:
        with _workers:
            worker = subprocess.run(
                [sys.executable, "-m", __name__],
                cwd=Path(__file__).parents[2],
                input=pickle.dumps([tuple(file) for file in files]),
                stdout=subprocess.PIPE,
                timeout=PATIENCE_SECONDS,
                check=True,
            )
    except subprocess.TimeoutExpired:
        problem = f"Reading took over {PATIENCE_SECONDS} seconds. Try it in smaller parts."
    except subprocess.CalledProcessError:
        problem = "Reading broke down. The server's log says why."
    else:
        return Haul.model_validate_json(worker.stdout)
    return Haul(findings=[Finding(filename=file.name, problems=[problem]) for file in files])


def _examine(name: str, data: bytes) -> Finding:
    rules: list[RuleText] = []
    try:
        if prd.recognises(data) and len(data) <= MAX_BYTES:
            rules = prd.read_rules(data)
        reading = read(data)
    except Unreadable as refusal:
        if rules:
            return Finding(filename=name, format=prd.FORMAT, rules=rules)
        try:
            return Finding(filename=name, format="Open Game License", licence=prd.licence(data))
        except Unreadable:
            return Finding(filename=name, problems=[str(refusal)])
    return Finding(
        filename=name,
        format=reading.format,
        sheets=reading.sheets,
        rules=rules,
        problems=reading.problems,
    )


if __name__ == "__main__":
    haul = Haul(findings=[_examine(*file) for file in pickle.load(sys.stdin.buffer)])
    sys.stdout.buffer.write(haul.model_dump_json(exclude_defaults=True).encode())
