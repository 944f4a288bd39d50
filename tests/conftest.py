import pytest

from cyoa_agent.cartridge import load_cartridge
from tests.cartridges import find_rom


@pytest.fixture(scope="session")
def practice():
    return load_cartridge("practice").path


@pytest.fixture(scope="session")
def red():
    return find_rom("red")


@pytest.fixture(scope="session")
def blue():
    return find_rom("blue")
