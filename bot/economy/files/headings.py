"""Which columns of a CSV, or fields of JSON, hold what, from their names in English, Korean or Chinese."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from domain.amounts import excerpt
from domain.refusal import Refusal


class Meaning(Enum):
    USER_ID = auto()
    ANY_ID = auto()  # perhaps only a row's number
    MEMBER = auto()  # an ID or a name
    NAME = auto()
    TOTAL = auto()
    BALANCE = auto()
    MONEY = auto()  # the balance, if no column has a plainer heading
    CASH = auto()
    BANK = auto()
    SERVER = auto()


_MEMBER_WORDS = "user member player discord discorduser 사용자 유저 멤버 회원 디스코드 用户 用戶 成员 玩家"
_WORDS = {
    Meaning.ANY_ID: "id uid 아이디 编号 账号",
    Meaning.MEMBER: _MEMBER_WORDS,
    Meaning.NAME: "name username displayname nickname 이름 닉네임 별명 사용자명 사용자이름 名字 名称 姓名 昵称 用户名",
    Meaning.TOTAL: "total networth 총 합계 총액 총합 총자산 总 总计 总额 合计 总资产",
    Meaning.BALANCE: "balance chips 잔액 잔고 칩 余额 餘額 筹码 籌碼",
    Meaning.MONEY: "coins money amount 돈 금액 코인 소지금 金额 金币 金钱",
    Meaning.CASH: "cash wallet 현금 지갑 现金 钱包",
    Meaning.BANK: "bank 은행 예금 银行 存款",
    Meaning.SERVER: "guild guildid server serverid 서버 서버id 서버아이디 길드 길드id 服务器 服务器id",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()} | {
    member + id: Meaning.USER_ID for member in _MEMBER_WORDS.split() for id in _WORDS[Meaning.ANY_ID].split()
}
_MONEY_WORDS = re.compile("|".join(f"{_WORDS[Meaning.BALANCE]} {_WORDS[Meaning.MONEY]}".split()))
_OF_MEMBERS = Meaning.USER_ID, Meaning.ANY_ID, Meaning.MEMBER
_OF_CHIPS = Meaning.TOTAL, Meaning.BALANCE, Meaning.MONEY, Meaning.CASH, Meaning.BANK


class Columns(NamedTuple):
    """Places in a row, from 0."""

    user_id: int
    name: int | None
    chips: list[int]
    """These add up to the balance."""
    parts: list[int]
    """Cash and bank beside a total, which they must add up to."""
    doubtful: int | None
    """Cash or bank alone beside a balance, which may or may not include it."""
    server: int | None = None


def is_header(cells: Sequence[str]) -> bool:
    meanings = set(map(meaning_of, cells))
    return not meanings.isdisjoint(_OF_MEMBERS) and not meanings.isdisjoint(_OF_CHIPS)


def choose_columns(line: int, cells: Sequence[str], holds_ids: Callable[[int], bool]) -> Columns:
    """`cells` must be a header. `holds_ids` says whether there are Discord IDs in a column."""
    meanings = list(map(meaning_of, cells))

    def meaning(*wanted: Meaning) -> list[int]:
        return [place for place, found in enumerate(meanings) if found in wanted]

    def one(places: list[int]) -> list[int]:
        if len(places) > 1:
            raise Refusal(
                "Line {line}: the columns “{first}” and “{second}” could mean the same. Remove or rename one.",
                line=line,
                first=excerpt(cells[places[0]]),
                second=excerpt(cells[places[1]]),
            )
        return places

    vague = meaning(Meaning.ANY_ID, Meaning.MEMBER)
    (user_id,) = one(meaning(Meaning.USER_ID) or list(filter(holds_ids, vague)) or vague[:1])
    name = next((place for place in meaning(Meaning.NAME, Meaning.MEMBER) if place != user_id), None)

    total, cash, bank = (one(meaning(each)) for each in (Meaning.TOTAL, Meaning.CASH, Meaning.BANK))
    balance = one(meaning(Meaning.BALANCE) or ([] if total else meaning(Meaning.MONEY)))
    if total and bank and not cash:  # some bots call the cash a balance
        cash, balance = balance, []
    whole, parts = one(sorted(total + balance)), cash + bank
    server = next(filter(holds_ids, meaning(Meaning.SERVER)), None)
    if not whole:
        return Columns(user_id, name, parts, [], None, server)
    doubtful = parts[0] if balance and len(parts) == 1 else None
    return Columns(user_id, name, whole, parts if cash and bank else [], doubtful, server)


def meaning_of(heading: str) -> Meaning | None:
    word = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading).lower())
    if word in _MEANINGS or not word:
        return _MEANINGS.get(word)
    # "Bank Balance" is the bank, and "Balance (chips)" the balance. "Bank limit" is neither.
    rest = _MONEY_WORDS.sub("", word)
    meaning = _MEANINGS.get(rest) if rest else Meaning.BALANCE
    return meaning if meaning in _OF_CHIPS else None
