"""What must hold when the channel layer is slow, or loses a message."""

import asyncio
from types import SimpleNamespace
from uuid import UUID, uuid4

import pytest

from combat import broadcast


def test_a_player_whose_removal_was_never_announced_cannot_act(game):
    phone = game.join("Cy")
    game.send("initiative", who="Cy", total=30)
    game.begin()
    with game.phone_socket(phone) as cy:
        seat = f"campaign_id = '{UUID(game.campaign['id']).hex}'"
        game.server.query(f"UPDATE combat_character SET player_id = NULL WHERE {seat} RETURNING 1")
        assert "error" in cy.send("next", who="Cy")
        game.server.query(f"DELETE FROM combat_player WHERE {seat} RETURNING 1")
        assert "no longer have a seat" in cy.send("heal", who="Ana", amount=1)["error"]
    assert game.read()["current"] == game.who("Cy")["id"]


@pytest.mark.parametrize(("redis_url", "blamed"), [("", False), ("redis://127.0.0.1", True)])
def test_a_slow_broadcast_is_blamed_on_redis_only_if_there_is_one(
    settings, caplog, monkeypatch, redis_url, blamed
):
    slow_layer = SimpleNamespace(group_send=lambda *_: asyncio.sleep(0.6))
    monkeypatch.setattr(broadcast, "layer", lambda: slow_layer)
    settings.REDIS_URL = redis_url
    asyncio.run(broadcast.publish(uuid4(), {"type": "reload"}))
    assert ("Redis does not answer" in caplog.text) == blamed
