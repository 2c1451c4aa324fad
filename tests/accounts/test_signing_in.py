from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.db.models import F
from django.urls import reverse

from accounts.models import GM, Attempt, Invitation, SignInLink
from accounts.views.signin import SIGN_UPS, WRONG_PASSWORDS

PASSWORD = "owlbear at dusk"
NEWCOMER = {"username": "bo", "password": PASSWORD}


@pytest.fixture
def ana(django_user_model):
    return django_user_model.objects.create_user("ana", password=PASSWORD)


def sign_in(client, name="ana", password=PASSWORD, **extra):
    return client.post(reverse("login"), {"username": name, "password": password}, **extra)


def test_a_name_may_be_typed_in_either_case(client, ana):
    sign_in(client, " Ana ")
    assert get_user(client) == ana


@pytest.mark.parametrize("password", ["", "!", "gm"])
def test_a_gm_without_a_password_cannot_be_signed_in_by_one(client, gm, password):
    sign_in(client, "gm", password)
    assert get_user(client).is_anonymous


def test_coming_from_loopback_earns_no_trust(client, gm):
    response = client.get(reverse("account"), REMOTE_ADDR="127.0.0.1")
    assert response.url.startswith(reverse("login"))


def test_wrong_passwords_shut_out_that_address_for_a_while(client, ana):
    for _ in range(WRONG_PASSWORDS.limit):
        assert "do not match" in sign_in(client, password="guess").text

    refused = sign_in(client)
    assert refused.status_code == 429
    assert "Wait 5 minutes" in refused.text
    assert 'value="ana"' in refused.text
    assert get_user(client).is_anonymous
    assert sign_in(client, REMOTE_ADDR="192.168.1.9").status_code == 302

    Attempt.objects.update(expires=F("expires") - WRONG_PASSWORDS.period)
    assert sign_in(client).status_code == 302


def test_right_passwords_are_not_counted(client, ana):
    for _ in range(WRONG_PASSWORDS.limit + 1):
        assert sign_in(client).status_code == 302


def test_a_link_shows_one_button_and_works_once(client, gm):
    path = SignInLink.issue_path(gm)
    assert client.get(path).text.count("<button") == 1
    assert get_user(client).is_anonymous

    client.post(path)
    assert get_user(client) == gm

    client.logout()
    assert client.post(path).status_code == 410
    assert get_user(client).is_anonymous


def test_a_link_expires(client, gm):
    path = SignInLink.issue_path(gm)
    SignInLink.objects.update(created=F("created") - timedelta(minutes=61))
    assert client.post(path).status_code == 410


def test_of_two_requests_that_found_a_link_one_spends_it(gm):
    token = SignInLink.issue(gm)
    first, second = SignInLink.find(token), SignInLink.find(token)
    assert (first.spend(), second.spend()) == (True, False)


def test_an_invitation_is_not_a_sign_in_link(client, gm):
    assert client.post(reverse("sign_in_link", args=[Invitation.issue(gm)])).status_code == 410


@pytest.mark.parametrize("path", ["/signup/", "/signup/made-up/"])
def test_nobody_makes_themselves_a_gm(client, gm, path):
    assert client.post(path, NEWCOMER).status_code == 403
    assert GM.objects.count() == 1


def test_an_invitation_makes_one_gm(client, gm):
    path = Invitation.issue_path(gm)
    client.post(path, NEWCOMER)
    assert get_user(client).username == "bo"
    assert get_user(client).check_password(PASSWORD)
    assert client.post(path, NEWCOMER | {"username": "cy"}).status_code == 403


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [({"username": "GM"}, "already has that name"), ({"password": "password"}, "too common")],
)
def test_a_mistake_does_not_spend_the_invitation(client, gm, mistake, cause):
    path = Invitation.issue_path(gm)
    assert cause in client.post(path, NEWCOMER | mistake).text
    assert client.post(path, NEWCOMER).status_code == 302


def test_open_sign_up_is_throttled(client, db, settings):
    settings.OPEN_SIGNUP = True
    statuses = [
        client.post(reverse("signup"), NEWCOMER | {"username": f"gm{number}"}).status_code
        for number in range(SIGN_UPS.limit + 1)
    ]
    assert statuses == [302] * SIGN_UPS.limit + [429]
