"""Brings the message catalogues up to date with the source, or starts one: python -m tests.catalogues [LOCALE]"""

import ast
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "bot" / "locales"
REFUSALS = ("Refusal", "AlreadyOrganising", "InDebt", "NoSeat", "NoTable", "OneTableOnly", "ShortBalance", "UnsafeRole")
# What takes a message, and how many forms of it.
MARKERS = {"plural": 2} | dict.fromkeys(("t", "N_", "server_language", *REFUSALS), 1)


def calls():
    """Each call in the source. Babel's own extractor does not look inside f-strings on Python 3.11."""
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("domain/**/*.py")]):
        found = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(found, key=lambda call: (call.lineno, call.col_offset)):
            yield path.relative_to(ROOT).as_posix(), getattr(call.func, "id", getattr(call.func, "attr", None)), call


def source_messages():
    template = Catalog()
    for path, name, call in calls():
        forms = [form.value for form in call.args[: MARKERS.get(name, 0)] if isinstance(form, ast.Constant)]
        if forms:
            template.add(tuple(forms) if len(forms) > 1 else forms[0], locations=[(path, None)])
    return template


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def blank(locale):
    """Without the made-up people and addresses that Babel puts in a header."""
    catalogue = Catalog(locale=locale, project="Holecard", header_comment="# A translation of Holecard.", fuzzy=False)
    catalogue.version = catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = ""
    catalogue.revision_date = catalogue.creation_date
    return catalogue


def update(path):
    catalogue = read(path) if path.exists() else blank(path.stem)
    catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags.clear()  # Babel takes the % of "25% of" for a printf format
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, no_location=True, sort_output=True)


if __name__ == "__main__":
    for path in [FOLDER / f"{locale}.po" for locale in sys.argv[1:]] or FOLDER.glob("*.po"):
        update(path)
