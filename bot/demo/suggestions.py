"""What to offer while a command is being typed."""

import re
from collections.abc import Awaitable, Callable, Sequence

from discord import AppCommandOptionType as Type
from msgspec import Struct

from bot.demo.model import Json, Named
from bot.demo.typed import Command, Given, candidates, find_command, split_options
from domain.refusal import Refusal

Autocomplete = Callable[[Command, list[Given], Given], Awaitable[list[Json]]]
"""Asks the bot for choices, given the other options and the one being typed."""


class Suggestion(Struct, frozen=True):
    label: str
    detail: str
    line: str
    """The whole line, once this is taken."""


class Suggestions(Struct, frozen=True):
    usage: str = ""
    offers: Sequence[Suggestion] = ()


async def suggest(
    line: str, commands: Sequence[Command], directory: Sequence[Named], locale: str, autocomplete: Autocomplete
) -> Suggestions:
    try:
        command, end = find_command(line, commands)
    except Refusal:
        return Suggestions(offers=_commands(line[1:].lower(), commands, locale))
    try:
        given = split_options(line, end, command, directory)
    except Refusal:
        return Suggestions(command.usage)

    last = given[-1] if given else None
    offers = []
    if last and not (last.text and line[-1].isspace()):
        offers += await _values(line, command, given, directory, locale, autocomplete)
    # A word without a colon may yet become an option's name.
    word = re.split(r"\s", line[end:])[-1]
    head = line.removesuffix(word).rstrip()
    used = [it.option for it in given if it.by_name or it.start < len(head)]
    for option in command.options:
        if option not in used and option["name"].startswith(word.lower()):
            detail = _translated(option, "description", locale)
            offers.append(Suggestion(f"{option['name']}:", detail, f"{head} {option['name']}:"))
    return Suggestions(command.usage, offers)


def _commands(typed: str, commands: Sequence[Command], locale: str) -> list[Suggestion]:
    found = [command for command in commands if " ".join(typed.split()) in command.name]
    found.sort(key=lambda command: (not command.name.startswith(typed), command.name))
    return [Suggestion(f"/{it.name}", _translated(it.path[-1], "description", locale), f"/{it.name} ") for it in found]


async def _values(
    line: str, command: Command, given: list[Given], directory: Sequence[Named], locale: str, autocomplete: Autocomplete
) -> list[Suggestion]:
    *others, last = given
    option, head, typed = last.option, line[: last.start], last.text.casefold()

    def offer(label: str, value: object) -> Suggestion:
        needs_quotes = " " in str(value) and not last.by_name
        return Suggestion(label, "", f'{head}"{value}" ' if needs_quotes else f"{head}{value} ")

    if option.get("autocomplete"):
        return [offer(it["name"], it["value"]) for it in await autocomplete(command, others, last)]
    if option.get("choices"):
        choices = [(_translated(it, "name", locale), it["value"]) for it in option["choices"]]
        return [offer(name, value) for name, value in choices if typed in f"{name} {value}".casefold()]
    if Type(option["type"]) is Type.boolean:
        return [offer(word, word) for word in ("True", "False") if word.lower().startswith(typed)]
    named = candidates(option, directory)
    if not named and (mention := re.search(r"[@#][^@#]*$", last.text)):  # inside free text
        head, typed, named = line[: line.rindex(mention[0])], mention[0].casefold(), list(directory)
    named.sort(key=lambda it: not it.name.casefold().startswith(typed.lstrip("@#")))
    return [Suggestion(it.label, "", f"{head}{it.label} ") for it in named if typed in it.label.casefold()]


def _translated(definition: Json, field: str, locale: str) -> str:
    return str((definition.get(f"{field}_localizations") or {}).get(locale, definition[field]))
