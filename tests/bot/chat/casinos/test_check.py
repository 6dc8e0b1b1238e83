"""The parts of /casino check that need roles. The rest are tested under the rig, which has channel permissions."""

import re


async def test_check_follows_the_announcements_and_the_champions_role(server, mod):
    assert re.search(r"⬜ Announcing.*\n.*\n⬜ A role.*\n.*Manage Roles", await server.say(mod, "casino check"))

    news, role = server.guild.create_text_channel("news"), server.guild.create_role("Champion")
    guild = server.bot.get_guild(server.guild.id)
    await guild.get_role(role.id).edit(position=1)
    await server.slash(mod, "casino rewards", announcements=news, champion_role=role)
    assert re.search(r"✅ Announcing.*\n✅ A role", await server.say(mod, "casino check"))

    await guild.get_channel(news.id).delete()
    await guild.get_role(role.id).delete()
    said = await server.say(mod, "casino check")
    assert re.search(r"❌ .*Announcing.*\n.*cannot post.*\n❌ .*A role.*\n.*deleted", said)
