import pytest


@pytest.fixture
def gm(django_user_model):
    return django_user_model.objects.create_user("gm")


@pytest.fixture
def gm_client(client, gm):
    client.force_login(gm)
    return client
