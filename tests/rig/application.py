"""The application as the Developer Portal shows it, and what else Discord tells a host about it."""

import time
from email.utils import formatdate

from . import limits
from .gateway import Gateway
from .model import Json

GUILD_INSTALL, USER_INSTALL = "0", "1"


def install_link(*scopes: str, permissions: int = 0) -> Json:
    return {"oauth2_install_params": {"scopes": list(scopes), "permissions": str(permissions)}}


class Application:
    def __init__(self, gateway: Gateway) -> None:
        self.gateway = gateway
        # Those of a new application, whose install link adds commands and no bot.
        self.settings: Json = {
            "bot_public": True,
            "bot_require_code_grant": False,
            "interactions_endpoint_url": None,
            "integration_types_config": {
                kind: install_link("applications.commands") for kind in (GUILD_INSTALL, USER_INSTALL)
            },
        }
        self.identifies_left, self.identifies_reset_ms = 999, 0
        self.clock_ahead_s = 0.0

    def wire(self) -> Json:
        me, owner = self.gateway.me, self.gateway.owner
        fixed = {"id": str(me.id), "name": me.name, "description": "", "icon": None, "verify_key": ""}
        return {**fixed, "owner": owner.wire(), **self.settings}

    def edit(self, data: Json) -> Json:
        limits.need(data.keys() <= {"integration_types_config"}, "a field that the rig cannot edit")
        for kind, config in data["integration_types_config"].items():
            limits.need(kind in (GUILD_INSTALL, USER_INSTALL), "integration type")
            if link := config.get("oauth2_install_params"):
                limits.need(set(link["scopes"]) <= {"applications.commands", "bot"}, "scopes of an install link")
                link["permissions"] = str(link["permissions"])
        self.settings |= data
        return self.wire()

    def guilds(self) -> list[Json]:
        return [{"id": str(guild.id), "name": "guild", "features": []} for guild in self.gateway.guilds]

    def session_start_limit(self) -> Json:
        left, reset = self.identifies_left, self.identifies_reset_ms
        return {"total": 1000, "remaining": left, "reset_after": reset, "max_concurrency": 1}

    def date(self) -> str:
        return formatdate(time.time() + self.clock_ahead_s, usegmt=True)
