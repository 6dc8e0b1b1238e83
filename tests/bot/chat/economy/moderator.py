"""A moderator setting balances."""


async def set_chips(server, mod, member, chips):
    await server.slash(mod, "casino chips", action="set", member=member, amount=str(chips), reason="test")


async def import_balances(server, mod, balances):
    rows = "".join(f"{member.id},{chips}\n" for member, chips in balances.items())
    await server.confirm(mod, "casino import", file=("old.csv", f"user_id,balance\n{rows}".encode()))
