"""A site's robots.txt, by RFC 9309. `urllib.robotparser` reads no wildcard and no longest match."""

import re
from fnmatch import fnmatchcase
from typing import NamedTuple
from urllib.parse import unquote


class Robots(NamedTuple):
    """The rules for one agent, each a pattern and whether it allows; and its delay in seconds."""

    rules: tuple[tuple[str, bool], ...] = ()
    delay: float = 0

    def allows(self, path: str) -> bool:
        """Whether a path, with its query, may be asked for.

        The longest rule decides; a tie allows.
        """
        path = unquote(path)
        fitting = ((len(rule), allows) for rule, allows in self.rules if _fits(rule, path))
        return max(fitting, default=(0, True))[1]


def read_robots(text: str, agent: str) -> Robots:
    """The groups that name `agent` or, if there are none, those for every agent."""
    groups: dict[str, list[tuple[str, str]]] = {}
    agents: set[str] = set()
    has_rules = False
    for line in text.splitlines():
        field, _, value = (part.strip() for part in line.partition("#")[0].partition(":"))
        if (field := field.lower()) == "user-agent":
            name = value.partition("/")[0].lower()
            if has_rules:  # A new group starts.
                agents, has_rules = set(), False
            agents.add(name)
            groups.setdefault(name, [])
        elif field in ("allow", "disallow", "crawl-delay"):
            has_rules = True
            for name in agents & {agent.lower(), "*"}:
                groups[name].append((field, value))
    directives = groups.get(agent.lower(), groups.get("*", []))
    rules = (
        (unquote(v), field == "allow") for field, v in directives if v and field != "crawl-delay"
    )
    delays = (
        v for field, v in directives if field == "crawl-delay" and re.fullmatch(r"\d+(\.\d+)?", v)
    )
    return Robots(tuple(rules), max(map(float, delays), default=0))


def _fits(rule: str, path: str) -> bool:
    pattern = re.sub(r"[?\[]", r"[\g<0>]", rule)
    return fnmatchcase(path, pattern[:-1] if rule.endswith("$") else f"{pattern}*")
