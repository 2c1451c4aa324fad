import re
from concurrent.futures import ThreadPoolExecutor

from tests.support.game import ok


def loaded_form(server, path, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', server.gm.get(path).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def post_twice(server, path, data, **more):
    """At the same moment. Both must lead to the same page."""
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: server.gm.post(path, data=data, **more), range(2))
    assert (first.status_code, second.status_code) == (302, 302)
    assert first.headers["Location"] == second.headers["Location"]


def count(server, path="/api/campaigns"):
    return len(ok(server.api.get(path)))


def test_a_form_sent_twice_makes_one_campaign_copy_demo_or_restore(server, game):
    export = server.gm.get(f"{game.lobby_path}export/").content
    forms = {
        "/campaigns/new/": {},
        f"{game.lobby_path}duplicate/": {},
        "/demo/": {},
        "/data/": {"files": {"file": ("export.json", export)}},
    }
    for path, more in forms.items():
        before = count(server)
        fields = {"name": "Twice", "preset": "pathfinder", "health_shown": "word"}
        post_twice(server, path, loaded_form(server, game.lobby_path, **fields), **more)
        assert count(server) == before + 1, path


def test_an_encounter_is_made_once_for_each_time_that_its_form_is_loaded(server, game):
    listing = f"/api/campaigns/{game.campaign['id']}/encounters"
    forms = [loaded_form(server, game.lobby_path, name="Again") for _ in range(2)]
    before = count(server, listing)
    for form in forms:
        post_twice(server, f"{game.lobby_path}encounters/new/", form)
    assert count(server, listing) == before + 2


def test_deleting_twice_does_not_end_on_an_error_page(server, game):
    post_twice(server, f"{game.lobby_path}delete/", loaded_form(server, game.lobby_path))
    assert server.gm.get(game.lobby_path).status_code == 404
