"""`pim summon 2 celestial wolf 5`, `pim summon monster iii leopard`."""

import re

from combat.command_bar.clauses import Clause
from combat.command_bar.creatures import Addition
from combat.command_bar.durations import split_duration
from combat.command_bar.suggestions import Suggestion
from combat.rules.modifiers.templates import templated_name
from combat.rules.roster.summon_tables import ALLY, MONSTER, NUMERALS, SummonSpell

SPELL = re.compile(rf"(?:(monster)|(?:nature['’]?s )?ally) ({'|'.join(NUMERALS)}|[1-9])\b", re.I)


def summon(clause: Clause) -> list[Suggestion]:
    text, spell = clause.rest, None
    if named := SPELL.match(text):
        level = int(named[2]) if named[2].isdecimal() else NUMERALS.index(named[2].lower()) + 1
        text, spell = text[named.end() :], SummonSpell(MONSTER if named[1] else ALLY, level)
    text, duration = split_duration(text)
    wanted = Addition.read(text, clause.context)
    if len(clause.who) > 1 or (duration and duration.unit != "round"):
        return [Suggestion("Name one who summons, and give its stay in rounds.")]
    if not wanted.name:
        hint = "which creature? wolf, 1d3 celestial eagle 5, monster iii leopard"
        return [Suggestion(f"{clause.names}: {clause.said} …", hint, f"{clause.line} ")]
    fields = {
        **({"type": "spell", "name": spell.key} if spell else {"type": "summon"}),
        "who": clause.who[0].id,
        "count": wanted.number,
        "rounds": duration and duration.amount,
        "templates": wanted.templates,
    }
    how = f"{f' by {spell.name}' if spell else ''}{f' for {duration}' if duration else ''}"
    offers = [
        offer if wanted.means(sheet) else offer.as_guess()
        for reference, sheet in wanted.matches(clause.context)
        for what in [
            f"{wanted.number} {templated_name(sheet.spoken_name, wanted.templates)}".strip()
        ]
        for offer in [clause.offer(f"summon {what}{how}", creature=reference, **fields)]
    ]
    return offers or [Suggestion(f"The bestiary has no “{wanted.name}”.")]
