"""A tournament's one message: the lobby, then the standings, then the podium."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.chat.layout.components import TEXT_LIMIT, Component, button, container, gallery, row, text
from bot.chat.layout.hands import GAME_NAMES, GAME_RULES
from bot.chat.layout.markup import MEDALS, bold, countdown, dots, length, lines, plain, shortened, small
from bot.chat.layout.rules import rules_line
from bot.chat.tournaments import buttons as b
from bot.chat.tournaments.words import REASONS, cut_rule, field_text
from bot.locales import Language
from bot.tournaments.heat_tables import table_name
from bot.tournaments.hosted import Hosted
from domain.game.round import Game
from domain.game.rules import SEATS
from domain.ids import AccountId, is_chat
from domain.names import MAX_NAME
from domain.tournament import stages
from domain.tournament.state import DrawnHeat, HeatResult, Phase, Reason, Score

PODIUM_FILE = "podium.jpg"
_COLOURS = {Phase.SIGN_UP: 0x5865F2, Phase.PLAYING: 0x1F8B4C, Phase.FINISHED: 0xF1C40F, Phase.CALLED_OFF: 0x747F8D}
_NAMES_IN_A_LOBBY = 30


def tournament_message(
    t: Language,
    hosted: Hosted,
    scores: Sequence[HeatResult | None],
    link: Callable[[str], str],
    *,
    names: bool = True,
    picture: bool = False,
) -> list[Component]:
    """`scores` are those of the latest stage's heats. Names are shortened until the message fits, or left out."""
    tries = (_Text(t, hosted, scores, name_length).whole() for name_length in ((MAX_NAME, 12, 5, 0) if names else (0,)))
    parts = [text(next(words for words in map(link, tries) if length(words) <= TEXT_LIMIT))]
    if picture:
        parts.append(gallery(PODIUM_FILE, t("The podium")))
    buttons = _duel_buttons(t, hosted) if hosted.tournament.plan.duel else _buttons(t, hosted)
    return [container(_COLOURS[hosted.tournament.phase], parts), *map(row, buttons)]


def _buttons(t: Language, hosted: Hosted) -> list[list[Component]]:
    call_off = button(t("Cancel"), b.CallOffButton(hosted.id))
    match hosted.tournament.phase:
        case Phase.SIGN_UP:
            join = button(t("Join"), b.JoinButton(hosted.id), ButtonStyle.primary)
            start = button(t("Start"), b.StartButton(hosted.id))
            move = button(t("Set time"), b.RescheduleButton(hosted.id))
            games = [
                button(("✓ " if game is hosted.tournament.plan.game else "") + t(name), b.GameButton(hosted.id, game))
                for game, name in GAME_NAMES.items()
            ]
            leave, options = (
                button(t("Leave"), b.WithdrawButton(hosted.id)),
                button(t("Options"), b.OptionsButton(hosted.id)),
            )
            return [games, [join, leave, start], [move, options, call_off]]
        case Phase.PLAYING:
            return [[button(t("My table"), b.MyTableButton(hosted.id), ButtonStyle.primary), call_off]]
    return []


def _duel_buttons(t: Language, hosted: Hosted) -> list[list[Component]]:
    duel = hosted.tournament
    if duel.phase is Phase.SIGN_UP:
        accept = button(t("Accept"), b.AcceptButton(hosted.id), ButtonStyle.success)
        return [[accept, button(t("Decline") if duel.challenged else t("Cancel"), b.DeclineButton(hosted.id))]]
    members = [player.member for player in duel.entrants if player.member]
    if duel.is_over:
        rematch = b.RematchButton(members[0], members[1], duel.plan.stake) if members[1:] else None
        return [[button(t("Rematch"), rematch, ButtonStyle.primary)]] if rematch else []
    return [[button(t("My table"), b.MyTableButton(hosted.id))]] if is_chat(hosted.casino_id) else []


class _Text:
    def __init__(self, t: Language, hosted: Hosted, scores: Sequence[HeatResult | None], name_length: int) -> None:
        self.t, self.tournament, self.plan = t, hosted.tournament, hosted.tournament.plan
        self._channel, self._scores, self._name_length = hosted.channel_id, scores, name_length
        self._players = hosted.tournament.players

    def whole(self) -> str:
        t, tournament = self.t, self.tournament
        if self.plan.duel:
            return self._duel()
        name = plain(self.plan.title) if self.plan.title and self._name_length else t("Blackjack night")
        game = None if self.plan.game is Game.HOUSE else t(GAME_NAMES[self.plan.game])
        title = f"### 🏆 {dots(name, game, self._stage())}"
        if tournament.reason:
            return lines(title, t(REASONS[tournament.reason]), self._pot(), self._again())
        if tournament.is_over:
            return lines(title, self._podium(), self._again())
        if tournament.phase is Phase.PLAYING:
            return lines(title, self._standings())
        rules = dots(rules_line(t, self.plan.terms, tournament=True), None if self.plan.hints else t("no hints"))
        return lines(title, t(GAME_RULES[self.plan.game]), small(rules), self._lobby())

    def _duel(self) -> str:
        t, duel = self.t, self.tournament
        names = list(map(self._name, self._players))
        title = "### ⚔️ " + dots(
            t("Duel"), t("{first} against {second}", first=names[0], second=names[1]) if names[1:] else None
        )
        if duel.phase is Phase.SIGN_UP and names:
            rival = f"<@{duel.challenged}>" if duel.challenged else t("anyone")
            lapses = t("Six rounds, about a minute. It lapses {when}.", when=countdown(duel.gives_up_at or 0))
            dare = t("{name} challenges {rival}!", name=names[0], rival=rival)
            return lines(
                title,
                dare,
                self._prize() or t("Your balance is not touched."),
                small(t(GAME_RULES[Game.SHOWDOWN]), lapses),
            )
        if duel.phase is Phase.PLAYING:
            elsewhere = [heat.channel for heat in duel.heats if heat.channel not in (None, self._channel)]
            where = ["▶️ " + t("It has begun. Go to {channel}.", channel=f"<#{channel}>") for channel in elsewhere]
            return lines(title, *where, self._held_up())
        return lines(title, self._duels_end(), self._pot(), self._record(names))

    def _duels_end(self) -> str:
        t, duel = self.t, self.tournament
        if duel.reason is Reason.DECLINED:
            return t(REASONS[duel.reason])
        if not duel.winners:
            return (
                t("The duel was called off.")
                if duel.stages or duel.reason is Reason.CANCELLED
                else t("The challenge has lapsed.")
            )
        result = t("🤝 A draw.") if duel.winners[1:] else "🏆 " + t("{name} wins!", name=self._name(duel.winners[0]))
        scores = duel.heats[0].result.scores if duel.heats[0].result else ()
        return lines(result, *(self._place(score, "-") for score in scores))

    def _record(self, names: Sequence[str]) -> str | None:
        if self.tournament.record is None:
            return None
        t, (wins, losses, draws) = self.t, self.tournament.record
        record = t(
            "All their duels: {first} {wins}, {second} {losses}",
            first=names[0],
            second=names[1],
            wins=wins,
            losses=losses,
        )
        return small(dots(record, t("drawn {count}", count=draws) if draws else None))

    def _pot(self) -> str | None:
        t, tournament = self.t, self.tournament
        if not tournament.staked:
            return None
        shares = stages.pot_shares(tournament)
        if all(shares.get(account) == self.plan.stake for account in tournament.staked):
            return "🪙 " + t("Every stake has gone back.")
        if tournament.forfeited and not tournament.winners:
            return "🪙 " + t(
                "{name} called it off, so the others share their stake.", name=self._name(tournament.forfeited)
            )
        paid = (f"{self._name(account)} {t.number(chips)}" for account, chips in shares.items())
        return "🪙 " + t("Pot paid: {shares}", shares=", ".join(paid))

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
            "{count} round, from {chips} tournament chips each.",
            "{count} rounds, from {chips} tournament chips each.",
            self.plan.rounds_for(min(max(count, 2), SEATS)),
            chips=self.plan.chips,
        )
        shape = t("{tables} tables, {stages} stages.", tables=stages.heats_for(count), stages=stages.stages_for(count))
        return lines(
            self._when(),
            f"{terms} {'' if self.plan.stake else t('Your balance is not touched.')}",
            self._prize(),
            self._joined(),
            small(f"{shape} {cut_rule(t, self.plan.game)}" if count > SEATS else "", self._who_starts()),
        )

    def _when(self) -> str | None:
        if (starts_at := self.tournament.starts_at) is None:
            return None
        when = self.t("**Starts {date}**, {soon}", date=f"<t:{round(starts_at)}:F>", soon=countdown(starts_at))
        return f"🗓️ {dots(when, self.t('every week') if self.plan.weekly else None)}"

    def _prize(self) -> str:
        t, plan = self.t, self.plan
        return lines(
            "🎁 " + t("The prize is **{prize}** chips, if at least four play.", prize=plan.prize)
            if plan.prize
            else None,
            "🪙 "
            + t("Each player stakes **{stake}** of their own chips, and the winner takes the pot.", stake=plan.stake)
            if plan.stake and not plan.split
            else None,
            "🪙 " + t("Each player stakes **{stake}** of their own chips.", stake=plan.stake)
            if plan.stake and plan.split
            else None,
            t("The top three share it: 50%, 30% and 20%.") if plan.split and (plan.prize or plan.stake) else None,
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
        if tournament.organiser is None:
            closes = tournament.gives_up_at and countdown(tournament.gives_up_at)
            return t("A moderator presses Start. This lobby closes {when}.", when=closes) if closes else ""
        organiser = f"<@{tournament.organiser}>"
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
        return lines(*rows, self._prize(), self._held_up(), small(cut_rule(t, self.plan.game)))

    def _heat(self, index: int, heat: DrawnHeat) -> str:
        t, scores = self.t, self._scores[index]
        if heat.is_in_play:
            dealt = scores.rounds if scores else 0
            round = (
                t("Round {number} of {rounds}", number=dealt, rounds=self.plan.rounds_for(len(heat.accounts)))
                if dealt
                else None
            )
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
        return lines(f"**{t('Final standings')}**", *rows, self._paid(), self._pot(), small(field_text(t, tournament)))

    def _paid(self) -> str | None:
        t = self.t
        if paid := stages.prizes(self.tournament):
            shares = (f"{self._name(account)} {t.signed(chips)}" for account, chips in paid.items())
            return "🎁 " + t("Prize paid: {shares}", shares=", ".join(shares))
        return t("No prize was paid, because fewer than four played.") if self.plan.prize else None

    def _again(self) -> str:
        t = self.t
        return small(t("It comes back next week.") if self.plan.weekly else t("Play again with /blackjack night."))
