import _thread
import signal
import threading
from contextlib import closing

import pytest

from cyoa_agent.emulator.pyboy import PyBoyEmulator

MBC5_WITH_BATTERY = 0x1B


def blank_rom(ram_size_code):
    rom = bytearray(0x8000)
    rom[0x147], rom[0x149] = MBC5_WITH_BATTERY, ram_size_code
    rom[0x14D] = -sum(byte + 1 for byte in rom[0x134:0x14D]) & 0xFF
    return bytes(rom)


@pytest.mark.parametrize(("code", "kibibytes"), [(0, 0), (2, 8), (3, 32), (4, 128), (5, 64)])
def test_the_battery_holds_all_the_ram_that_the_header_declares(code, kibibytes):
    save = bytes(index // 1024 for index in range(kibibytes * 1024))
    with closing(PyBoyEmulator(blank_rom(code), save)) as emulator:
        assert emulator.battery() == save


def test_pyboys_own_game_wrapper_does_not_scan_the_screen_on_each_tick(red):
    calls = []
    with closing(PyBoyEmulator(red.read_bytes())) as emulator:
        wrapper = emulator._pyboy._plugin_manager.game_wrapper_pokemon_gen1
        assert type(wrapper).__name__ == "Disabled"
        type(wrapper).post_tick = lambda self: calls.append(1)
        emulator.hold(0, 1)
        emulator.hold(0, 1)
    assert calls == [1, 1]  # So PyBoy calls this one, and not the one that it replaces.


VBLANK_HANDLER = 0x40


def test_a_hook_can_end_a_run_but_not_a_hold(red):
    with closing(PyBoyEmulator(red.read_bytes())) as emulator:
        emulator.hold(0, 200)  # Past the boot ROM.
        emulator.hook(VBLANK_HANDLER, lambda _: emulator.end_run(), None)
        assert emulator.run(50) < 5
        before = emulator._pyboy.frame_count
        emulator.hold(0, 50)
        assert emulator._pyboy.frame_count == before + 50


def test_ctrl_c_is_not_lost_in_a_hook(red, request):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    with closing(PyBoyEmulator(red.read_bytes())) as emulator:
        emulator.hold(0, 200)
        emulator.hook(VBLANK_HANDLER, lambda _: None, None)
        threading.Timer(0.05, _thread.interrupt_main).start()
        with pytest.raises(KeyboardInterrupt):
            emulator.hold(0, 1_000_000)
        assert emulator._pyboy.frame_count < 1_000_000
