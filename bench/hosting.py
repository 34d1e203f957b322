"""What a game does, among 2,000 deer."""

from __future__ import annotations

from harness import Programs, Timer, compare, show, timer


def hosting(programs: Programs) -> None:
    def job(name: str, trees: int = 50_000) -> Timer:
        return timer([programs.build / "bench_hosting", name, trees], per=None)

    for what, top, bottom, most in (
        ("500 solids among 50,000, at once / 500 refilings", job("add_many"), job("refile"), 0.01),
        ("the same, one by one", job("add"), job("refile"), 0.01),
        ("moving a solid among 50,000 / among 500", job("move"), job("move", 500), 1.2),
        ("a step with `far` / without", job("far", 5000), job("near", 5000), None),
    ):
        result = compare(top, bottom, pairs=5)
        detail = f"{result.top * 1e3:.4g} / {result.bottom * 1e3:.4g} ms"
        show(f"{what}, in %", 100 * result.ratio, detail, most=most and 100 * most)
