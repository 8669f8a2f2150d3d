"""The lessons that ship with the product, one YAML file each, in the order of their files' names."""

from functools import cache
from importlib.resources import files


@cache
def course() -> dict[str, bytes]:
    """Each file's content, by its name without the number and the ending."""
    found = sorted((file for file in files(__name__).iterdir() if file.name.endswith(".yaml")), key=lambda f: f.name)
    return {file.name.partition("-")[2].removesuffix(".yaml"): file.read_bytes() for file in found}
