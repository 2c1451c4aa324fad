"""The lines of the log that a viewer may read, newest first."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from combat.encounters.log import LoggedCommand
from combat.rules.model.events import Event, Mention, Shown, Withdrawn
from combat.rules.model.fight import Fight

GM_LINES = 150
PLAYER_LINES = 40


class Bypass(NamedTuple):
    who: str
    amount: int
    nonlethal: bool
    # The same until the fight changes, so that two taps on one button deal the damage once.
    key: str


class LogLine(NamedTuple):
    # For players, both count only what they are told, so that no gap tells of a secret.
    id: str
    version: int
    kind: str
    text: str
    secret: bool = False
    bypass: Bypass | None = None
    about: str | None = None  # a combatant's id
    reminder: str = ""  # the end of the GM's text that names what is left to the table
    # For players: its name and that of who did it, and the line's figures.
    name: str = ""
    source: str = ""
    shown: Shown | None = None
    cause: str = ""


class Announcement(NamedTuple):
    version: int
    words: str


def lines(fight: Fight, log: Sequence[LoggedCommand], gm: bool) -> list[LogLine]:
    if gm:
        shown = [logged for logged in log if logged.round >= fight.round - 1]
        return without_repeats(list(islice(for_gm(shown), GM_LINES)))
    return without_repeats(for_players(fight, log))


def without_repeats(told: list[LogLine]) -> list[LogLine]:
    """A reminder is given once a turn for each creature, and a doubled effect's line once."""
    kept: list[LogLine] = []
    reminded: set[tuple[str | None, str]] = set()
    for line in reversed(told):
        if line.kind == "turn":
            reminded.clear()
        if line.reminder:
            if (line.about, line.reminder) in reminded:
                line = line._replace(text=line.text.removesuffix(line.reminder))
            reminded.add((line.about, line.reminder))
        is_again = kept and (kept[-1].version, kept[-1].text) == (line.version, line.text)
        if not (is_again and line.kind == "effect"):
            kept.append(line)
    return kept[::-1]


def for_gm(log: Sequence[LoggedCommand]) -> Iterator[LogLine]:
    # Defences can be bypassed on a target's last damage, until the turn ends.
    this_turn, struck, withdrawn = True, set(), Withdrawn()
    for logged in reversed(log):
        version, number = logged.version, len(logged.events)
        for event in reversed(logged.events):
            number, bypass = number - 1, None
            if withdrawn.holds(event):
                continue
            if this_turn and event.kind == "damage" and event.who and event.who.id not in struck:
                struck.add(event.who.id)
                if event.absorbed:
                    key = f"bypass-{log[-1].version}-{event.who.id}"
                    bypass = Bypass(event.who.id, event.absorbed, event.nonlethal, key)
            this_turn = this_turn and event.kind not in ("turn", "end")
            id = f"l{version}-{number}"
            about = event.who.id if event.who else None
            yield LogLine(
                id, version, event.kind, event.gm, event.secret, bypass, about, event.reminder
            )


def for_players(fight: Fight, log: Sequence[LoggedCommand]) -> list[LogLine]:
    """In the order in which they were told, which a look-ahead can put before the GM's."""
    hidden = {each.id for each in fight.combatants.values() if not each.visible}
    withdrawn = Withdrawn()
    heard = (
        (logged.told_at(event), event)
        for logged in reversed(log)
        for event in reversed(logged.events)
        if not withdrawn.holds(event)
        # Not by the command's round, which tells whether a hidden creature's turn came next.
        if event.public and event.round >= fight.round - 1 and not (hidden and names(event, hidden))
    )
    latest = sorted(islice(heard, PLAYER_LINES), key=itemgetter(0), reverse=True)
    return [
        LogLine(
            f"l{version}-{number}",
            version,
            each.kind,
            each.public or "",
            about=each.who.id if each.who else None,
            name=public_name(each.who),
            source=public_name(each.source),
            shown=each.shown,
            cause=each.cause,
        )
        for version, together in groupby(latest, itemgetter(0))
        for number, (_, each) in enumerate(together)
    ]


def public_name(who: Mention | None) -> str:
    return who.public_name if who and not who.hidden else ""


def names(event: Event, hidden: set[str]) -> bool:
    """Whether it names someone who was in plain sight then, and has been hidden since."""
    mentioned = (event.who, event.source)
    return any(each.id in hidden and not each.hidden for each in mentioned if each)


def announcement(told: Sequence[LogLine], kinds: Collection[str]) -> Announcement | None:
    """What the latest command with any line of these kinds had to say."""
    notable = [line for line in told if line.kind in kinds]
    if not notable:
        return None
    together = [
        line.text.removesuffix(".")
        for line in reversed(notable)
        if line.version == notable[0].version
    ]
    return Announcement(notable[0].version, " · ".join(dict.fromkeys(together)))
