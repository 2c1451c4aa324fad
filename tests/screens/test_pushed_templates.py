"""What is pushed to a screen is rendered from view models, never from rows or the fight itself."""

from dataclasses import fields, is_dataclass

from django.db.models import Model
from django.template import Template

from combat import access
from combat.campaigns import demo
from combat.rules.model.combatant import Combatant
from combat.rules.model.fight import Fight
from combat.rules.model.stats import Stats
from combat.screens import dialogs
from combat.screens.campaign_screens import CampaignScreens, Screen
from combat.screens.frames import Frame, push
from tests.support.encounters import Driver


def everything_in(value):
    yield value
    if is_dataclass(value):
        value = [getattr(value, each.name) for each in fields(value)]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple | frozenset):
        for item in value:
            yield from everything_in(item)


def test_no_template_gets_a_row_a_fight_or_stats(gm, monkeypatch):
    encounter = demo.start(gm.pk)
    campaign, given, render = encounter.campaign, {}, Template.render
    Driver(encounter).send("board")

    def watched(template, context):
        given.setdefault(template.name, []).extend(everything_in(context.flatten()))
        return render(template, context)

    monkeypatch.setattr(Template, "render", watched)
    mine = frozenset(str(each.id) for each in campaign.party.all())
    dashboard = Screen("dashboard", access.gm_viewer(campaign), encounter.id)
    phone = Screen("phone", access.Viewer("player", campaign.id, "player", characters=mine))
    table = Screen("table", access.Viewer("table", campaign.id, "table"))
    screens = CampaignScreens.load(campaign.id, [dashboard])
    for screen in dashboard, phone, table:
        push(Frame(), screens.draw(screen))
    frames = screens.frames(dashboard)
    for name in "edit", "fight", "card":
        dialogs.dialog(frames, dashboard, name, frames.fight.current.id)

    assert {"dashboard/head.html", "phone/card.html", "dialogs/gm/edit.html"} <= given.keys()
    raw = Model | Fight | Combatant | Stats
    assert [name for name, values in given.items() if any(isinstance(v, raw) for v in values)] == []
