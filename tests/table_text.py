"""Reading a table's message, in English, as its players do."""

import re

_MARKS = "🌟✅🤝❌💥🏳"


def round_number(text):
    return int(found[1]) if (found := re.search(r"Round (\d+)", text)) else 0


def is_result(text):
    return bool(nets(text))


def nets(text):
    """Each player's result. A split hand's own result, on a line of its own, begins with its cards."""
    found = re.findall(rf"^[{_MARKS}]\S* \**(\w+)\b.*\*\*([-+±][\d,]+)\*\*", text, re.MULTILINE)
    return {name: int(re.sub("[,±]", "", net)) for name, net in found}


def to_act(text):
    return list(dict.fromkeys(re.findall(r"^👉 (?:🎩 )?\**([A-Za-z]\w*)", text, re.MULTILINE)))


def hand_in_play(text):
    """The points and the ranks of the hand that is drawn large, whether its cards are text or emojis."""
    cards, points = re.search(r"^#+ (.*) (?:hard|soft) (\d+)", text, re.MULTILINE).groups()
    return int(points), re.findall(r"(\w+?)(?:[♠♥♦♣]|[SHDC]:)", cards)


def has_bet(text, name):
    """On the next round."""
    text = re.sub(r"\u00a0\S+", "", text)  # badges
    if f"🪑 **{name}**" in text:
        return f"🪑 **{name}** · bet" in text
    return bool(re.search(rf"Next round: (.* · )?{name} \d| {name} .*\n-# .*\*\*next ", text))
