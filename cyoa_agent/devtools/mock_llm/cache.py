"""Prompt caching by the services' documented rules: exact prefixes, written only at breakpoints."""

from cyoa_agent.devtools.mock_llm.exchange import Bill, Block, ParsedRequest

HOUR = 3600


class Cache:
    def __init__(self) -> None:
        self._entries: dict[str, tuple[float, float]] = {}
        """By prefix: when it was last used, and its lifetime."""

    def use(self, request: ParsedRequest, now: float) -> Bill:
        self._entries = {key: entry for key, entry in self._entries.items() if sum(entry) > now}
        breakpoints = [
            block for block in request.blocks if block.lifetime and block.tokens >= request.min_cached_tokens
        ]
        found = [block for block in request.blocks if self._is_found(block, breakpoints, request.look_back)]
        read = found[-1].tokens if found else 0
        if found:
            self._entries[found[-1].digest] = (now, self._entries[found[-1].digest][1])
        for point in breakpoints:
            self._entries[point.digest] = (now, point.lifetime or 0)
        if not request.paid_writes:
            return Bill(request.tokens, read)
        cached = max((point.tokens for point in breakpoints), default=0)
        for_an_hour = max((point.tokens for point in breakpoints if point.lifetime == HOUR), default=0)
        return Bill(request.tokens, read, cached - read, max(0, for_an_hour - read))

    def _is_found(self, block: Block, breakpoints: list[Block], look_back: int | None) -> bool:
        return block.digest in self._entries and any(
            block.tokens <= point.tokens
            and (look_back is None or point.position - block.position < look_back)
            for point in breakpoints
        )
