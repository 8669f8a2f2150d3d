"""The lesson that the manual gives as its example."""

from pathlib import Path

SAMPLE = (Path(__file__).parents[2] / "docs/teaching.md").read_text("utf-8").split("```yaml\n")[1].split("```")[0]
