"""Row ids and players in plain words, for people who do not know the harness."""

from collections.abc import Iterable

from cyoa_agent.support.names import spaced

_WITH_TARGET = {
    "buy": "Buy {}",
    "choose": "Choose {}",
    "copy": "Mimic {}",
    "fight": "Use {}",
    "fish": "Fish with the {}",
    "forget": "Forget {}",
    "go": "Go to {}",
    "lead": "Put {} in the lead",
    "name": "Choose the name {}",
    "play": "Play the {}",
    "push": "Push the {}",
    "search": "Search the {}",
    "shop": "Shop",
    "starter": "Choose {} as the starter",
    "switch": "Send out {}",
    "take": "Pick up the {}",
    "talk": "Talk to {}",
    "throw": "Throw a {}",
}
_WITH_VALUE = {
    "box": "Change to box {}",
    "hunt": "Look for a wild {}",
    "name": "Choose the name {}",
    "travel": "Travel to {}",
    "walk": "Walk to {}",
}
_ALONE = {
    "bag": "Open the bag",
    "bait": "Throw bait",
    "checkpoint": "Note the progress",
    "heal": "Heal the party",
    "hunt": "Look for a new Pokémon",
    "keep": "Keep the name",
    "label": "Label the map",
    "mend": "Heal with items from the bag",
    "no": "Say no",
    "onward": "Press onward",
    "order": "Reorder the party",
    "party": "Open the party",
    "pc": "Use the PC",
    "rate": "Have the Pokédex rated",
    "read": "Read the signs",
    "rock": "Throw a rock",
    "run": "Run away",
    "search": "Search for hidden items",
    "skip": "Skip the new move",
    "stay": "Stay in",
    "take": "Pick up the items",
    "yes": "Say yes",
}


def plain_choice(action: str, value: str | None = None) -> str:
    """`go:MtMoonB1F.2` as `Go to Mt Moon B1F`. A verb that is not listed above is spelled out as it is."""
    verb, _, target = action.partition(":")
    target = spaced(target.partition(".")[0])
    if value and verb != "name":
        value = spaced(value.replace(":", " "))
    if value and not target and verb in _WITH_VALUE:
        return _WITH_VALUE[verb].format(value)
    spelled = verb.replace("_", " ").capitalize()
    words = _WITH_TARGET.get(verb, "").format(target) if target else _ALONE.get(verb)
    words = words or f"{spelled} {target}".strip()
    return f"{words}: {value}" if value else words


def plain_queued(row: str) -> str:
    """A row of a queue, which is an id and then its value."""
    action, _, value = row.strip().partition(" ")
    return plain_choice(action, value.strip())


def short_name(player: str) -> str:
    """`openrouter:anthropic/claude-sonnet-5.5` without its service and maker."""
    return player.split(":", 1)[-1].rpartition("/")[2]


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
