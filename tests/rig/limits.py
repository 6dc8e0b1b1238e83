"""Discord's size and shape limits. Each check raises the error that Discord would answer."""

from .model import V2, ApiError, Json, attachments_named, embed_texts, walk

SELECTS = {3, 5, 6, 7, 8}
LENGTHS = {"custom_id": 100, "label": 80, "placeholder": 150, "url": 512, "content": 4000}
CHILDREN = {1: 5, 9: 3, 17: 40}  # action row, section, container
UPLOAD_BYTES = 10 << 20


def need(ok: object, what: str) -> None:
    if not ok:
        raise ApiError(400, 50035, f"Invalid Form Body: {what}")


def check_components(top: list[Json]) -> list[Json]:
    every = walk(top)
    ids = [c["custom_id"] for c in every if "custom_id" in c]
    need(all(ids) and len(ids) == len(set(ids)), "empty or duplicate custom_id")
    for c in every:
        kind, children = c["type"], c.get("components", [])
        for key in c.keys() & LENGTHS.keys():
            need(len(c[key] or "") <= LENGTHS[key], f"component {key} over {LENGTHS[key]}")
        if kind in CHILDREN:
            need(1 <= len(children) <= CHILDREN[kind], f"component type {kind} has {len(children)} children")
            need(len(children) == 1 or not any(k["type"] in SELECTS for k in children), "a select shares its row")
        elif kind == 2:
            need(c.get("label") or c.get("emoji") or c.get("sku_id"), "button without label or emoji")
        elif kind == 3:
            options = c.get("options", [])
            need(1 <= len(options) <= 25, "a select needs 1 to 25 options")
            need(len({o["value"] for o in options}) == len(options), "duplicate option value")
            need(
                all(len(o.get(k) or "") <= 100 for o in options for k in ("label", "value", "description")),
                "option text over 100",
            )
        elif kind == 10:
            need(c.get("content"), "empty text display")
        elif kind == 12:
            need(1 <= len(c["items"]) <= 10, "a gallery needs 1 to 10 items")
    return every


def check_message(body: Json) -> None:
    embeds, top = body["embeds"], body["components"]
    if not (body["content"].strip() or embeds or top or body["attachments"]):
        raise ApiError(400, 50006, "Cannot send an empty message")
    need(len(body["content"]) <= 2000, "content over 2000")
    need(len(embeds) <= 10 and len(body["attachments"]) <= 10, "over 10 embeds or attachments")
    need(all(len(e.get("fields") or ()) <= 25 for e in embeds), "over 25 fields")
    sizes = [(len(text.strip()), most) for e in embeds for text, most in embed_texts(e)]
    for size, most in sizes:
        need(size <= most, f"embed text of {size}, over {most}")
    need(sum(size for size, _ in sizes) <= 6000, "embeds over 6000 in all")
    every = check_components(top)
    missing = set(attachments_named(body)) - {a["filename"] for a in body["attachments"]}
    need(not missing, f"the referenced attachments {sorted(missing)} were not found")
    if body["flags"] & V2:
        need(not body["content"] and not embeds, "content or embeds with Components V2")
        need(len(every) <= 40, "over 40 components")
        need(sum(len(c.get("content", "")) for c in every) <= 4000, "text displays over 4000 in all")
    else:
        need(len(top) <= 5 and all(c["type"] == 1 for c in top), "legacy components must be at most 5 rows")


def check_mentions(allowed: Json | None) -> None:
    users = (allowed or {}).get("users") or ()
    need(len(users) <= 100, "over 100 users in allowed_mentions")
    need(not (users and "users" in allowed.get("parse", ())), "allowed_mentions both parses and lists users")


def check_modal(body: Json) -> None:
    need(1 <= len(body["title"]) <= 45 and 1 <= len(body["custom_id"]) <= 100, "modal title or custom_id length")
    need(1 <= len(body["components"]) <= 5, "a modal needs 1 to 5 components")
    need(all(len(c.get("label") or "") <= 45 for c in check_components(body["components"])), "label over 45")


def check_commands(commands: list[Json], most: int = 110) -> None:
    need(len(commands) <= most, f"over {most} commands or options")
    for c in commands:
        need(all(1 <= len(n) <= 32 for n in (c["name"], *(c.get("name_localizations") or {}).values())), "name length")
        texts = (c.get("description") or "", *(c.get("description_localizations") or {}).values())
        need(all(len(t) <= 100 for t in texts) and len(c.get("choices") or ()) <= 25, "description or choices size")
        check_commands(c.get("options") or [], 25)
