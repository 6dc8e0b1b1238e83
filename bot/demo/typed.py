"""Reading a slash command that is typed whole: `/give Player 2 500`, or `/give member:Player 2 amount:500`."""

import difflib
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from discord import AppCommandOptionType as Type

from bot.demo.model import Json, Kind, Named
from domain.refusal import Refusal

_NESTED = (Type.subcommand.value, Type.subcommand_group.value)
_KINDS: dict[Type, tuple[Kind, ...]] = {
    Type.user: ("member",),
    Type.role: ("role",),
    Type.channel: ("channel",),
    Type.mentionable: ("member", "role"),
}
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_QUOTED = r"""["“][^"”]*["”]"""
_OPTION_NAME = re.compile(rf"{_QUOTED}|(?<!\S)(?P<name>[a-z_][\w-]*)[:：](?!//)", re.IGNORECASE)
_WORD = re.compile(rf"{_QUOTED}|\S+")
_LARGEST_NUMBER = 2**53 - 1


class Command(NamedTuple):
    path: tuple[Json, ...]
    """The definitions from the top-level command down to the subcommand."""

    @property
    def name(self) -> str:
        return " ".join(level["name"] for level in self.path)

    @property
    def options(self) -> list[Json]:
        return self.path[-1].get("options") or []

    @property
    def usage(self) -> str:
        names = (option["name"] if option.get("required") else f"[{option['name']}]" for option in self.options)
        return " ".join([f"/{self.name}", *names])

    def data(self, options: list[Json]) -> Json:
        """An interaction's data, given the innermost options."""
        top, *inner = self.path
        for level in reversed(inner):
            options = [{"name": level["name"], "type": level["type"], "options": options}]
        return {"id": top["id"], "name": top["name"], "type": top["type"], "options": options}


class Given(NamedTuple):
    """An option's value as it was typed, and where in the line it starts."""

    option: Json
    text: str
    start: int
    by_name: bool


def flatten(definitions: Iterable[Json], above: tuple[Json, ...] = ()) -> Iterator[Command]:
    for definition in definitions:
        if nested := [option for option in definition.get("options") or () if option["type"] in _NESTED]:
            yield from flatten(nested, (*above, definition))
        else:
            yield Command((*above, definition))


def find_command(line: str, commands: Sequence[Command]) -> tuple[Command, int]:
    """The command that the line begins with, and where its name ends."""
    for command in commands:
        if found := re.match(
            r"/\s*" + r"\s+".join(map(re.escape, command.name.split())) + r"(?!\S)", line, re.IGNORECASE
        ):
            return command, found.end()
    words, names = line[1:].lower().split(), [command.name for command in commands]
    near = difflib.get_close_matches(" ".join(words[:2]), names, 1, 0.85) if words[1:] else []
    inside = [name.partition(" ")[2] for name in names if name.split()[:1] == words[:1]]
    if inside and not near:
        raise Refusal("/{command} needs one of these after it: {names}.", command=words[0], names=", ".join(inside))
    last_words = [name for name in names if name.split()[-1:] == words[:1]]
    if near := near or last_words or difflib.get_close_matches("".join(words[:1]), names, 1, 0.7):
        raise Refusal("There is no such command. Did you mean /{command}?", command=near[0])
    raise Refusal("There is no such command for this member. Type / to see the list.")


def split_options(line: str, start: int, command: Command, directory: Sequence[Named]) -> list[Given]:
    """Values by position come first. A value given by name runs to the next name, so it needs no quotes."""
    options = {option["name"]: option for option in command.options}
    names = [found for found in _OPTION_NAME.finditer(line, start) if found["name"]]
    ends = [found.start() for found in names] + [len(line)]
    named: dict[str, Given] = {}
    for found, end in zip(names, ends[1:], strict=True):
        name = found["name"].lower()
        if name not in options:
            raise Refusal("There is no option “{option}”. The command is: {usage}", option=name, usage=command.usage)
        if name in named:
            raise Refusal("“{option}” is given twice.", option=name)
        named[name] = Given(options[name], line[found.end() : end].strip(), found.end(), by_name=True)

    waiting = [it for name, it in options.items() if name not in named and Type(it["type"]) is not Type.attachment]
    placed = []
    while word := _WORD.search(line, start, ends[0]):
        if not waiting:
            raise Refusal("“{text}” is one value too many. The command is: {usage}", text=word[0], usage=command.usage)
        option, rest = waiting.pop(0), line[word.start() : ends[0]].rstrip()
        text = _leading_name(rest, candidates(option, directory)) or (word[0] if waiting else rest)
        placed.append(Given(option, text, word.start(), by_name=False))
        start = word.start() + len(text)
    return [*placed, *named.values()]


def candidates(option: Json, directory: Sequence[Named]) -> list[Named]:
    return [named for named in directory if named.kind in _KINDS.get(Type(option["type"]), ())]


def _leading_name(text: str, directory: Sequence[Named]) -> str | None:
    """A name may hold spaces, so the longest that fits is taken."""
    found = (re.match(rf"[@#]?{re.escape(named.name)}(?!\S)", text, re.IGNORECASE) for named in directory)
    return max((it[0] for it in found if it), key=len, default=None)


def read_value(given: Given, directory: Sequence[Named]) -> str | float | Named:
    option, kind = given.option, Type(given.option["type"])
    text = given.text[1:-1] if re.fullmatch(_QUOTED, given.text) else given.text
    if not text:
        raise Refusal("“{option}” needs a value.", option=option["name"])
    if option.get("choices"):
        return _choice(option, text)
    if kind in _KINDS:
        for named in candidates(option, directory):
            if text.casefold() in (named.name.casefold(), named.label.casefold(), named.mention):
                return named
        raise Refusal("Nobody and nothing here is called “{text}”. Pick from the suggestions.", text=text)
    if kind is Type.boolean:
        if text.lower() not in _BOOLEANS:
            raise Refusal("“{option}” must be one of: {names}.", option=option["name"], names="True, False")
        return _BOOLEANS[text.lower()]
    if kind in (Type.integer, Type.number):
        return _number(option, text)
    if not (low := option.get("min_length", 1)) <= len(text) <= (high := option.get("max_length", 6000)):
        raise Refusal(
            "“{option}” must have from {low} to {high} characters.", option=option["name"], low=low, high=high
        )
    return _with_mentions(text, directory)


def _choice(option: Json, text: str) -> str | float:
    for choice in option["choices"]:
        spellings = str(choice["value"]), choice["name"], *(choice.get("name_localizations") or {}).values()
        if text.casefold() in map(str.casefold, spellings):
            value: str | float = choice["value"]
            return value
    values = ", ".join(str(choice["value"]) for choice in option["choices"])
    raise Refusal("“{option}” must be one of: {names}.", option=option["name"], names=values)


def _number(option: Json, text: str) -> float:
    whole = Type(option["type"]) is Type.integer
    try:
        number = (int if whole else float)(re.sub(r",(?=\d{3}(?!\d))", "", text))
    except ValueError:
        number = math.nan
    low, high = option.get("min_value", -_LARGEST_NUMBER), option.get("max_value", _LARGEST_NUMBER)
    if low <= number <= high:
        return number
    if whole:
        raise Refusal(
            "“{option}” must be a whole number from {low} to {high}.", option=option["name"], low=low, high=high
        )
    raise Refusal("“{option}” must be a number from {low} to {high}.", option=option["name"], low=low, high=high)


def _with_mentions(text: str, directory: Sequence[Named]) -> str:
    """As Discord does when a name is picked from its list."""
    for named in sorted(directory, key=lambda named: -len(named.name)):
        text = re.sub(rf"{re.escape(named.label)}(?!\w)", named.mention, text, flags=re.IGNORECASE)
    return text
