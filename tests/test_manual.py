"""The docs say what the program does."""

import doctest
import json
import re
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import asdict
from prometheus_client import REGISTRY

import domain
import domain.odds
from bot import settings
from bot.chat.tree import COMMANDS
from bot.cli import parser
from bot.runtime import metrics
from domain.casino_settings import CasinoSettings
from domain.fairness.replay import Script, replay

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def section(name, heading):
    return page(name).partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def rows(text):
    """The cells of each table row that begins with code."""
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines() if line.startswith("| `")]


def code(text):
    return re.findall(r"`([^`]+)`", text)


def slash_commands():
    for command in COMMANDS:
        yield from getattr(command, "commands", [command])


def test_every_slash_command_is_documented_with_its_options():
    real = {
        " ".join([f"/{command.qualified_name}", *(p.name if p.required else f"[{p.name}]" for p in command.parameters)])
        for command in slash_commands()
    }
    manual = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("docs/*.md"))
    assert {code(row[0])[0] for row in rows(manual) if row[0].startswith("`/")} == real


def test_no_page_or_message_names_a_slash_command_that_does_not_exist():
    real = {command.qualified_name for command in slash_commands()}
    for path in [*PAGES, *ROOT.glob("bot/locales/*.po")]:
        for named in re.findall(r"/((?:blackjack|casino|privacy) [a-z]+)", path.read_text(encoding="utf-8")):
            assert named in real, path


def test_every_subcommand_is_documented_with_its_flags():
    def flags(command):
        return set(re.findall(r"--[a-z-]+", command.format_usage()))

    root = parser()
    (subcommands,) = root._subparsers._group_actions
    real = {"holecard": flags(root)} | {
        f"holecard {name}": flags(command) for name, command in subcommands.choices.items()
    }
    usages = [code(row[0])[0] for row in rows(section("interfaces", "Command line"))]
    assert {
        re.match(r"holecard( [a-z][a-z-]*)?", usage)[0]: set(re.findall(r"--[a-z-]+", usage)) for usage in usages
    } == real


def test_every_setting_is_documented_and_in_the_example():
    assert {name for row in rows(section("hosting", "Settings")) for name in code(row[0])} == set(settings.NAMES)
    assert set(re.findall(r"^(\w+)=", (ROOT / ".env.example").read_text(), re.M)) == set(settings.NAMES)


def test_a_servers_settings_are_documented_with_their_defaults():
    documented = {name: row[1] for row in rows(section("server", "Settings")) for name in code(row[0])}
    defaults = asdict(CasinoSettings())
    assert documented.keys() == defaults.keys() - {"rules", "unreadable"}
    for name, default in defaults.items():
        if isinstance(default, int):
            assert (("off", "on")[default] if isinstance(default, bool) else f"{default:,}") in documented[name].split(
                ", "
            )


def test_the_presets_are_documented_as_they_are():
    table = {code(row[0])[0]: row[2:] for row in rows(section("rules", "Rules"))}
    for column, rules in enumerate(domain.PRESETS.values()):
        assert domain.Rules().changed({key: cells[column] for key, cells in table.items()}) == rules
    assert table.keys() == asdict(domain.Rules()).keys()


def test_every_metric_and_export_is_documented():
    exported = set(code(section("interfaces", "Python").partition("```")[0])) - {"domain", "domain.odds"}
    assert exported == {*domain.__all__, *domain.odds.__all__}
    served = {family.name for family in REGISTRY.collect() if family.name.startswith("holecard_")}
    assert metrics.PRESSES.describe()[0].name in served
    assert {
        name.removesuffix("_total") for name in re.findall(r"`(holecard_[a-z_]+)`", section("hosting", "Watching it"))
    } == served


def test_the_examples_give_what_they_show():
    assert doctest.testfile(str(ROOT / "docs" / "interfaces.md"), module_relative=False, encoding="utf-8") == (0, 4)
    example = json.loads(section("interfaces", "Replay").partition("```json")[2].partition("```")[0])
    assert [result.net for result in replay(msgspec.convert(example, Script)).results()] == [10_000, -20_000]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", linked.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_files_that_a_page_names_exist(path):
    named = re.findall(r"`((?:bot|domain|tests)/[a-z_/]+(?:\.py)?)`", path.read_text(encoding="utf-8"))
    assert [name for name in named if not ((ROOT / name).exists() or (ROOT / "tests" / name).exists())] == []
