"""One table's messages: the table itself, and the private panel of each member who has asked it something."""

import asyncio
from collections.abc import Callable, Hashable, Mapping, Sequence

import msgspec

from bot.chat.base_client import BaseClient
from bot.chat.layout.components import Attachment, Component, button, in_rows, row
from bot.chat.layout.markup import LONGEST_MESSAGE, shortened
from bot.chat.live_message import LiveMessage
from bot.chat.reply import Reply
from bot.chat.tables.buttons import PanelButton
from bot.chat.tables.layout.message import PICTURE_FILE, Style, table_message
from bot.chat.tables.layout.panel import PanelLayout
from bot.chat.tables.layout.pictures import picture_of
from bot.chat.tables.nudges import Nudges
from bot.chat.tables.reveal import Reveal
from bot.chat.tokens import Content
from bot.locales import Language
from bot.tables.changes import MessageIds
from bot.tables.session import Session
from bot.tables.table_clock import UNSEEN_SECONDS
from domain.badges import Feat
from domain.game.round import Game, Pace, Stage
from domain.ids import MemberId, is_chat
from domain.table.private import PrivateView
from domain.table.state import Closure, Phase
from domain.table.view import TableView

_PICTURE_SECONDS = 1.5


class TableMessage(LiveMessage):
    def __init__(self, bot: BaseClient, session: Session, ids: MessageIds, is_busy: Callable[[], bool]) -> None:
        self.session, self._is_busy = session, is_busy
        super().__init__(bot, session.place.casino_id, session.place.channel_id, ids.table, private=session.is_private)
        self.nudges = Nudges(self, session, ids.nudge)
        self.reveal = Reveal(session, bot.app.clock, self.redraw_all)
        self.panels: dict[MemberId, Panel] = {}
        self.earned: tuple[int, MemberId, Feat] | None = None
        """A badge to announce, with the round in whose result."""
        self._may_attach = False  # known only from an interaction, so a table is text until its next press
        self._round_drawn = self._forced = 0
        self._views: dict[Hashable, TableView] = {}
        if not self.private:
            session.wait_until_shown(UNSEEN_SECONDS if self.by_channel else None)

    def __str__(self) -> str:
        return str(self.session)

    @property
    def language(self) -> Language:
        return self.bot.language_of(self.casino_id, self.session.place.locale)

    @property
    def has_hints(self) -> bool:
        heat, is_house = self.session.view().heat, self.session.terms.game is Game.HOUSE
        return self.bot.app.casinos.settings(self.casino_id).hints and is_house and (heat is None or heat.hints)

    def learn_from(self, reply: Reply) -> None:
        """What only an interaction tells the bot about the channel."""
        self._may_attach = reply.interaction.app_permissions.attach_files

    def redraw_all(self, *, even_if_current: bool = False) -> None:
        self._forced += even_if_current  # so that a request that is under way is not taken to have done it
        self.nudges.tidy()
        self.redraw()
        for member, panel in list(self.panels.items()):
            if panel.is_reachable:
                panel.redraw()
            else:
                del self.panels[member]

    def vanish(self) -> None:
        """Its channel is out of reach, for the panels too."""
        self.finish()
        self.panels.clear()

    def panel_of(self, reply: Reply) -> "Panel":
        if reply.user_id not in self.panels:
            self.panels[reply.user_id] = Panel(self, reply)
        return self.panels[reply.user_id]

    def version(self) -> Hashable:
        """During the reveal only its steps count, which keeps it to few edits."""
        session, frame = self.session, self.reveal.frame
        return (session.revision + self._forced, None) if frame is None else (session.view().round_number, frame)

    def moment(self) -> Hashable:
        """A turn, a deal or a result, or the first bet on an idle table."""
        view, round = self.session.view(), self.session.view().round
        is_idle = view.closure is Closure.IDLE or not (round or any(seat.bet for seat in view.seats))
        if is_idle or self.reveal.frame is not None:
            return None
        # Where all play at once, the table does not move from under the others' fingers.
        is_in_turns = round and round.stage is Stage.PLAYING and view.terms.pace is Pace.TURNS
        turn = tuple(box.to_act for box in round.boxes) if round and is_in_turns else None
        return view.round_number, view.phase is Phase.BETTING, round.stage if round else None, turn

    async def draw(self, ready_by: float | None) -> Content:
        bot, t = self.bot, self.language
        view = self.reveal.view()
        self._views = {self.version(): view}
        if view.round_number != self._round_drawn:  # text lasts out its round, so that the look does not flicker
            self._round_drawn, self.pictures = view.round_number, True
        picture = await self._paint(view, ready_by)
        style = Style(
            t,
            bot.card_emojis.faces,
            hints=self.has_hints,
            names=self.names,
            notice=t("I have lost my permission to post in this channel.") if self.blocked else None,
            picture=picture.description if picture else None,
            link_commands=bot.link_commands,
            badges=await bot.app.shop.worn(self.casino_id),
            earned=self._earned_in(view),
        )
        return Content(table_message(self.session.place.table_id, view, style), picture=picture)

    async def _paint(self, view: TableView, ready_by: float | None) -> Attachment | None:
        if not (self._may_attach and self.names and self.pictures and (picture := picture_of(view, self.language))):
            return None
        seconds = _PICTURE_SECONDS if ready_by is None else ready_by - asyncio.get_running_loop().time()
        content = None if self._is_busy() else await self.bot.painter.paint(self.casino_id, picture.draw, seconds)
        self.pictures = content is not None
        return Attachment(PICTURE_FILE, content, picture.description) if content else None

    def _earned_in(self, view: TableView) -> tuple[str, Feat] | None:
        if self.earned is None or view.round is None or view.live_round or view.revealing:
            return None
        number, member, feat = self.earned
        name = self.session.name_with_a_stake(member)
        return (name, feat) if number == view.round_number and name else None

    def is_wanted(self, *, was_deleted_before: bool) -> bool:
        """One that is deleted twice, with no play between, is not."""
        return self.session.is_open and not was_deleted_before

    def shown(self, version: Hashable) -> None:
        if view := self._views.get(version):
            self.session.shown(view)

    async def moved(self) -> None:
        for member in self.session.to_act:
            if panel := self.panels.get(member):
                panel.follow()
        await self.save_ids()

    async def save_ids(self) -> None:
        if not self.private:
            ids = MessageIds(self.message_id, self.nudges.message_id)
            await self.bot.app.tables.save_message_ids(self.session.place.table_id, ids)

    async def lost(self) -> None:
        await self.bot.app.tables.abandon(self.session)

    async def forbidden(self) -> None:
        await self.bot.app.tables.wind_up(self.session)
        self.reveal.skip()


class Panel(LiveMessage):
    """It is the one private message that a member has about a table. Each new answer replaces it."""

    def __init__(self, table: TableMessage, reply: Reply) -> None:
        self._table, self._member, self._t = table, reply.user_id, reply.t
        super().__init__(table.bot, table.casino_id, reply.channel_id, None, private=True)
        self.typed: Mapping[str, str] = {}
        """What was in a form that was refused."""
        self._with_menu = self._is_page = False
        self._note: tuple[Hashable, str, Sequence[Component]] | None = None
        self._answers = 0

    def __str__(self) -> str:
        return f"{self._table} panel"

    @property
    def is_reachable(self) -> bool:
        return self.has_token or self._answers > 0

    async def answer(
        self,
        reply: Reply,
        note: str = "",
        buttons: Sequence[Component] = (),
        *,
        with_menu: bool = False,
        is_page: bool = False,
    ) -> None:
        """A note stands above the panel, and a page in place of it, until the member's hand or the round moves on."""
        self._t, self._with_menu, self._is_page = reply.t, with_menu, is_page
        self._note = (self._situation(), self.bot.link_commands(note), in_rows(buttons)) if note else None
        self._answers += 1
        try:
            await (self.answer_press(reply) if reply.is_on_a_private_screen else self.answer_afresh(reply))
        finally:
            self._answers -= 1

    def _mine(self) -> PrivateView:
        return self._table.session.private_view(self._member, revealing=self._table.reveal.frame is not None)

    def _situation(self) -> Hashable:
        view, mine = self._table.reveal.view(), self._mine()
        return view.round_number, bool(view.live_round or view.revealing), mine.hands, mine.moves, view.closure

    def version(self) -> Hashable:
        return msgspec.json.encode(self._content()[:2])

    async def draw(self, ready_by: float | None) -> Content:
        return self._content()

    def _content(self) -> Content:
        table, t = self._table, self._t
        if self._note and self._note[0] != self._situation():
            self._note, self._is_page = None, False
        _, note, buttons = self._note or (None, None, ())
        view, style = table.reveal.view(), Style(t, self.bot.card_emojis.faces, hints=table.has_hints)
        if self._is_page:
            back = button(t("Back"), PanelButton(table.session.place.table_id))
            return Content([*buttons, row([back])], note)
        layout = PanelLayout(table.session, view, self._mine(), self._member, style)
        rows = layout.rows(with_menu=self._with_menu and not buttons)
        return Content([*buttons, *rows], shortened(layout.text(note), LONGEST_MESSAGE - 100))

    def moment(self) -> Hashable:
        """The member's turn."""
        return self._table.session.view().round_number if self._member in self._table.session.to_act else None

    def is_buried(self, message_id: int) -> bool:
        is_above_the_table = (self._table.message_id or 0) > message_id
        return super().is_buried(message_id) or (is_above_the_table and not is_chat(self.casino_id))
