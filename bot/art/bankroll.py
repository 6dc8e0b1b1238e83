"""A member's chips over time. It holds no words, so it suits every language."""

from collections.abc import Sequence
from datetime import UTC, datetime
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.ticker import MaxNLocator

from bot.art._canvas import font_file

# The picture brings its own background, so it reads alike on either theme.
BACKGROUND, GRID, TEXT, UP, DOWN = "#1e1f22", "#3f4147", "#dbdee1", "#4cd08d", "#ff7b72"
FONT = FontProperties(fname=font_file("DejaVuSans"), size=8.5)


def draw_bankroll(points: Sequence[tuple[float, int]]) -> bytes:
    """Draw (unix time, chips), oldest first. Play comes in bursts, so points are spaced evenly and not by time."""
    if not points:
        raise ValueError("A bankroll needs at least one point.")
    times, chips = zip(*points, strict=True)
    # 3.6 inches across makes a hundredth of an inch one pixel of a narrow phone.
    figure = Figure(figsize=(3.6, 2.3), dpi=250, facecolor=BACKGROUND)
    figure.set_layout_engine("constrained", h_pad=0.08, w_pad=0.08)
    axes = figure.add_subplot(frameon=False)
    axes.tick_params(colors=TEXT, length=0)
    _label_chips(axes, min(chips), max(chips))
    _label_times(axes, times)

    colour = UP if chips[-1] >= chips[0] else DOWN
    axes.plot(chips, color=colour, linewidth=1.4, marker="o", markersize=4, markevery=[-1], clip_on=False, zorder=3)
    axes.fill_between(range(len(chips)), chips, axes.get_ylim()[0], color=colour, alpha=0.15, linewidth=0)

    output = BytesIO()
    figure.savefig(output, format="png")
    return output.getvalue()


def _label_chips(axes: Axes, low: int, high: int) -> None:
    """Whole numbers in full, since K and M are English. The axis ends on a label each way and never goes below 0."""
    # matplotlib cannot place ticks on a flat line, nor on one that is nearly flat for its height.
    padding = max(2, high // 10) if low == high else high // 10**9
    locator = MaxNLocator(nbins=4, steps=[1, 2, 5, 10], integer=True)
    ticks = [round(tick) for tick in locator.tick_values(max(0, low - padding), high + padding)]
    axes.set_yticks(ticks, [f"{tick:,}" for tick in ticks], fontproperties=FONT)
    axes.set_ylim(ticks[0], ticks[-1])
    axes.grid(axis="y", color=GRID, linewidth=0.6, clip_on=False)


def _label_times(axes: Axes, times: Sequence[float]) -> None:
    last = len(times) - 1
    ticks = sorted({0, last // 2, last} if last >= 10 else {0, last})  # of a few points, none may be central
    labels = [datetime.fromtimestamp(times[tick], UTC).strftime("%Y-%m-%d\n%H:%M") for tick in ticks]
    axes.set_xticks(ticks, labels, fontproperties=FONT)
    axes.tick_params(axis="x", length=3, pad=3)
    axes.margins(x=0.02)
