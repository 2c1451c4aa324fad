from urllib.parse import urlsplit

import pytest
from django.contrib.auth import get_user
from django.core import serializers
from django.test import Client
from django.urls import reverse

from accounts.models import GM, ApiToken, Invitation, SignInLink, gm_for_token
from accounts.views.signin import LINK_USED, WRONG_PASSWORDS

OLD, NEW = "owlbear at dusk", "kobolds in the cellar"


def do(client, action, **fields):
    return client.post(reverse("account"), {"do": action, **fields})


def password_is(password):
    return GM.objects.get(username="gm").check_password(password)


@pytest.fixture
def with_password(gm, client):
    gm.set_password(OLD)
    gm.save()
    client.force_login(gm)


def test_the_first_password_needs_no_old_one(gm_client, gm):
    do(gm_client, "password", new_password=NEW)
    assert password_is(NEW)
    assert get_user(gm_client) == gm


def test_a_change_needs_the_old_password_and_shuts_out_other_devices(client, gm, with_password):
    tablet, unused_link = Client(), SignInLink.issue_path(gm)
    tablet.force_login(gm)
    assert "not your current" in do(client, "password", old_password="no", new_password=NEW).text
    assert password_is(OLD)

    do(client, "password", old_password=OLD, new_password=NEW)
    assert password_is(NEW)
    assert get_user(tablet).is_anonymous
    assert tablet.post(unused_link).status_code == 410


def test_guessing_the_old_password_is_throttled(client, with_password):
    for _ in range(WRONG_PASSWORDS.limit):
        do(client, "password", old_password="guess", new_password=NEW)
    assert do(client, "password", old_password=OLD, new_password=NEW).status_code == 429


@pytest.mark.parametrize(("minutes_later", "works"), [(59, True), (61, False)])
def test_a_link_stands_in_for_a_lost_password(client, gm, with_password, minutes_later, works):
    client.post(SignInLink.issue_path(gm))
    session = client.session
    session[LINK_USED] -= minutes_later * 60
    session.save()
    do(client, "password", new_password=NEW)
    assert password_is(NEW) is works


def test_a_token_is_shown_once_and_works_until_revoked(gm_client, gm, django_assert_num_queries):
    page = do(gm_client, "token", name="Stream deck")
    token = page.context["new_token"]
    assert token in page.text
    assert "no-store" in page["Cache-Control"]
    assert token not in gm_client.get(reverse("account")).text
    with django_assert_num_queries(1):
        assert gm_for_token(token) == gm

    gm_client.post(reverse("revoke_token", args=[gm.apitokens.get().pk]))
    assert gm_for_token(token) is None


def test_a_deactivated_gms_secrets_stop_working(gm):
    token, link = ApiToken.issue(gm, name="bot"), SignInLink.issue(gm)
    GM.objects.update(is_active=False)
    assert (gm_for_token(token), SignInLink.find(link)) == (None, None)


@pytest.mark.parametrize("model", [ApiToken, Invitation, SignInLink])
def test_only_a_digest_is_stored(gm, model):
    token = model.issue(gm)
    assert token not in serializers.serialize("json", model.objects.all())


@pytest.mark.parametrize(
    ("model", "url_name"), [(ApiToken, "revoke_token"), (Invitation, "withdraw_invitation")]
)
def test_only_its_owner_revokes_a_secret(client, gm, model, url_name):
    model.issue(gm)
    path = reverse(url_name, args=[model.objects.get().pk])
    client.force_login(GM.objects.create_user("other"))
    assert client.post(path).status_code == 404

    client.force_login(gm)
    client.post(path)
    assert not model.objects.exists()


def test_the_code_for_another_device_signs_it_in(gm_client, gm):
    tablet = Client()
    tablet.post(urlsplit(do(gm_client, "device").context["device_link"]).path)
    assert get_user(tablet) == gm


def test_an_invitation_from_the_page_opens_the_form(gm_client):
    link = do(gm_client, "invite").context["new_invitation"]
    assert "gm has invited you" in Client().get(urlsplit(link).path).text
