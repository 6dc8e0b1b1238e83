"""Reading a file of balances in one step."""

from bot.economy.files.reading import Conversion, convert, read_sheet


def read_balances(data, conversion=Conversion()):  # noqa: B008
    return convert(read_sheet(data), conversion)
