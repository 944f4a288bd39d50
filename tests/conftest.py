import pytest

from tests.cartridges import find_rom


@pytest.fixture(scope="session")
def red():
    return find_rom("red")


@pytest.fixture(scope="session")
def blue():
    return find_rom("blue")
