"""Attacks and manoeuvres: `full ana`, `hits bo with bite flanking +2`, `trip ana`."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from combat.command_bar.clauses import Clause
from combat.command_bar.suggestions import Suggestion, offer
from combat.command_bar.targets import named
from combat.rules.data import MANOEUVRE_KINDS
from combat.rules.model.combatant import Combatant
from combat.rules.swings.routines import goes_by

TICKS = {
    "flanking": "flanking", "flank": "flanking", "charging": "charge", "cover": "cover",
    "real": "real_dice",
}  # fmt: skip
BONUS = re.compile(r"[+-][0-9]{1,3}")


def suggest_attack(label: str, command: Mapping[str, object], clause: Clause) -> list[Suggestion]:
    """The words are the target, any weapon, and any ticks."""
    fields, words, ticks = dict(command), clause.rest.split(), list[str]()
    while words and (words[-1].lower() in TICKS or BONUS.fullmatch(words[-1])):
        word = words.pop().lower()
        fields |= {TICKS[word]: True} if word in TICKS else {"bonus": int(word)}
        ticks.insert(0, word)
    who, *others = clause.who
    if others and fields["type"] != "attack":
        return [Suggestion("Manoeuvres are made one at a time. Name one combatant.")]
    target, weapon = split_target(clause, who, words, armed=fields["type"] == "attack")
    if target is None:
        return foes(clause, who, " ".join(words))
    if weapon:
        fields["with"] = weapon
    if others:
        fields["others"] = [each.id for each in others]
    how = "".join(
        [f" with {fields['with']}" if "with" in fields else "", *(f", {each}" for each in ticks)]
    )
    text = f"{clause.names}: {label} {target.name}{how}"
    return [offer(text, clause.line, **fields, who=who.id, target=target.id)]


def split_target(
    clause: Clause, who: Combatant, words: list[str], armed: bool
) -> tuple[Combatant | None, str]:
    """`ana`, `ana with bite`, `ana bite` and `bite ana` all do."""
    words = [word for word in words if word.lower() not in ("with", "on", "at", "attack")]
    splits = [(words[:at], words[at:]) for at in range(len(words), 0, -1)]
    for name, weapon in [*splits, *(split[::-1] for split in splits)]:
        found, said = clause.find(" ".join(name)) if name else [], " ".join(weapon)
        if len(found) == 1 and (not said or (armed and has_attack(who, said))):
            return found[0], said
    return None, ""


def has_attack(who: Combatant, name: str) -> bool:
    return any(goes_by(attack, name) for attack in who.block.attacks)


def foes(clause: Clause, who: Combatant, typed: str) -> list[Suggestion]:
    """Completions only, so that Enter never guesses whom to hurt."""
    everyone = [each for each in clause.fight.in_order() if each.side != who.side and not each.out]
    fitting = named(typed.casefold(), everyone)[0] if typed else everyone
    start = f"{clause.lead} {clause.verb}"
    completions = [
        Suggestion(f"{clause.names}: {clause.verb} {each.name}", text=f"{start} {each.name}")
        for each in fitting
    ]
    return completions or [Suggestion(f"“{typed}” is not one target, with a weapon that it has.")]


def by_weapon(clause: Clause) -> list[Suggestion]:
    """`wolf bite ana`: the name of one of its attacks serves as the verb."""
    target, weapon = split_target(clause, clause.who[0], clause.rest.split(), armed=True)
    first = clause.rest.split()[:1]
    if not (first and has_attack(clause.who[0], first[0])) and not (target and weapon):
        return []
    return suggest_attack("attack", {"type": "attack"}, replace(clause, verb="hits"))


VERBS = {
    "hits": partial(suggest_attack, "attack", {"type": "attack"}),
    "full": partial(suggest_attack, "full attack on", {"type": "attack", "full": True}),
    "charge": partial(suggest_attack, "charge", {"type": "attack", "charge": True}),
    "opportunity": partial(
        suggest_attack, "attack of opportunity on", {"type": "attack", "opportunity": True}
    ),
    **{
        kind.replace(" ", ""): partial(suggest_attack, kind, {"type": "manoeuvre", "kind": kind})
        for kind in MANOEUVRE_KINDS
    },
}
SYNONYMS = {
    "hit": "hits", "attack": "hits", "attacks": "hits", "shoots": "hits", "charges": "charge",
    "aoo": "opportunity", "trips": "trip", "grapples": "grapple", "disarms": "disarm",
}  # fmt: skip
