"""Long files come in pages, and can be searched: `PATH?page=2`, `PATH?find=word`."""

from dataclasses import dataclass
from urllib.parse import parse_qs

from cyoa_agent.store.vfs.paths import FileError

PAGE_CHARACTERS = 6_000


@dataclass(frozen=True, slots=True)
class Query:
    path: str
    page: int = 1
    find: str = ""

    @classmethod
    def parse(cls, address: str) -> "Query":
        path, _, rest = address.partition("?")
        options = {key: values[-1] for key, values in parse_qs(rest).items()}
        page = options.pop("page", "1")
        find = options.pop("find", "")
        if options or not (page.isascii() and page.isdigit() and len(page) < 7):
            raise FileError("after `?` give page=NUMBER or find=WORD, with & between them")
        return cls(path, int(page), find)

    def show(self, text: str) -> str:
        """The part of `text` that was asked for, and how to get the next part."""
        if self.find:
            lines = [line for line in text.splitlines() if self.find.casefold() in line.casefold()]
            text = "\n".join(lines) or f"No line holds {self.find!r}."
        pages = _split(text)
        if not 1 <= self.page <= len(pages):
            raise FileError(f"there is no page {self.page}; the last is {len(pages)}")
        if len(pages) == 1:
            return text
        find = f"find={self.find}&" if self.find else ""
        more = f"; next: {self.path}?{find}page={self.page + 1}" if self.page < len(pages) else ""
        return f"{pages[self.page - 1].rstrip()}\n[page {self.page} of {len(pages)}{more}]"


def _split(text: str) -> list[str]:
    pages = []
    start = 0
    while len(text) - start > PAGE_CHARACTERS:
        limit = start + PAGE_CHARACTERS
        end = text.rfind("\n", start + PAGE_CHARACTERS // 2, limit) + 1 or limit
        pages.append(text[start:end])
        start = end
    return [*pages, text[start:]]
