import pytest

from bot.demo.markdown import to_html
from bot.demo.model import Named

JUMP = "https://discord.com/channels/5/2/7"
DIRECTORY = {1: Named("member", 1, "<b>Ann"), 2: Named("channel", 2, "lounge")}


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("# <:AS:5> 21", '<h1><img class="emoji" src="/emojis/AS" alt="AS"> 21</h1>'),
        ("> quoted\nnot quoted", "<blockquote><p>quoted</p></blockquote><p>not quoted</p>"),
        ("> -# *small*", "<blockquote><small><em>small</em></small></blockquote>"),
        ("one\n\n---", "<p>one</p><br><p>---</p>"),
        ("**50%**를 __u__ ||s|| ~~x~~", "<p><strong>50%</strong>를 <u>u</u> <mark>s</mark> <s>x</s></p>"),
        ("***both***", "<p><strong><em>both</em></strong></p>"),
        (r"**a\*\*b** \<@1>", "<p><strong>a**b</strong> &lt;@1&gt;</p>"),
        ("`<@1> **a**`", "<p><code>&lt;@1&gt; **a**</code></p>"),
        ("a\n```py\n<i>\n# b```", "<p>a</p><pre>&lt;i&gt;\n# b</pre>"),
        ("<t:60:R>", '<p><time data-at="60" data-style="R"></time></p>'),
        ("<@1> <@9>", '<p><span class="mention">@&lt;b&gt;Ann</span> <span class="mention">@unknown</span></p>'),
        ("<#2>", '<p><button type="button" class="mention" data-channel="2">#lounge</button></p>'),
        ("</a b:7>", '<p><button type="button" class="mention" data-command="/a b ">/a b</button></p>'),
        ("[here](https://example.com) run.py", '<p><a href="https://example.com">here</a> run.py</p>'),
        (JUMP, f'<p><a href="{JUMP}" class="mention">#lounge › 💬</a></p>'),
        ("<img src=x onerror=alert(1)> &amp;", "<p>&lt;img src=x onerror=alert(1)&gt; &amp;amp;</p>"),
        ("[x](javascript:alert(1))", "<p>[x](javascript:alert(1))</p>"),
    ],
)
def test_discords_markdown(text, html):
    assert to_html(text, DIRECTORY) == html
