"""Draws the comparison that proxy.py saved.

python bench/plot.py FILE.json FILE.svg
"""

import json
import sys
from pathlib import Path

from matplotlib import pyplot

MEASURES = {"small": "Added latency, 200 B call", "large": "Added latency, 1 MB result", "cpu": "CPU a call"}


def main() -> None:
    source, target = sys.argv[1:]
    hops: dict[str, dict[str, float]] = json.loads(Path(source).read_text())
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "askfirst"})
    figure, panels = pyplot.subplots(1, len(MEASURES), figsize=(10, 2.2), sharey=True, layout="constrained")
    for panel, (measure, title) in zip(panels, MEASURES.items(), strict=True):
        multiples = [hop[measure] / hops["nginx"][measure] for hop in hops.values()]
        bars = panel.barh(
            list(hops), multiples, color=["#2563eb" if name == "askfirst" else "#9ca3af" for name in hops]
        )
        panel.bar_label(bars, fmt="%.1f×", padding=3)
        panel.set(title=title, xlim=(0, max(multiples) * 1.25), xlabel="multiple of nginx")
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].invert_yaxis()
    figure.savefig(target, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
