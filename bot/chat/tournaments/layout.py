"""A tournament's one message: the lobby, then the standings, then the podium."""

from collections.abc import Callable, Sequence
from typing import Any

from discord import ButtonStyle, ui

from bot.chat.forms import short_form
from bot.chat.layout.components import TEXT_LIMIT, Component, button, container, gallery, row, text
from bot.chat.layout.markup import MEDALS, bold, countdown, dots, length, lines, plain, shortened, small
from bot.chat.layout.rules import rules_line
from bot.chat.tournaments import buttons as b
from bot.chat.tournaments.words import REASONS, cut_rule, field_text
from bot.locales import Language
from bot.tournaments.heat_tables import table_name
from bot.tournaments.night import Night
from domain.game.rules import SEATS
from domain.ids import AccountId
from domain.names import MAX_NAME
from domain.tournament import stages
from domain.tournament.schedule import LONGEST_TEXT
from domain.tournament.state import DrawnHeat, HeatResult, Phase, Score

PODIUM_FILE = "podium.jpg"
STARTS_FIELD = "starts"
_COLOURS = {Phase.SIGN_UP: 0x5865F2, Phase.PLAYING: 0x1F8B4C, Phase.FINISHED: 0xF1C40F, Phase.CALLED_OFF: 0x747F8D}
_NAMES_IN_A_LOBBY = 30


def night_message(
    t: Language,
    night: Night,
    scores: Sequence[HeatResult | None],
    link: Callable[[str], str],
    *,
    names: bool = True,
    picture: bool = False,
) -> Component:
    """`scores` are those of the latest stage's heats. Names are shortened until the message fits, or left out."""
    tries = (_Text(t, night, scores, name_length).whole() for name_length in ((MAX_NAME, 12, 5, 0) if names else (0,)))
    parts = [text(next(words for words in map(link, tries) if length(words) <= TEXT_LIMIT))]
    if picture:
        parts.append(gallery(PODIUM_FILE, t("The podium")))
    return container(_COLOURS[night.tournament.phase], [*parts, *map(row, _buttons(t, night))])


def _buttons(t: Language, night: Night) -> list[list[Component]]:
    call_off = button(t("Cancel"), b.CallOffButton(night.id))
    match night.tournament.phase:
        case Phase.SIGN_UP:
            join = button(t("Join"), b.JoinButton(night.id), ButtonStyle.primary)
            start = button(t("Start"), b.StartButton(night.id))
            move = button(t("Set time"), b.RescheduleButton(night.id))
            return [[join, button(t("Leave"), b.WithdrawButton(night.id))], [start, move, call_off]]
        case Phase.PLAYING:
            return [[button(t("My table"), b.MyTableButton(night.id), ButtonStyle.primary), call_off]]
    return []


def reschedule_form(t: Language, night: Night, timezone: str) -> ui.Modal:
    field = ui.TextInput[Any](custom_id=STARTS_FIELD, placeholder=t("in 2h, 20:00 or fri 8pm"), max_length=LONGEST_TEXT)
    this_week = t("This week only") if night.tournament.plan.weekly else None
    title, submit = t("When does it start?"), b.RescheduleForm(night.id)
    return short_form(title, submit, t("Starts"), dots(timezone, this_week), field)


class _Text:
    def __init__(self, t: Language, night: Night, scores: Sequence[HeatResult | None], name_length: int) -> None:
        self.t, self.tournament, self.plan = t, night.tournament, night.tournament.plan
        self._channel, self._scores, self._name_length = night.channel_id, scores, name_length
        self._players = night.tournament.players

    def whole(self) -> str:
        t, tournament = self.t, self.tournament
        title = f"### 🏆 {dots(t('Blackjack night'), self._stage())}"
        if tournament.reason:
            return lines(title, t(REASONS[tournament.reason]), self._again())
        if tournament.is_over:
            return lines(title, self._podium(), self._again())
        if tournament.phase is Phase.PLAYING:
            return lines(title, self._standings())
        return lines(title, small(rules_line(t, self.plan.terms, tournament=True)), self._lobby())

    def _name(self, account: AccountId, style: Callable[[str], str] = bold) -> str:
        if self._name_length:
            return style(shortened(self._players[account].name, self._name_length))
        return f"#{list(self._players).index(account) + 1}"

    def _stage(self) -> str | None:
        t, tournament = self.t, self.tournament
        if tournament.phase is not Phase.PLAYING or len(tournament.stages[0]) == 1:
            return None
        if len(tournament.heats) == 1:
            return t("Final table")
        now = len(tournament.stages)
        to_come = stages.stages_for(stages.GO_ON * len(tournament.heats))
        return t("Stage {stage} of {stages}", stage=now, stages=now + to_come)

    def _lobby(self) -> str:
        t, count = self.t, len(self.tournament.entrants)
        terms = t.plural(
            "{count} round, from {chips} tournament chips each. Your balance is not touched.",
            "{count} rounds, from {chips} tournament chips each. Your balance is not touched.",
            self.plan.rounds,
            chips=self.plan.chips,
        )
        shape = t("{tables} tables, {stages} stages.", tables=stages.heats_for(count), stages=stages.stages_for(count))
        return lines(
            self._when(),
            terms,
            self._prize(),
            self._joined(),
            small(f"{shape} {cut_rule(t)}" if count > SEATS else "", self._who_starts()),
        )

    def _when(self) -> str | None:
        if (starts_at := self.tournament.starts_at) is None:
            return None
        when = self.t("**Starts {date}**, {soon}", date=f"<t:{round(starts_at)}:F>", soon=countdown(starts_at))
        return f"🗓️ {dots(when, self.t('every week') if self.plan.weekly else None)}"

    def _prize(self) -> str | None:
        prize = self.plan.prize
        return (
            "🎁 " + self.t("The winner gets **{prize}** chips, if at least four play.", prize=prize) if prize else None
        )

    def _joined(self) -> str:
        t, accounts = self.t, list(self._players)
        if not accounts:
            return t("Nobody has joined yet. Press **Join** to play.")
        # The newest are the ones shown, so that whoever presses Join sees their name appear.
        names = ", ".join(self._name(account, plain) for account in accounts[-_NAMES_IN_A_LOBBY:])
        return t(
            "**{count} joined:** {names}", count=len(accounts), names="… " * (len(accounts) > _NAMES_IN_A_LOBBY) + names
        )

    def _who_starts(self) -> str:
        t, tournament = self.t, self.tournament
        organiser = f"<@{tournament.organiser}>" if tournament.organiser else "?"
        if tournament.gives_up_at is None:
            return t("Organised by {organiser}. Entrants get one reminder.", organiser=organiser)
        closes = countdown(tournament.gives_up_at)
        return t(
            "{organiser} or a moderator presses Start. This lobby closes {when}.", organiser=organiser, when=closes
        )

    def _standings(self) -> str:
        t, heats = self.t, self.tournament.heats
        if len(heats) == 1:
            scores = self._scores[0].scores if self._scores[0] else ()
            rows = [self._heat(0, heats[0]), *(self._place(score, f"`{score.place}`") for score in scores)]
            return lines(*rows, self._prize(), self._held_up())
        rows = [
            lines(self._heat(index, heat), small(dots(*self._leaders(index, heat)))) for index, heat in enumerate(heats)
        ]
        return lines(*rows, self._prize(), self._held_up(), small(cut_rule(t)))

    def _heat(self, index: int, heat: DrawnHeat) -> str:
        t, scores = self.t, self._scores[index]
        if heat.is_in_play:
            dealt = scores.rounds if scores else 0
            round = t("Round {number} of {rounds}", number=dealt, rounds=self.plan.rounds) if dealt else None
            return dots(f"▶️ <#{heat.channel}>", round)
        return f"{'✅' if heat.result else '⏳'} {table_name(t, self.tournament, index)}"

    def _leaders(self, index: int, heat: DrawnHeat) -> list[str]:
        scores = self._scores[index]
        if heat.result:
            leaders: Sequence[Score] = stages.going_on(self.tournament, heat)
            if not leaders:
                return [self.t("nobody goes on")]
        else:
            has_leaders = scores and any(score.chips != self.plan.chips for score in scores.scores)
            leaders = scores.scores[: stages.GO_ON] if scores and has_leaders else ()
        return [f"{self._name(score.account)} {self.t.number(score.chips)}" for score in leaders]

    def _place(self, score: Score, mark: str) -> str:
        t = self.t
        has_left = score.left or score.account in self.tournament.withdrawn
        is_absent = self.tournament.is_over and not score.decided and score.account not in self.tournament.winners
        note = t("left") if has_left else t("absent") if is_absent else None
        return dots(f"{mark} {self._name(score.account)}", t.number(score.chips), note)

    def _held_up(self) -> str | None:
        if (gives_up_at := self.tournament.gives_up_at) is None:
            return None
        return "⚠️ " + self.t(
            "I have nowhere to deal: this channel has a table, and I cannot start a thread. Close that table, or give "
            "me Create Public Threads and Send Messages in Threads. I give up {when}.",
            when=countdown(gives_up_at),
        )

    def _podium(self) -> str:
        t, tournament = self.t, self.tournament
        placed = stages.podium(tournament)
        rows = [self._place(score, MEDALS.get(score.place, f"`{score.place}`")) for score in placed]
        final = tournament.heats[0].result if len(tournament.heats) == 1 else None
        ranked = {score.account for score in placed}
        rows += [self._place(score, "`–`") for score in (final.scores if final else ()) if score.account not in ranked]
        return lines(f"**{t('Final standings')}**", *rows, self._paid(), small(field_text(t, tournament)))

    def _paid(self) -> str | None:
        t = self.t
        if paid := stages.prizes(self.tournament):
            shares = (f"{self._name(account)} {t.signed(chips)}" for account, chips in paid.items())
            return "🎁 " + t("Prize paid: {shares}", shares=", ".join(shares))
        return t("No prize was paid, because fewer than four played.") if self.plan.prize else None

    def _again(self) -> str:
        t = self.t
        return small(t("It comes back next week.") if self.plan.weekly else t("Play again with /blackjack night."))
