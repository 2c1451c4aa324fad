"""`ready shoot when an enemy casts`: an action, a trigger, and the watch that the trigger means."""

import re

from combat.command_bar.clauses import Clause
from combat.command_bar.suggestions import Suggestion

PLAN = re.compile(r"(?:(?:to )?(?P<action>.*?)\s*\b(?:for when|when|if)\s+)?(?P<trigger>.*)", re.I)
DEEDS = {
    "cast": r"(?:(?:starts|begins) )?cast(?:s|ing)?",
    "reach": r"(?:(?:comes?|moves?|gets?|is) )?(?:within|into|in) reach|approach(?:es)?",
    "attack": r"attacks?",
    "move": r"moves?",
    "turn": r"acts?|(?:starts?|begins?) (?:its|his|her|their) turn",
}
ANY_ENEMY = ("enemy", "enemies", "foe", "he", "she", "it", "they")
ANYONE = ("anyone", "anybody", "someone", "somebody")


def read_watch(clause: Clause, trigger: str) -> dict[str, str] | None:
    for deed, pattern in DEEDS.items():
        found = re.match(rf"(?:(?:an?|any|the) )?(.+?) (?:{pattern})\b", trigger.lower())
        if not found:
            continue
        if found[1] in (*ANY_ENEMY, *ANYONE):
            return {"who": "anyone" if found[1] in ANYONE else "enemy", "does": deed}
        if len(watched := clause.find(found[1])) == 1:
            return {"who": watched[0].id, "does": deed}
    return None


def ready(clause: Clause) -> list[Suggestion]:
    plan = PLAN.fullmatch(clause.rest)
    action, trigger = (plan["action"] or "", plan["trigger"]) if plan else ("", "")
    watch = read_watch(clause, trigger)
    if watch and watch["who"] in clause.fight.combatants:
        trigger = ""  # The rules word it, so that players do not read a secret name.
    command = {"type": "ready", "action": action, "trigger": trigger, "watch": watch}
    label = f"{clause.said} ({'asked when it happens' if watch else 'fire it by hand'})"
    return [clause.offer_all(({**command, "who": each.id} for each in clause.who), label)]
