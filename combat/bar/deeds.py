"""What follows a name: `12 fire`, `6d6 ref 15`, `bless 3m`, `-shaken`, `delay`."""

import re
from collections.abc import Iterable, Iterator, Sequence

from combat.bar.suggestions import Suggestion, Table, offer
from combat.rules.checks import CHECKS
from combat.rules.combatant import Combatant
from combat.rules.conditions import CONDITIONS
from combat.rules.entries import read_entry
from combat.rules.presets import SPELLS
from combat.rules.words import listed

AMOUNT = re.compile(r"[+tn-]?(?:[0-9]|d[0-9%])", re.IGNORECASE)
SAVE = re.compile(r"\b(fort|ref|will)(?:itude|lex)?\b(?:\s+(?:dc\s*)?([0-9]+))?", re.IGNORECASE)
LENGTH = re.compile(
    r"\s([0-9]+|[0-9]*d[0-9]+(?:[+-][0-9]+)?)\s*(r|m|h)?(?:ounds?|ds?|in|inutes?|ours?|rs?)?$"
)
UNITS = {None: "rounds", "r": "rounds", "m": "minutes", "h": "hours"}
ROLLED = ("fort", "ref", "will", "perception", "stealth")

# A word, the command that it stands for, and the field that takes any words after it.
FOR_ONE: dict[str, tuple[dict[str, object], str | None]] = {
    "delay": ({"type": "delay"}, None),
    "resume": ({"type": "resume"}, "when"),
    "ready": ({"type": "ready"}, "trigger"),
    "fire": ({"type": "fire"}, None),
    "init": ({"type": "initiative"}, "total"),
    "note": ({"type": "edit"}, "notes"),
    "remove": ({"type": "remove"}, None),
}
FOR_SEVERAL: dict[str, dict[str, object]] = {
    "dead": {"type": "out", "reason": "dead"},
    "fled": {"type": "out", "reason": "fled"},
    "captured": {"type": "out", "reason": "captured"},
    "back": {"type": "back"},
    "hide": {"type": "hide"},
    "reveal": {"type": "reveal"},
    "surprised": {"type": "surprise"},
    "aware": {"type": "surprise", "surprised": False},
    "stabilise": {"type": "stabilise"},
    "group": {"type": "group"},
}


def deeds(who: Sequence[Combatant], rest: str, lead: str, table: Table) -> list[Suggestion]:
    """`lead` is the start of the line, which a completion keeps."""
    names = listed([each.name for each in who]) if len(who) < 5 else f"{len(who)} combatants"
    ids = [each.id for each in who]
    if AMOUNT.match(rest):
        return [harm(ids, names, rest)]
    if rest.startswith("-"):
        present = {effect.name for each in who for effect in each.effects}
        return [
            offer(
                f"{names}: end {name}", f"{lead} -{name}", type="end_effect", effect=name, who=ids
            )
            for name in sorted(present)
            if name.lower().startswith(rest[1:].strip().lower())
        ]
    known = [*verbs(ids, names, rest, lead), *effects(ids, names, rest, lead, table)]
    # A whole word before a word begun: `fire` is not the start of Fire shield.
    typed = f"{lead} {rest}".lower()
    return sorted(known, key=lambda each: each.text.lower() != typed)


def harm(ids: list[str], names: str, rest: str) -> Suggestion:
    save = SAVE.search(rest)
    text = SAVE.sub("", rest).strip()
    try:
        entry = read_entry(text)
    except ValueError as error:
        return Suggestion(str(error))
    amount = " ".join([", ".join(map(str, entry.amounts)), *entry.types])
    harm = "nonlethal damage" if entry.nonlethal else "damage"
    what = {"damage": harm, "heal": "healing", "temp_hp": "temporary hp"}[entry.does]
    if not save:
        return offer(f"{names}: {amount} {what}", type="hp", who=ids, entry=text)
    if entry.does != "damage" or not save[2]:
        return Suggestion("A save goes with damage and a DC, as in 6d6 ref 15.")
    return offer(
        f"{names}: {amount} {what}, {save[1].capitalize()} DC {save[2]} for half",
        type="area",
        who=ids,
        amount=entry.amounts,
        types=entry.types,
        nonlethal=entry.nonlethal,
        save=save[1],
        dc=save[2],
    )


def verbs(ids: list[str], names: str, rest: str, lead: str) -> Iterator[Suggestion]:
    typed, _, more = rest.partition(" ")

    def fitting(words: Iterable[str]) -> Iterator[tuple[str, str, str]]:
        for word in words:
            if word.startswith(typed.lower()):
                said = f"{word} {more}".strip()
                yield word, f"{names}: {said}", f"{lead} {said}"

    for word, label, text in fitting(FOR_ONE if len(ids) == 1 else ()):
        command, field = FOR_ONE[word]
        if field or not more:
            yield offer(label, text, **command, who=ids[0], **({field: more} if field else {}))
    for word, label, text in fitting(() if more else FOR_SEVERAL):
        yield offer(label, text, **FOR_SEVERAL[word], who=ids)
    dc = more.lower().removeprefix("dc").strip()
    for word, _, text in fitting(ROLLED if dc.isdecimal() or not dc else ()):
        label = f"{names}: roll {CHECKS[word]}{dc and f', DC {dc}'}"
        yield offer(label, text, type="roll", who=ids, check=word, dc=dc, ask=True)


def effects(ids: list[str], names: str, rest: str, lead: str, table: Table) -> Iterator[Suggestion]:
    length = LENGTH.search(rest.lower())
    typed, tail = (rest[: length.start()].strip(), length[0]) if length else (rest, "")
    lasts = {UNITS[length[2]]: length[1]} if length else {}
    span = "".join(f" for {number} {unit}" for unit, number in lasts.items())
    span = span.removesuffix("s") if length and length[1] == "1" else span
    known: dict[str, dict[str, object]] = {
        **{each.name: {"name": each.name} for each in CONDITIONS.values()},
        **{each.name: {"preset": each.name} for each in SPELLS.values()},
        **{each["name"]: {"preset": each} for each in table.presets},
    }
    fits = {name: how for name, how in known.items() if name.lower().startswith(typed.lower())}
    if "Bleed" in fits and length and not length[2]:
        del fits["Bleed"]
        label = f"{names}: bleed {length[1]} a round"
        yield offer(
            label, f"{lead} bleed{tail}", type="effect", who=ids, name="Bleed", bleed=length[1]
        )
        return
    for name, how in fits.items():
        label = f"{names}: {name}{span}"
        yield offer(label, f"{lead} {name}{tail}", type="effect", who=ids, **how, **lasts)
    if typed and typed.lower() not in (name.lower() for name in fits):
        own = typed[0].upper() + typed[1:]
        yield offer(
            f"{names}: an effect called “{own}”{span}", type="effect", who=ids, name=own, **lasts
        )
