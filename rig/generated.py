"""The files in the integration that are made from sources outside it."""

import json
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).parents[1]
INTEGRATION = ROOT / "custom_components" / "run_once"


def _merge(into: dict[str, Any], more: dict[str, Any]) -> None:
    for name, value in more.items():
        if isinstance(value, dict):
            _merge(into.setdefault(name, {}), value)
        elif into.setdefault(name, value) != value:
            raise ValueError(f"{name} has two texts")


def generated() -> dict[Path, str]:
    """Return what each generated file should hold."""
    files = {
        INTEGRATION / "blueprints" / source.name: source.read_text("utf-8")
        for source in (ROOT / "blueprints" / "automation" / "run_once").glob("*.yaml")
    }
    # Home Assistant resolves no references in a custom integration's translations,
    # so the sources are YAML, whose anchors let a text be written once.
    for language in (ROOT / "strings").iterdir():
        strings: dict[str, Any] = {}
        for source in language.glob("*.yaml"):
            _merge(strings, yaml.safe_load(source.read_text("utf-8")))
        text = json.dumps(strings, indent=2, sort_keys=True, ensure_ascii=False)
        files[INTEGRATION / "translations" / f"{language.name}.json"] = f"{text}\n"
    return files


if __name__ == "__main__":
    for path, content in generated().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(content, "utf-8")
