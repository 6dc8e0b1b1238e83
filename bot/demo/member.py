"""What a member does on the simulated server. Visitors and robots alike go through here."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from discord import AppCommandOptionType, ComponentType, InteractionType

from bot.demo.model import Answer, Json, Message, Named, Upload
from bot.demo.server import SimulatedServer
from bot.demo.suggestions import Suggestions, suggest
from bot.demo.typed import Command, Given, find_command, flatten, read_value, split_options
from domain.ids import ChannelId, MemberId
from domain.refusal import Refusal

_ONE_VALUE = (ComponentType.text_input, ComponentType.radio_group)


@dataclass(frozen=True)
class Member:
    """A member who is looking at one channel, with Discord set to one language."""

    server: SimulatedServer
    id: MemberId
    channel: ChannelId
    locale: str = "en-US"

    def messages(self) -> list[Message]:
        return self.server.messages(self.id, self.channel)

    async def press(
        self, message: int, custom_id: str, kind: int = ComponentType.button.value, values: Sequence[str] = ()
    ) -> Answer:
        """The bot gets the ID that the member saw, even if the message has changed since."""
        data: Json = {"custom_id": custom_id, "component_type": kind}
        if kind != ComponentType.button.value:
            data |= {"values": list(values), **self._resolved(values)}
        return await self._interact(InteractionType.component, data, message)

    async def submit(
        self, opened_by: int, values: Mapping[str, Sequence[str]], uploads: Mapping[str, Sequence[Upload]] | None = None
    ) -> Answer:
        """Fill in the form that answered the interaction `opened_by`. Both mappings are by the field's ID."""
        form, message = self.server.form(self.id, opened_by)
        files = {field: self.server.attach(self.channel, it) for field, it in (uploads or {}).items()}
        values = {**values, **{field: [file["id"] for file in it] for field, it in files.items()}}
        resolved = self._resolved(list(chain(*values.values())), chain(*files.values()))
        fields = [_filled(part, values) for part in form["components"]]
        data = {"custom_id": form["custom_id"], "components": fields, **resolved}
        return await self._interact(InteractionType.modal_submit, data, message)

    async def run(self, line: str, uploads: Sequence[Upload] = ()) -> Answer:
        """Run a slash command. The uploads go to its file options, in order."""
        command, end = find_command(line, self._commands())
        directory = self._directory()
        for_files = [it["name"] for it in command.options if it["type"] == AppCommandOptionType.attachment.value]
        if len(uploads) > len(for_files):
            raise Refusal("/{command} does not take that file.", command=command.name)
        given = [it for it in split_options(line, end, command, directory) if it.option["name"] not in for_files]
        options = [_option(it, directory) for it in given]
        files = self.server.attach(self.channel, uploads)
        for name, file in zip(for_files, files, strict=False):
            options.append({"name": name, "type": AppCommandOptionType.attachment.value, "value": file["id"]})
        for option in command.options:
            if option.get("required") and all(option["name"] != it["name"] for it in options):
                if option["name"] in for_files:
                    raise Refusal("/{command} needs a file. Attach one with the + button.", command=command.name)
                raise Refusal(
                    "“{option}” is missing. The command is: {usage}", option=option["name"], usage=command.usage
                )
        resolved = self._resolved([str(option["value"]) for option in options], files)
        return await self._interact(InteractionType.application_command, command.data(options) | resolved)

    async def suggest(self, line: str) -> Suggestions:
        return await suggest(line, self._commands(), self._directory(), self.locale, self._autocomplete)

    async def _autocomplete(self, command: Command, others: list[Given], focused: Given) -> list[Json]:
        options = [
            {"name": focused.option["name"], "type": focused.option["type"], "value": focused.text, "focused": True}
        ]
        for given in others:
            with contextlib.suppress(Refusal):  # a mistake is pointed out when the line is sent
                options.append(_option(given, self._directory()))
        return (await self._interact(InteractionType.autocomplete, command.data(options))).choices

    def _commands(self) -> list[Command]:
        return list(flatten(self.server.commands(self.id, self.channel)))

    def _directory(self) -> list[Named]:
        return list(self.server.directory().values())

    def _resolved(self, values: Sequence[str], files: Iterable[Json] = ()) -> Json:
        """The field is left out when it is empty: discord.py takes it to mean that a menu's values are IDs."""
        resolved = self.server.resolve(self.id, (it.id for it in self._directory() if str(it.id) in values))
        for file in files:
            resolved.setdefault("attachments", {})[file["id"]] = file
        return {"resolved": resolved} if resolved else {}

    async def _interact(self, kind: InteractionType, data: Json, message: int | None = None) -> Answer:
        return await self.server.interact(self.id, self.channel, self.locale, kind.value, data, message)


def walk(components: Sequence[Json]) -> Iterator[Json]:
    """Every component, however deep."""
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk([component[key] for key in ("accessory", "component") if key in component])


def _option(given: Given, directory: Sequence[Named]) -> Json:
    value = read_value(given, directory)
    return {
        "name": given.option["name"],
        "type": given.option["type"],
        "value": str(value.id) if isinstance(value, Named) else value,
    }


def _filled(part: Json, values: Mapping[str, Sequence[str]]) -> Json:
    """A part of a form, as Discord reports it on submission."""
    filled: Json = {key: part[key] for key in ("type", "id", "custom_id") if key in part}
    kind, chosen = ComponentType(part["type"]), values.get(part.get("custom_id", ""), ())
    if kind is ComponentType.label:
        filled["component"] = _filled(part["component"], values)
    elif kind is ComponentType.action_row:
        filled["components"] = [_filled(child, values) for child in part["components"]]
    elif kind is ComponentType.checkbox:
        filled["value"] = bool(chosen)
    elif kind in _ONE_VALUE:
        filled["value"] = chosen[0] if chosen else "" if kind is ComponentType.text_input else None
    elif kind is not ComponentType.text_display:
        filled["values"] = list(chosen)
    return filled
