import pytest


@pytest.fixture(autouse=True)
def _at_home(home):
    pass
