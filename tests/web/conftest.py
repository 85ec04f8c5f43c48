import pytest

from webapp.settings import Settings
from webapp.web import create_app


@pytest.fixture
def client_with(tmp_path):
    apps = []

    def make(**settings):
        settings = {"database_url": f"sqlite:///{tmp_path}/web.db", "warm_up": 0, **settings}
        apps.append(create_app(Settings(**settings)))
        return apps[-1].test_client()

    yield make
    for app in apps:
        app.extensions["maze"].links.store.close()


@pytest.fixture
def client(client_with):
    return client_with()
