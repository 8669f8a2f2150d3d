"""Random draws that the schedulers make at every step."""

from random import Random


def shuffle[Item](items: list[Item], random: Random) -> None:
    """The draws of `Random.shuffle`, which is not compiled and would take a third of a Mesos cycle."""
    draw = random.getrandbits
    for last in range(len(items) - 1, 0, -1):
        bits = (last + 1).bit_length()
        other = last + 1
        while other > last:
            other = draw(bits)
        items[last], items[other] = items[other], items[last]
