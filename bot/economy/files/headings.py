"""Which columns of a CSV hold what, from their headings in English, Korean or Chinese."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from domain.amounts import excerpt
from domain.refusal import Refusal


class _Meaning(Enum):
    USER_ID = auto()
    ANY_ID = auto()  # perhaps only a row's number
    MEMBER = auto()  # an ID or a name
    NAME = auto()
    TOTAL = auto()
    BALANCE = auto()
    MONEY = auto()  # the balance, if no column has a plainer heading
    CASH = auto()
    BANK = auto()


_MEMBER_WORDS = "user member player discord discorduser 사용자 유저 멤버 회원 디스코드 用户 用戶 成员 玩家"
_WORDS = {
    _Meaning.ANY_ID: "id uid 아이디 编号 账号",
    _Meaning.MEMBER: _MEMBER_WORDS,
    _Meaning.NAME: "name username displayname nickname 이름 닉네임 별명 사용자명 사용자이름 名字 名称 姓名 昵称 用户名",
    _Meaning.TOTAL: "total networth 총 합계 총액 총합 총자산 总 总计 总额 合计 总资产",
    _Meaning.BALANCE: "balance chips 잔액 잔고 칩 余额 餘額 筹码 籌碼",
    _Meaning.MONEY: "coins money amount 돈 금액 코인 소지금 金额 金币 金钱",
    _Meaning.CASH: "cash wallet 현금 지갑 现金 钱包",
    _Meaning.BANK: "bank 은행 예금 银行 存款",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()} | {
    member + id: _Meaning.USER_ID for member in _MEMBER_WORDS.split() for id in _WORDS[_Meaning.ANY_ID].split()
}
_MONEY_WORDS = re.compile("|".join(f"{_WORDS[_Meaning.BALANCE]} {_WORDS[_Meaning.MONEY]}".split()))
_OF_MEMBERS = _Meaning.USER_ID, _Meaning.ANY_ID, _Meaning.MEMBER
_OF_CHIPS = _Meaning.TOTAL, _Meaning.BALANCE, _Meaning.MONEY, _Meaning.CASH, _Meaning.BANK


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


def is_header(cells: Sequence[str]) -> bool:
    meanings = set(map(_meaning, cells))
    return not meanings.isdisjoint(_OF_MEMBERS) and not meanings.isdisjoint(_OF_CHIPS)


def choose_columns(line: int, cells: Sequence[str], holds_ids: Callable[[int], bool]) -> Columns:
    """`cells` must be a header. `holds_ids` says whether there are Discord IDs in a column."""
    meanings = list(map(_meaning, cells))

    def meaning(*wanted: _Meaning) -> list[int]:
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

    vague = meaning(_Meaning.ANY_ID, _Meaning.MEMBER)
    (user_id,) = one(meaning(_Meaning.USER_ID) or list(filter(holds_ids, vague)) or vague[:1])
    name = next((place for place in meaning(_Meaning.NAME, _Meaning.MEMBER) if place != user_id), None)

    total, cash, bank = (one(meaning(each)) for each in (_Meaning.TOTAL, _Meaning.CASH, _Meaning.BANK))
    balance = one(meaning(_Meaning.BALANCE) or ([] if total else meaning(_Meaning.MONEY)))
    if total and bank and not cash:  # some bots call the cash a balance
        cash, balance = balance, []
    whole, parts = one(sorted(total + balance)), cash + bank
    if not whole:
        return Columns(user_id, name, parts, [], None)
    doubtful = parts[0] if balance and len(parts) == 1 else None
    return Columns(user_id, name, whole, parts if cash and bank else [], doubtful)


def _meaning(heading: str) -> _Meaning | None:
    word = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading).lower())
    if word in _MEANINGS or not word:
        return _MEANINGS.get(word)
    # "Bank Balance" is the bank, and "Balance (chips)" the balance. "Bank limit" is neither.
    rest = _MONEY_WORDS.sub("", word)
    meaning = _MEANINGS.get(rest) if rest else _Meaning.BALANCE
    return meaning if meaning in _OF_CHIPS else None
