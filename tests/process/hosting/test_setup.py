import contextlib
import os
import re
import sys

import pytest

from bot.chat.permissions import INVITE
from bot.settings import load_settings
from tests.process.host import ROOT, TOKEN, until
from tests.rig.application import GUILD_INSTALL, USER_INSTALL, install_link


def install_settings(host):
    return host.rig.rest.application.settings["integration_types_config"][GUILD_INSTALL]


@pytest.mark.slow
async def test_a_newcomer_at_a_terminal_goes_from_nothing_to_a_round_and_a_clean_bill(host, ann, holecard):
    keyboard, terminal = os.openpty()
    os.set_blocking(keyboard, False)
    screen = bytearray()

    def shows(words):
        with contextlib.suppress(BlockingIOError):
            while True:
                screen.extend(os.read(keyboard, 65536))
        return words in screen.decode()

    argv = ["sh", "-c", f'exec "$0" -m bot setup <>{os.ttyname(terminal)} >&0 2>&0', sys.executable]
    host.rig.prepare(argv, {"PYTHONPATH": str(ROOT)}, host.folder).launch()
    for question, answer in ("Paste the token", TOKEN), ("group chats", ""), ("May strangers", "y"), ("Start it", "y"):
        await until(lambda question=question: shows(question))
        os.write(keyboard, f"{answer}\n".encode())
    await until(lambda: shows("Backed up"))

    table = await host.open()
    await table.play(ann, "Same bet")
    await table.play(ann, "Deal")
    for label in "No insurance", "Stand":  # the shoe is a fair one, and may ask for neither
        if f"[{label}]" in table.text:
            await table.play(ann, label)
    await until(lambda: host.sql("SELECT count(*) FROM rounds") == [(1,)])

    assert re.search(rf"client_id={host.rig.gateway.me.id}&scope=bot.*permissions={INVITE.value}\b", screen.decode())
    assert not shows(TOKEN) and not shows("Traceback")
    assert install_settings(host) == install_link("applications.commands", "bot", permissions=INVITE.value)
    doctor = await holecard("doctor")
    assert (doctor.status, doctor.out.splitlines()[-1]) == (0, "No fault was found."), doctor.out
    assert len(host.rig.gateway.identifies) == 1
    os.close(keyboard)
    os.close(terminal)


@pytest.mark.parametrize(
    ("pasted", "name"),
    [
        ("1234567890123456789", "an application ID"),
        ("aB3-" * 8, "a client secret"),
        ("0f" * 32, "an application's public key"),
        ("https://discord.com/oauth2/authorize?client_id=1", "a link"),
        ("\x16", "text with a character"),  # what Ctrl-V types in a console that does not paste
    ],
)
async def test_something_else_pasted_is_named_and_not_sent(host, holecard, pasted, name):
    run = await holecard("setup", typed=[pasted])
    assert (run.status, f"That is {name}" in run.out) == (2, True)
    assert (host.requests("."), list(host.folder.iterdir())) == ([], [])


async def test_a_rejected_token_is_asked_for_again_and_the_answer_no_is_respected(host, holecard):
    (host.folder / ".env").write_text("# mine\nDISCORD_TOKEN=cancelled\nHOLECARD_LOG_LEVEL=DEBUG\n")
    host.rig.inject("GET /users/@me", status=401, times=2)

    run = await holecard("setup", typed=["mistyped", "", f' "Bot {TOKEN}" ', "what?", "n", "n", "n"])

    assert (run.status, run.out.count("was rejected by Discord")) == (0, 2)
    assert (host.folder / ".env").read_text() == f"# mine\nDISCORD_TOKEN={TOKEN}\nHOLECARD_LOG_LEVEL=DEBUG\n"
    assert (install_settings(host), host.file.exists()) == (install_link("applications.commands"), False)
    assert "turn off Public Bot" in run.out


async def test_a_second_setup_keeps_the_token_and_permissions_that_the_host_added(host, holecard):
    (host.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    install_settings(host).update(install_link("bot", permissions=1 << 28))
    host.rig.rest.application.settings["bot_require_code_grant"] = True

    run = await holecard("setup", "--no-start", typed=["", "", "y"])

    assert (run.status, "Paste" in run.out, "Start it now" in run.out) == (0, False, False)
    assert "Turn off Requires OAuth2 Code Grant" in run.out
    assert install_settings(host) == install_link("applications.commands", "bot", permissions=INVITE.value | 1 << 28)


async def test_the_link_is_given_even_if_discord_refuses_the_settings(host, holecard):
    host.rig.inject("PATCH", code=50035)
    run = await holecard("setup", "--no-start", typed=[TOKEN, "", "y"])
    assert (run.status, "Discord refused" in run.out, "oauth2/authorize" in run.out) == (0, True, True)


async def test_with_the_network_down_nothing_is_saved(host, holecard):
    host.rig.inject("GET /users/@me", status=503)
    run = await holecard("setup", typed=[TOKEN])
    assert (run.status, run.err) == (2, "Discord cannot be reached (status 503). Check the network.\n")
    assert list(host.folder.iterdir()) == []


@pytest.mark.parametrize(("answer", "is_on"), [("y", True), ("", False)])
async def test_user_install_is_set_to_match_the_answer_about_group_chats(host, holecard, answer, is_on):
    run = await holecard("setup", "--no-start", typed=[TOKEN, answer, "n"])
    assert (USER_INSTALL in host.rig.rest.application.settings["integration_types_config"]) is is_on
    assert ("integration_type=1" in run.out, load_settings().group_chats) == (is_on, is_on)
    state = "on" if is_on else "off"
    assert f"is {state}, and the application's User Install is {state}" in (await holecard("doctor")).out


async def test_guild_install_is_turned_on_with_no_button_for_strangers(host, holecard):
    host.rig.rest.application.settings["bot_public"] = False
    del host.rig.rest.application.settings["integration_types_config"][GUILD_INSTALL]
    run = await holecard("setup", "--no-start", typed=[TOKEN, ""])
    assert (install_settings(host), "May strangers" in run.out) == ({}, False)
    assert "The bot is private" in (await holecard("doctor")).out


async def test_with_no_terminal_a_good_token_is_kept(host, holecard, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    run = await holecard("setup")
    assert (run.status, "oauth2/authorize" in run.out, host.file.exists()) == (0, True, False)


async def test_a_token_under_another_name_is_pointed_out_in_place_of_the_demo(holecard, monkeypatch):
    monkeypatch.setenv("BOT_TOKEN", TOKEN)
    run = await holecard()
    assert (run.status, run.err) == (
        2,
        "There is a BOT_TOKEN, but Holecard reads its token from DISCORD_TOKEN. Rename it.\n",
    )
