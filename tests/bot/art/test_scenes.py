import random
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from bot.art._lettering import fitted, line
from bot.art.felt import draw_felt
from bot.art.honours import draw_evening, draw_podium
from bot.art.scenes import Felt, Place, Seat
from bot.art.shared import draw_round, draw_stats
from domain.table.round_view import HandView
from tests.bot.art.scenes import MOTTO, NAMES, hand, random_felt

PHONE = 300
"""The pixels across that a picture gets on a phone of 390."""


def read(jpeg):
    return Image.open(BytesIO(jpeg), formats=["JPEG"])


def difference_on_a_phone(one, other):
    """In grey levels, at the pixel where they differ most."""
    small = [
        image.convert("L").resize((PHONE, image.height * PHONE // image.width)) for image in map(read, (one, other))
    ]
    return ImageChops.difference(*small).getextrema()[1]


@pytest.mark.parametrize(
    "name", ["김철수", "张伟", "龍", "さくら", "Łukasz", "Şebnem", "Влад", "Nguyễn", "王喆堃", "똠방", "🎲🔥🦊"]
)
def test_names_are_drawn_with_all_their_letters(name):
    assert fitted(name, 25, 500) == name
    assert len({line(letter, 25).tobytes() for letter in name}) == len(set(name))


@pytest.mark.parametrize(("name", "drawn"), [("ᚠ pobi ᚠ", "pobi"), ("𝓕𝓪𝓷𝓬𝔂", "Fancy"), ("ᚠ", "👤"), ("👍🏽❤️", "👍❤")])
def test_what_no_font_has_is_left_out_and_never_an_empty_box(name, drawn):
    assert fitted(name, 25, 500) == drawn


@pytest.mark.parametrize(
    ("name", "drawn"), [("محمد", "\ufeaa\ufee4\ufea4\ufee3"), ("דני 7", "7 ינד")], ids=["Arabic", "Hebrew"]
)
def test_a_name_that_runs_from_the_right_is_turned_round_and_its_letters_are_joined(name, drawn):
    assert fitted(name, 25, 500) == drawn
    assert all(line(letter, 25).getbbox() for letter in drawn.replace(" ", ""))


def test_a_vowel_sits_on_its_letter():
    bare, marked = (line(fitted(name, 25, 500), 25) for name in ("มน", "มิน"))
    assert bare.width == marked.width
    assert marked.getbbox()[1] < bare.getbbox()[1]


def test_a_long_name_is_cut_short_and_stays_on_its_plate():
    short = fitted("W" * 32, 25, 150)
    assert short.endswith("…")
    assert line(short, 25, 150).width <= 150


def test_eight_seats_take_under_100_kb():
    chance = random.Random(1)
    assert max(len(draw_felt(random_felt(chance, over=over))) for over in (False, True) * 5) < 100_000


@pytest.mark.parametrize(("seat", "number"), [(0, 0), (3, 2), (7, 3)])
def test_every_card_of_eight_seats_with_four_hands_can_be_told_on_a_phone(seat, number):
    def drawn(cards):
        hands = [[hand("8S 2D 3C 5H")] * 4 for _ in range(8)]
        hands[seat][number] = replace(hands[seat][number], cards=hand(cards).cards)
        seats = tuple(Seat(name, tuple(held), 500, 1000) for name, held in zip(NAMES, hands, strict=True))
        return draw_felt(Felt(MOTTO, hand("TD 7C"), seats))

    usual = drawn("8S 2D 3C 5H")
    for other in ("9S 2D 3C 5H", "8S 3D 3C 5H", "8S 2D 8C 5H", "8S 2D 3C 6H"):
        assert difference_on_a_phone(usual, drawn(other)) > 60, other


def test_results_differ_without_colour():
    win, loss, push = (draw_round("", hand("TD 9C"), Seat("pobi", (hand("TS 9H"),), 5, net=net)) for net in (5, -5, 0))
    assert min(difference_on_a_phone(*pair) for pair in ((win, loss), (win, push), (loss, push))) > 80


@pytest.mark.parametrize(
    "seats",
    [
        (),
        (Seat("pobi"), Seat("jason", bet=10**12, chips=10**15)),
        (Seat("W" * 32, (hand("AS " * 21),), 10**12, 10**15, -(10**12)),) * 8,
        (Seat("pobi", (HandView((None, None), None, active=True),), 1, active=True),) * 8,
    ],
    ids=["empty", "betting", "longest and richest", "face down"],
)
def test_the_extremes_of_a_table_can_be_drawn(seats):
    assert read(draw_felt(Felt(MOTTO * 2, hand("2S " * 9), seats))).width == 720


@pytest.mark.parametrize("places", [[1], [1, 1], [1, 2, 2, 4], [1, 1, 1, 1], list(range(1, 9))])
def test_a_podium_shows_its_last_name(places):
    def drawn(last):
        names = [*NAMES[: len(places) - 1], last]
        return draw_podium("Hosted", "", [Place(place, name, 100) for place, name in zip(places, names, strict=True)])

    assert difference_on_a_phone(drawn("Ann"), drawn("Bob")) > 80


def test_only_a_sole_leader_who_is_ahead_is_crowned():
    won, tied, lost = (
        read(draw_evening("Tonight", "", [("pobi", first), ("jason", second)])).height
        for first, second in ((5, 1), (5, 5), (-1, -5))
    )
    assert won > tied == lost


def test_shared_statistics_show_their_figures_with_or_without_a_bankroll():
    one, other = (draw_stats("pobi", "", [("Hands", "1")] * 3 + [("Net", net)], []) for net in ("+5", "-7"))
    assert difference_on_a_phone(one, other) > 80
    assert read(draw_stats("pobi", "", [("Hands", "1")] * 4, [(0, 5), (1, 9)])).height > read(one).height
