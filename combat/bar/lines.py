"""Reading a whole line."""

import re
from collections.abc import Iterator

from combat.bar.creatures import COUNT, suggest_creatures
from combat.bar.deeds import LENGTH, UNITS, deeds
from combat.bar.suggestions import LONGEST_LINE, MOST, Suggestion, Table, foreseen, offer
from combat.bar.targets import readings

DICE = re.compile(r"(roll |secret )?\s*([0-9]*d[0-9%][0-9d%+\s-]*)", re.IGNORECASE)
WORDS = {
    "next": "Next turn",
    "undo": "Undo",
    "redo": "Redo",
    "start": "Start the fight",
    "end": "End the fight",
    "rest": "Rest the night",
}


def suggest(line: str, table: Table) -> list[Suggestion]:
    if len(line) > LONGEST_LINE:
        return [Suggestion(f"A line can be at most {LONGEST_LINE} characters long.")]
    words = line.split()
    if not words:
        return []
    found = list(about_the_fight(words, table)) or list(about_someone(words, table))
    first, *others = found[:MOST] or unrecognised(line, table)
    return [foreseen(first, table.fight), *others]


def about_the_fight(words: list[str], table: Table) -> Iterator[Suggestion]:
    line, first, rest = " ".join(words), words[0].lower(), " ".join(words[1:])
    length = LENGTH.search(line.lower())
    if dice := DICE.fullmatch(line):
        secret = first == "secret"
        label = f"Roll {dice[2]}{' in secret' if secret else ''}"
        yield offer(label, type="roll", dice=dice[2], secret=secret)
    elif first in WORDS and not rest:
        yield offer(WORDS[first], type=first)
    elif first == "add":
        yield from suggest_creatures(rest, table)
    elif COUNT.fullmatch(first):
        yield from suggest_creatures(line, table)
    elif first == "wait" and length:
        yield offer(f"Let {rest} pass", type="pass_time", **{UNITS[length[2]]: length[1]})
    elif first == "event" and length and UNITS[length[2]] == "rounds":
        name = line[len(first) : length.start()].strip().capitalize()
        yield offer(f"{name}, in {length[1]} rounds", type="timed", name=name, rounds=length[1])


def about_someone(words: list[str], table: Table) -> Iterator[Suggestion]:
    for who, rest, certain in readings(words, list(table.fight.in_order())):
        lead, tail = " ".join(words[: len(words) - len(rest)]), " ".join(rest)
        if certain and rest:
            yield from deeds(who, tail, lead, table)
        elif certain and len(who) > 1:
            yield Suggestion(", ".join(each.name for each in who), "and then what?", f"{lead} ")
        else:  # Enter completes the name, and never guesses whom to hurt.
            hint = "which one?" if len(who) > 1 else "12 fire, +5, shaken 2, delay…"
            for each in who:
                yield Suggestion(f"{each.name} {tail}", hint, f"{each.name} {tail}")
        if rest:
            return


def unrecognised(line: str, table: Table) -> list[Suggestion]:
    typed = line.strip()
    begun = [Suggestion(WORDS[word], text=word) for word in WORDS if word.startswith(typed.lower())]
    *creatures, _ = suggest_creatures(typed, table) or [Suggestion("")]
    remark = Suggestion(
        f"Nobody in the fight is called “{typed.split()[0]}”. To add one, start with a number."
    )
    # Only completions, so that a mistyped name adds nothing by accident.
    additions = [each._replace(command=None, text=f"add {each.text}") for each in creatures]
    return [*begun, *additions] or [remark]
