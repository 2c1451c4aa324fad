"""A hub follows the log from messages alone, and shows what reading it again would."""

from combat import broadcast
from combat.encounters import log
from combat.screens.view_models.log import lines


def test_undoing_into_the_last_round_needs_no_reading_and_shows_the_same(fight, monkeypatch):
    heard = []
    monkeypatch.setattr(broadcast, "after_commit", lambda _, message: heard.append(message))
    state = fight.begin()
    followed, read_again = log.recent(state.encounter), []
    for type in ["next"] * 10 + ["undo"] * 7:
        was_round, state = state.encounter.round, fight.send(type)
        followed = log.follow(followed, was_round, state.encounter, heard[-1])
        if followed is None:
            read_again.append(state.encounter.round)
            followed = log.recent(state.encounter)
        for gm in True, False:
            fresh = lines(state.fight, log.recent(state.encounter), gm)
            assert lines(state.fight, followed, gm) == fresh != []
    assert read_again == [4, 2]
