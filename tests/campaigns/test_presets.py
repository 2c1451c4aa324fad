import pytest
from django.urls import reverse

from combat.rules.effects.presets.form import Preset
from combat.rules.effects.workings import BonusField

CHANT = {
    "name": "War chant / II",
    "rounds_per_level": "1",
    "conditions": ["dazzled"],
    "bleed": "1d4",
    "bonus-TOTAL_FORMS": "2",
    "bonus-INITIAL_FORMS": "0",
    "bonus-0-amount": "2",
    "bonus-0-to": "attack",
    "bonus-0-kind": "Morale",
}


@pytest.fixture
def url(campaign):
    return reverse("presets", args=[campaign.id])


def presets(campaign):
    campaign.refresh_from_db()
    return campaign.effect_presets


def test_create_edit_and_delete(gm_client, campaign, url):
    gm_client.post(url, CHANT)
    chant = Preset(
        name="War chant / II",
        rounds_per_level=1,
        conditions=["dazzled"],
        bleed="1d4",
        bonuses=[BonusField(to="attack", amount=2, kind="morale")],
    )
    assert presets(campaign) == (chant,)

    picked = {"name": chant.name}
    assert 'value="morale"' in gm_client.get(url, picked).text
    gm_client.post(url, CHANT | {"name": "Hymn", "bonus-0-amount": "0"}, query_params=picked)
    assert presets(campaign) == (chant.model_copy(update={"name": "Hymn", "bonuses": ()}),)

    gm_client.post(reverse("preset_delete", args=[campaign.id]), {"name": "Hymn"})
    assert presets(campaign) == ()


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"name": "WAR CHANT / II"}, "already have a preset"),
        ({"bonus-0-to": ""}, "Say what it applies to"),
        ({"bonus-0-amount": ""}, "Give an amount"),
        ({"bleed": "lots"}, "Bleed: "),
        ({"bonus-0-kind": "a\x07"}, "control characters"),
    ],
)
def test_a_wrong_preset_says_why(gm_client, campaign, url, wrong, message):
    gm_client.post(url, CHANT)
    assert message in gm_client.post(url, CHANT | {"name": "Hymn"} | wrong).text
    assert len(presets(campaign)) == 1
