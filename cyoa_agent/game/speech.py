"""Who said what."""

from cyoa_agent.cartridge.maps import Thing
from cyoa_agent.console.dialogue import Message
from cyoa_agent.decision import Speech
from cyoa_agent.menus.driver import Driver


def _speaker(driver: Driver, message: Message) -> Thing | None:
    things = driver.cartridge.map(message.map).things if message.speaker else ()
    return next((thing for thing in things if thing.slot == message.speaker), None)


def note_speakers(driver: Driver) -> None:
    """Whoever has spoken up unasked, as a trainer does, counts as spoken to."""
    for message in driver.console.dialogue.peek():
        if (speaker := _speaker(driver, message)) and speaker.trainer:
            driver.atlas.note_tried(driver.cartridge.map(message.map), speaker.name)


def speech_of(driver: Driver, message: Message) -> Speech:
    speaker = _speaker(driver, message)
    is_person = speaker and speaker.look not in driver.facts.get("verbs", ())
    return Speech(speaker.name if speaker and is_person else "", message.text, message.in_battle)
