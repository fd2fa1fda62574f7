"""What the MCP server's tools do, with one `Checker` for as long as the index stays the same."""

import json
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from lastro._api import Checker, Context
from lastro._errors import InputError
from lastro._home import chosen_judge, library_path
from lastro.corpus.index import Index
from lastro.files.folder import SourceFolder
from lastro.languages import message
from lastro.service.look_up import Found, LookUp
from lastro.service.look_up_subjects import Kind
from lastro.service.mcp_results import Checked, as_many_as_fit, checked

# In characters, for each argument.
LIMITS = {
    "answer": 100_000,
    "text": 100_000,
    "context": 1_000_000,
    "question": 10_000,
    "source": 10_000,
    "query": 1000,
    "within": 200,
}


class Tools:
    """The MCP tools.

    Each tool raises InputError on what it cannot use. Threads may share one.

    With no `index`, it is the library in Lastro's home, from whenever that is fetched.
    """

    def __init__(
        self,
        *,
        index: Path | None = None,
        sources: Path | None = None,
        judge: str | None = None,
        base_url: str | None = None,
        lang: str = "en",
    ) -> None:
        self.lang = lang
        self._named_index, self._sources = index, sources
        self._judge, self._base_url = judge, base_url
        self._index = index or library_path()
        # Two locks, so that a look-up does not wait for a judge to load.
        self._index_lock, self._checker_lock = threading.Lock(), threading.Lock()
        self._opened: tuple[tuple[int, ...], LookUp] | None = None
        self._checking: tuple[tuple[LookUp | None, str | None], Checker] | None = None
        # What was named is refused now if it is wrong. The default judge waits for the first
        # check, since a client gives a server only seconds to start.
        self._files = list(SourceFolder(sources)) if sources else []
        if sources and not self._files:
            raise InputError("output.no_sources").at(str(sources))
        if index:
            self._library()
        if judge or base_url:
            self._checker()

    def check_answer(
        self,
        answer: str,
        context: Context | None = None,
        question: str | None = None,
        source: Sequence[str] | None = None,
    ) -> Checked:
        """The answer checked against `context`, or else `source`, all the sources, or the index."""
        _refuse_if_too_long(answer=answer, context=context, question=question, source=source)
        if context and (not isinstance(context, str) or context.strip()):
            if source:
                raise InputError("mcp.context_or_source")
            return checked(self._checker().check_answer(answer, context, question), self.lang)
        if names := source or self._files:
            result = self._checker().check_answer(answer, None, question, source=names)
            return checked(result, self.lang)
        if not (self._named_index or self._index.is_file()):
            raise InputError("mcp.no_context")
        return self._check_citations(answer, question)

    def check_legal_citations(self, text: str) -> Checked:
        """The result for each case, súmula, tema and article that a text cites."""
        _refuse_if_too_long(text=text)
        return self._check_citations(text, None)

    def look_up(self, query: str, within: str | None, kind: Kind | None, limit: int) -> Found:
        """As `LookUp.find`, cut to size and with the age of the index."""
        _refuse_if_too_long(query=query, within=within)
        library = self._library()
        found = library.find(query, within, kind, limit)
        entries, notes = as_many_as_fit(found["entries"]), as_many_as_fit(found["notes"])
        if left_out := len(found["entries"]) - len(entries):
            notes.append(message(self.lang, "mcp.more", count=left_out))
        return Found(entries=entries, notes=notes + library.age())

    def _check_citations(self, text: str, question: str | None) -> Checked:
        notes = [message(self.lang, "mcp.only_citations"), *self._library().age()]
        return checked(self._checker().check_answer(text, None, question), self.lang, notes)

    def _library(self) -> LookUp:
        """The index as it is now. It keeps what it has read, so a changed file is opened anew."""
        try:
            status = self._index.stat()
        except OSError:
            if self._named_index:
                raise InputError("errors.no_such_file").at(str(self._index)) from None
            raise InputError("mcp.no_library") from None
        version = (status.st_ino, status.st_mtime_ns, status.st_size)
        with self._index_lock:
            if not self._opened or self._opened[0] != version:
                self._opened = version, LookUp(Index(self._index), self.lang)
            return self._opened[1]

    def _checker(self) -> Checker:
        with self._checker_lock:
            library = None
            with suppress(InputError):  # An answer that comes with its context needs no index.
                library = self._library()
            state = (library, chosen_judge(self._judge, self._base_url))
            if not self._checking or self._checking[0] != state:
                checker = Checker(
                    sources=self._sources,
                    index=self._index if library else None,
                    judge=self._judge,
                    base_url=self._base_url,
                    lang=self.lang,
                )
                self._checking = state, checker
            return self._checking[1]


def _refuse_if_too_long(**arguments: str | Sequence[object] | Mapping[str, object] | None) -> None:
    for name, value in arguments.items():
        length = len(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
        if length > LIMITS[name]:
            raise InputError("errors.too_long", field=name, length=length, limit=LIMITS[name])
