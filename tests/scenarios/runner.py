"""Plays the fights in this folder's YAML files on any table.

A scenario has a `name`, the `rules` under which it holds, an optional `cast` of `add` commands,
and `steps`: a command, a command that is `refused`, or what to `expect`.

A table has `send(command: dict)`, which raises `Refused` where the rules refuse, and `read()`,
which gives the fight as the API does.
"""

from pathlib import Path

import pytest
import yaml

USUAL_CAST = [
    {"name": "Ana", "side": "party", "total": 20, "hp": 10},
    {"name": "Orc", "total": 15, "hp": 10},
    {"name": "Bo", "side": "party", "total": 10, "hp": 10},
    {"name": "Rat", "total": 5, "hp": 10},
]
MARKS = ("flat_footed", "surprised", "delaying", "readied")


class Refused(Exception):
    pass


def scenarios():
    """A pytest parameter of (rule set, scenario) for each that is to be played."""
    for path in sorted(Path(__file__).parent.glob("*.yaml")):
        for scenario in yaml.safe_load(path.read_text(encoding="utf-8")):
            rules = scenario["rules"]
            for name in [rules] if isinstance(rules, str) else rules:
                yield pytest.param(name, scenario, id=f"{path.stem}: {scenario['name']} ({name})")


def command(step):
    if isinstance(step, str):
        return {"type": step}
    [(kind, fields)] = step.items()
    return {"type": kind, **fields}


def play(table, scenario):
    for fields in scenario.get("cast", USUAL_CAST):
        table.send({"type": "add", **fields})
    for number, step in enumerate(scenario["steps"], 1):
        if isinstance(step, dict) and "expect" in step:
            assert observe(table.read(), step["expect"]) == expected(step["expect"]), (
                f"step {number}"
            )
        elif isinstance(step, dict) and "refused" in step:
            before = table.read()
            with pytest.raises(Refused):
                table.send(command(step["refused"]))
            assert table.read() == before, f"step {number}"
        else:
            table.send(command(step))


def expected(expect):
    return {key: sorted(value) if key in MARKS else value for key, value in expect.items()}


def observe(fight, expect):
    """The fight, in the shape of what is expected of it."""
    rows = {row["name"]: row for row in fight["order"]}
    names = {row["id"]: row["name"] for row in fight["order"]}
    seen = {
        **fight,
        **{mark: sorted(name for name, row in rows.items() if row[mark]) for mark in MARKS},
        "current": names.get(fight["current"]),
        "interrupted": [names[each] for each in fight["interrupted"]],
        "order": [row["name"] for row in fight["order"]],
        "counts": {name: rows[name]["count"] for name in expect.get("counts", ())},
        "effects": {
            name: {effect["name"]: effect["rounds"] for effect in rows[name]["effects"]}
            for name in expect.get("effects", ())
        },
        "of": {
            name: {field: rows[name][field] for field in fields}
            for name, fields in expect.get("of", {}).items()
        },
    }
    return {key: seen[key] for key in expect}
