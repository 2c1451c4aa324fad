"""Plays the worked fights in this folder at any table that has `send` and `read`.

A scenario has a `name`, its `rules` (one rule set or several), a `cast` of `add` commands and its
`steps`. A step is a command, `refused:` a command that must change nothing, with some words of the
refusal under `because:`, or `expect:`. There, `order` is every name; `counts`, `effects` and `of`
give some combatants' counts, effects with their rounds left, and fields; `flat_footed`,
`surprised`, `delaying` and `readied` list exactly who is; and `asked` lists the open questions.
`answer` takes `to:`, the name of whoever is asked.
"""

from pathlib import Path

import pytest
import yaml

from tests.support.game import CAST

MARKS = ("flat_footed", "surprised", "delaying", "readied")


def scenarios():
    for file in sorted(Path(__file__).parent.glob("*.yaml")):
        for scenario in yaml.safe_load(file.read_text(encoding="utf-8")):
            rules = scenario["rules"]
            for name in [rules] if isinstance(rules, str) else rules:
                yield pytest.param(scenario, name, id=f"{file.stem}: {scenario['name']} ({name})")


def command(step, table):
    type, fields = (step, {}) if isinstance(step, str) else next(iter(step.items()))
    if type == "answer":
        fields, fight = dict(fields), table.read()
        who = next(each["id"] for each in fight["order"] if each["name"] == fields["to"])
        fields["prompt"] = next(each["id"] for each in fight["prompts"] if each["who"] == who)
        del fields["to"]
    return {"type": type, **fields}


def play(scenario, table):
    for combatant in scenario.get("cast", CAST):
        assert table.send({"type": "add", **combatant}) is None
    for number, step in enumerate(scenario["steps"], start=1):
        where = f"step {number}: {step}"
        if isinstance(step, dict) and "expect" in step:
            assert seen(table.read(), step["expect"]) == wanted(step["expect"]), where
        elif isinstance(step, dict) and "refused" in step:
            before = table.read()
            assert step["because"] in (table.send(command(step["refused"], table)) or ""), where
            assert table.read() == before, where
        else:
            assert table.send(command(step, table)) is None, where


def wanted(expected):
    return {key: sorted(value) if key in MARKS else value for key, value in expected.items()}


def seen(fight, expected):
    named = {each["name"]: each for each in fight["order"]}
    names = {each["id"]: each["name"] for each in fight["order"]}

    def look(key, value):
        match key:
            case "order":
                return [each["name"] for each in fight["order"]]
            case "current":
                return fight["current"] and names[fight["current"]]
            case "interrupted":
                return [names[id] for id in fight["interrupted"]]
            case "counts":
                return {name: named[name]["count"] for name in value}
            case "effects":
                return {n: {e["name"]: e["rounds"] for e in named[n]["effects"]} for n in value}
            case "of":
                return {
                    name: {field: named[name][field] for field in value[name]} for name in value
                }
            case "asked":
                return [f"{names[each['who']]} {each['kind']}" for each in fight["prompts"]]
        return sorted(name for name in named if named[name][key]) if key in MARKS else fight[key]

    return {key: look(key, value) for key, value in expected.items()}
