"""What a Discord client would send for a user's action. What a client would not allow raises ValueError."""

from typing import Any, NamedTuple

from .model import MEMBER, Channel, GroupChat, Json, Message, Modal, Role, User, label_of, walk


class Upload(NamedTuple):
    name: str
    content: bytes
    id: int = 0
    url: str = ""


OPTION_TYPES: dict[int, type | tuple[type, ...]] = {
    3: str,
    4: int,
    5: bool,
    6: User,
    7: Channel,
    8: Role,
    10: (int, float),
    11: Upload,
}


def allow(ok: object, why: str) -> None:
    if not ok:
        raise ValueError(why)


def named(name: str, among: list[Json]) -> Json:
    found = [c for c in among if c["name"] == name]
    allow(found, f"no {name!r} among {[c['name'] for c in among]}")
    return found[0]


def command(registered: list[Json], user: User, channel: Channel, line: str, values: Json) -> Json:
    first, *rest = line.split()
    spec = named(first, registered)
    needed = spec.get("default_member_permissions")
    allow(user.admin or needed is None or (int(needed) and not int(needed) & ~MEMBER), f"/{first} is for admins")
    if isinstance(channel, GroupChat):
        is_offered = 2 in (spec.get("contexts") or ()) and 1 in (spec.get("integration_types") or ())
        allow(is_offered and user in channel.installers, f"{user.name} has no /{first} in this chat")
    resolved: Json = {"users": {}, "members": {}, "channels": {}, "roles": {}, "attachments": {}}
    options: list[Json] = []
    data = {"id": spec["id"], "name": first, "type": 1, "options": options, "resolved": resolved}
    data |= {"guild_id": str(spec["guild_id"])} if spec["guild_id"] else {}
    for word in rest:
        spec = named(word, spec.get("options", []))
        options.append({"name": word, "type": spec["type"], "options": []})
        options = options[0]["options"]
    missing = [
        o["name"] for o in spec.get("options", []) if o["type"] <= 2 or (o.get("required") and o["name"] not in values)
    ]
    allow(not missing, f"/{line} needs {missing}")
    for name, value in values.items():
        option = named(name, spec.get("options", []))
        if choices := option.get("choices"):
            value = next((c["value"] for c in choices if value in (c["name"], c["value"])), None)
        allow(isinstance(value, OPTION_TYPES[option["type"]]), f"bad value for {name}")
        if isinstance(value, User):
            resolved["users"][str(value.id)] = value.wire()
            if not isinstance(channel, GroupChat):
                resolved["members"][str(value.id)] = value.member(channel.guild)
        elif isinstance(value, Upload):
            file = {"id": str(value.id), "filename": value.name, "size": len(value.content), "url": value.url}
            resolved["attachments"][str(value.id)] = file | {"proxy_url": value.url}
        elif isinstance(value, Role):
            resolved["roles"][str(value.id)] = value.wire()
        elif isinstance(value, Channel):
            resolved["channels"][str(value.id)] = value.wire() | {"permissions": str(MEMBER)}
        else:
            within(option, value)
        options.append(
            {"name": name, "type": option["type"], "value": str(value.id) if hasattr(value, "id") else value}
        )
    return data


def within(spec: Json, value: Any) -> None:
    size, kind = (len(value), "length") if isinstance(value, str) else (value, "value")
    low, high = spec.get(f"min_{kind}"), spec.get(f"max_{kind}")
    allow((low is None or size >= low) and (high is None or size <= high), f"{value!r}: {kind} outside {low}..{high}")


def see(user: User, message: Message) -> None:
    allow(message.only_for in (None, user), f"{user.name} cannot see that ephemeral message")


def controls(user: User, message: Message, kind: int) -> list[Json]:
    see(user, message)
    return [
        c for c in walk(message.body["components"]) if c["type"] == kind and "custom_id" in c and not c.get("disabled")
    ]


def button(user: User, message: Message, label: str) -> Json:
    every = controls(user, message, 2)
    found = [c for c in every if label_of(c) == label] or [c for c in every if label.lower() in label_of(c).lower()]
    allow(len(found) == 1, f"{len(found)} enabled buttons match {label!r} among {[label_of(c) for c in every]}")
    return button_id(user, message, found[0]["custom_id"])


def button_id(user: User, message: Message, custom_id: str) -> Json:
    see(user, message)
    return {"component_type": 2, "custom_id": custom_id}


def chosen(menu: Json, labels: list[str]) -> list[str]:
    values = [o["value"] for o in menu["options"] if o["label"] in labels]
    allow(len(values) == len(labels), f"no {labels} among {[o['label'] for o in menu['options']]}")
    allow(menu.get("min_values", 1) <= len(values) <= menu.get("max_values", 1), "wrong number of choices")
    return values


def menu(user: User, message: Message, labels: list[str]) -> Json:
    found = [c for c in controls(user, message, 3) if set(labels) <= {o["label"] for o in c["options"]}]
    allow(len(found) == 1, f"{len(found)} enabled menus offer {labels}")
    return {"component_type": 3, "custom_id": found[0]["custom_id"], "values": chosen(found[0], labels)}


def form(modal: Modal, values: Json) -> Json:
    left, rows = dict(values), list[Json]()
    for row in (r for r in modal.body["components"] if r["type"] in (1, 18)):
        box = row.get("component") or row["components"][0]
        label = row.get("label") or box["label"]
        given = left.pop(label, box.get("value") or "")
        allow(given or not box.get("required", True), f"{label!r} is required")
        item = {"type": box["type"], "custom_id": box["custom_id"], "value": given}
        if box["type"] == 3:
            item["values"] = chosen(box, [given] if isinstance(given, str) else given) if item.pop("value") else []
        elif given:
            within(box, given)
        rows.append({"type": 18, "component": item} if row["type"] == 18 else {"type": 1, "components": [item]})
    allow(not left, f"the modal has no field {list(left)}")
    return {"custom_id": modal.body["custom_id"], "components": rows}
