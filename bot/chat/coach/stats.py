"""/stats: a member's record, and how well they have been playing."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.chat.answering import handles
from bot.chat.coach.buttons import OpenPractice, OpenStats, ShareStats
from bot.chat.coach.questions import habit_text
from bot.chat.layout.badges import feat_text
from bot.chat.layout.components import Attachment, button
from bot.chat.layout.markup import bold, dots, lines, small
from bot.chat.reply import Reply
from bot.chat.slash import answered
from bot.ledger.members import Member
from bot.ledger.postings import Tally
from bot.locales import N_, Language
from domain.badges import Feat
from domain.coach.verdicts import Summary


@app_commands.command(description=N_("Your record, and how well you have been playing"))
@app_commands.describe(member=N_("Whose to show; yours by default"))
@answered
async def stats(reply: Reply, member: discord.User | None = None) -> None:
    await _show(reply, reply.member_for(member or reply.interaction.user))


@handles(OpenStats)
async def open_stats(reply: Reply, _: OpenStats) -> None:
    await _show(reply, reply.member)


async def _show(reply: Reply, who: Member) -> None:
    await reply.after_the_reveal()
    t = reply.t
    record, form, picture = await reply.app.past_play.stats(reply.member, who)
    badges = _badges(t, (await reply.app.shop.belongings(who)).items)
    if not (record.tally.hands or form.rounds):
        await reply.private(lines(_no_hands(t, who.name, record.tally), badges))
        return
    chart = None
    if picture:
        points = record.bankroll
        described = t("The bankroll, from {first} chips to {last}", first=points[0][1], last=points[-1][1])
        chart = Attachment("bankroll.png", picture, described)
    buttons = []
    if who.user_id == reply.user_id:
        buttons.append(button(t("Share"), ShareStats()))
        if form.mistakes and not await reply.app.past_play.is_on_break(who):
            buttons.append(button(t("Practice"), OpenPractice()))
    await reply.private(lines(stats_text(t, who.name, record.tally, form), badges), chart, buttons)


def _badges(t: Language, items: Sequence[str]) -> str:
    owned, to_get = [item for item in items if not item.isdecimal()], [feat for feat in Feat if feat not in items]
    still = t("Still to get: {badges}", badges=dots(*(feat_text(t, feat) for feat in to_get))) if to_get else ""
    return lines(f"### {t('Badges')}", " ".join(owned), small(still))


def _no_hands(t: Language, name: str, tally: Tally) -> str:
    if tally.nights:
        return dots(bold(name), t("Tournaments won: {nights}", nights=tally.nights))
    return t("{name} has played no hands here yet.", name=bold(name))


def rate_text(t: Language, part: int, whole: int) -> str:
    return t.percent(part / whole) if whole else "–"


def stats_text(t: Language, name: str, tally: Tally, form: Summary) -> str:
    if tally.streak > 0:
        streak = t.plural("{count} round won", "{count} rounds won", tally.streak)
    else:
        streak = t.plural("{count} round lost", "{count} rounds lost", -tally.streak) if tally.streak else "–"
    win_rate = rate_text(t, tally.wins, tally.hands)
    return lines(
        "### " + t("Statistics of {name}", name=bold(name)),
        t("Hands: **{hands}** · won {wins} · pushed {pushes} · lost {losses}", **tally._asdict()),
        t("Win rate: **{rate}** · naturals: {naturals}", rate=win_rate, naturals=tally.naturals),
        t("Net: **{net}** · biggest win: {biggest}", net=t.signed(tally.net), biggest=tally.biggest_win),
        t(
            "Streak: {now} · longest winning {best} · longest losing {worst}",
            now=streak,
            best=tally.best_streak,
            worst=tally.worst_streak,
        ),
        t("Tournaments won: {nights}", nights=tally.nights) if tally.nights else None,
        "### " + t.plural("The last round", "The last {count} rounds", form.rounds),
        _form(t, form),
        small(t("The chart shows the bankroll, in this server's time.")),
    )


def _form(t: Language, form: Summary) -> str:
    right = form.decisions - form.mistakes
    accuracy = rate_text(t, right, form.decisions)
    habit = form.habit and t.plural(
        "Costliest habit: {habit}, {count} time, expected cost {chips}",
        "Costliest habit: {habit}, {count} times, expected cost {chips}",
        form.habit_times,
        habit=habit_text(t, form.habit),
        chips=t.estimate(form.habit_cost),
    )
    parts = t(
        "Net {net} = luck {luck}, house edge {edge}, mistakes {mistakes}",
        net=f"**{t.signed(form.net)}**",
        luck=t.signed(form.luck),
        edge=t.signed(-form.edge_cost),
        mistakes=t.signed(-form.mistakes_cost),
    )
    if form.side_bets is not None:
        parts = t("{parts}, side bets {chips}", parts=parts, chips=t.signed(form.side_bets))
    if form.behind is not None:
        parts = t("{parts}, bets behind {chips}", parts=parts, chips=t.signed(form.behind))
    return lines(
        t(
            "Accuracy: **{accuracy}** ({right} of {decisions})",
            accuracy=accuracy,
            right=right,
            decisions=form.decisions,
        ),
        habit or None,
        parts,
    )
