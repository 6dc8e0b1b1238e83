"""English, Korean and Simplified Chinese."""

import ast
import re
from string import Formatter

import pytest
from babel.messages.pofile import write_po

from bot import locales
from domain.refusal import Refusal
from tests import catalogues
from tests.bot.chat.server import refusal, text_of
from tests.rig import limits

FILES = sorted(catalogues.FOLDER.glob("*.po"))
each_catalogue = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


def test_the_promised_languages_are_there():
    assert {"en", "ko", "zh-CN"} <= set(locales.CODES)


def test_every_kind_of_refusal_is_looked_for():
    assert {kind.__name__ for kind in (Refusal, *Refusal.__subclasses__())} == set(catalogues.REFUSALS)


def test_no_message_escapes_the_catalogue():
    """A literal with a placeholder, handed to anything that is not a marker, would never be translated."""
    escaped = [
        (path, call.args[0].value)
        for path, name, call in catalogues.calls()
        if name not in catalogues.MARKERS and call.args and isinstance(call.args[0], ast.Constant)
        if re.search(r"\{[a-z_]+\}", str(call.args[0].value))
    ]
    built = [
        path
        for path, name, call in catalogues.calls()
        if name in catalogues.MARKERS and isinstance(call.args[0], ast.JoinedStr)
    ]
    assert (escaped, built) == ([], [])


@each_catalogue
def test_every_message_is_translated_and_none_is_left_over(path):
    translated = {
        forms(message.id)[0] for message in catalogues.read(path) if message.id and all(forms(message.string))
    }
    assert translated == {forms(message.id)[0] for message in catalogues.source_messages() if message.id}


@each_catalogue
def test_translations_keep_their_placeholders_markup_and_commands(path):
    def skeleton(text):
        return (
            placeholders(text),
            text.count("**"),
            text.count("`"),
            set(re.findall(r"(?<![\w>])/[a-z]+", text, re.ASCII)),
        )

    for message in list(catalogues.read(path))[1:]:
        assert not message.fuzzy
        for translation in forms(message.string):
            assert skeleton(translation) == skeleton(forms(message.id)[-1]), translation


async def test_every_description_is_translated_and_fits(server):
    synced = next(request.json for request in server.env.http_requests if request.method == "PUT")
    limits.check_commands(synced)

    def parts(command):
        yield command
        for option in command.get("options", ()):
            yield from parts(option)

    for command in synced:
        size = 0
        for part in parts(command):
            assert {"ko", "zh-CN", "zh-TW"} <= part["description_localizations"].keys()
            size += len(part["name"]) + max(
                map(len, [part["description"], *part["description_localizations"].values()])
            )
            for choice in part.get("choices", ()):
                longest = max(map(len, [choice["name"], *choice.get("name_localizations", {}).values()]))
                assert longest <= 100
                size += longest + len(choice["value"])
        assert size <= 8000


@pytest.mark.parametrize(
    ("locale", "stand", "dealer"), [("en-GB", "Stand", "Dealer"), ("ko", "스탠드", "딜러"), ("zh-CN", "停牌", "庄家")]
)
async def test_a_round_is_played_in_each_language(server, ann, locale, stand, dealer):
    server.locales = {None: locale, ann.id: locale}
    t = locales.choose(locale)
    server.shoes.stack("TS TD 9S 7D")
    await server.slash(ann, "blackjack open")
    form = await server.press(ann, t("Bet"))
    limits.check_modal(form.modal)
    assert all(len(row.get("description", "")) <= 100 for row in form.modal["components"])
    await ann.submit_modal(form, {"amount": "1만" if locale == "ko" else "1万"})
    await server.press(ann, t("Deal"))
    await server.press(ann, stand)
    assert f"{dealer}\n# `10♦ 7♦` 17\n✅ **ann** **+10,000**" in server.text
    assert await server.balance(ann) == 110_000
    for command in "blackjack help", "fairness", "history", "privacy delete":
        said = text_of(await server.slash(ann, command))
        assert bool(re.search(r"[가-힣一-鿿]", said)) == (locale != "en-GB")


async def test_the_table_speaks_the_servers_language_and_a_private_reply_the_members(server, ann, bob, mod):
    server.locales = {None: "ko", ann.id: "zh-TW", bob.id: "de"}
    await server.slash(ann, "blackjack open")
    assert "베팅" in server.buttons
    not_seated = "You are not seated at this table."
    assert refusal(await server.slash(ann, "blackjack leave")) == locales.choose("zh-CN")(not_seated) != not_seated
    assert refusal(await server.slash(bob, "blackjack leave")) == locales.choose("ko")(not_seated)
    assert refusal(await server.slash(mod, "blackjack leave")) == not_seated
    await server.slash(mod, "casino settings", language="zh-CN")
    assert "下注" in server.buttons


@pytest.mark.parametrize(("community", "bet"), [(False, "베팅"), (True, "Bet")])
async def test_a_server_with_no_locale_gets_its_openers_and_help_names_the_buttons_shown(
    server, ann, bob, community, bet
):
    server.bot.get_guild(server.guild.id).features = ["COMMUNITY"] * community
    server.locales = {ann.id: "ko", bob.id: "zh-CN"}
    await server.slash(ann, "blackjack open")
    assert bet in server.buttons
    home = await server.slash(bob, "blackjack help")
    assert f"**🪙 {bet}**" in text_of(await server.press(bob, locales.choose("zh-CN")("How to play"), home.response))


def test_the_chinese_for_leave_names_no_table_because_a_lobby_has_that_button_too():
    assert "桌" not in locales.choose("zh-CN")("Leave")


def test_english_has_two_plural_forms_and_numbers_are_grouped():
    t = locales.choose("en")
    assert [t.plural("{count} deck", "{count} decks", count) for count in (1, 1000)] == ["1 deck", "1,000 decks"]


@each_catalogue
def test_a_catalogue_names_its_language_and_its_separators(path):
    t = locales.choose(path.stem.replace("_", "-"))
    assert t.name != "English"
    assert re.fullmatch(r"1\D000\D5", t("1,000.5"))


def test_numbers_are_written_as_the_catalogue_writes_them(tmp_path, monkeypatch):
    catalogue = catalogues.blank("de")
    catalogue.add("1,000.5", "1.000,5")
    catalogue.add("{number}%", "{number} %")
    with (tmp_path / "de.po").open("wb") as file:
        write_po(file, catalogue)
    monkeypatch.setitem(locales._CATALOGUES, "de", tmp_path / "de.po")
    t = locales.Language("de")
    assert (t.signed(1234567), t.estimate(-1234.56), t.percent(0.00330259, 3)) == ("+1.234.567", "-1.234,6", "0,330 %")
