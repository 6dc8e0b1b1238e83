"""Message catalogues. The source is in English, and each `.po` file here adds a language."""

import gettext
import io
from functools import cache, lru_cache
from importlib.resources import files

import polib

ENGLISH = "en"
_CATALOGUES = {
    file.name.removesuffix(".po").replace("_", "-"): file
    for file in files(__name__).iterdir()
    if file.name.endswith(".po")
}
CODES = (ENGLISH, *sorted(_CATALOGUES))


def N_(message: str) -> str:
    """Marks a message that is translated later, once the language is known."""
    return message


class Language:
    """Call it to translate. Whole numbers among the details are written as the language writes them."""

    def __init__(self, code: str) -> None:
        self.code = code
        self._catalogue = gettext.NullTranslations()
        if code in _CATALOGUES:
            compiled = polib.pofile(str(_CATALOGUES[code]), encoding="utf-8").to_binary()
            self._catalogue = gettext.GNUTranslations(io.BytesIO(compiled))
        self.name = self(N_("English"))
        """Each catalogue gives its own language's name for this message."""
        example = self(N_("1,000.5"))
        self._separators = str.maketrans(",.", example[1] + example[-2])
        self.number = lru_cache(maxsize=4096)(self._number)

    def __call__(self, message: str, /, **details: object) -> str:
        text = self._catalogue.gettext(message)
        return self._fill(text, details) if details else text

    def plural(self, one: str, many: str, count: int, /, **details: object) -> str:
        """The count fills `{count}`."""
        return self._fill(self._catalogue.ngettext(one, many, count), {"count": count, **details})

    def _fill(self, text: str, details: dict[str, object]) -> str:
        return text.format_map({key: self.number(it) if type(it) is int else it for key, it in details.items()})

    def _number(self, number: int) -> str:
        return f"{number:,}".translate(self._separators)

    def signed(self, number: int) -> str:
        return f"+{self.number(number)}" if number > 0 else self.number(number)

    def estimate(self, chips: float, *, signed: bool = False) -> str:
        return format(chips, "+,.1f" if signed else ",.1f").translate(self._separators)

    def percent(self, fraction: float, decimals: int = 1) -> str:
        return self(N_("{number}%"), number=f"{100 * fraction:,.{decimals}f}".translate(self._separators))


@cache
def _language(code: str) -> Language:
    return Language(code)


@lru_cache(maxsize=128)
def match(locale: str | None) -> Language | None:
    """The language for one of Discord's locales. A near one will do: zh-CN for zh-TW."""
    if locale in CODES:
        return _language(locale)
    family = (locale or "").partition("-")[0]
    return next((_language(code) for code in CODES if code.partition("-")[0] == family), None)


def choose(*locales: str | None) -> Language:
    """The first of these that there is a language for, or else English."""
    return next(filter(None, map(match, locales)), None) or _language(ENGLISH)
