"""Whether a game's seed and entropy are those that it was bound to."""

from collections.abc import Iterator

from muggins_engine import commitment

from .findings import Finding, Mismatch


def check_commitment(seed: str, published: str | None, noted: str | None) -> Iterator[Finding]:
    actual = commitment(seed)
    if published == actual:
        yield Finding(True, "The seed's SHA-256 is the game's commitment.")
    elif published is not None:
        raise Mismatch(f"the commitment is {published}, but the seed's SHA-256 is {actual}")
    if noted is None:
        yield Finding(False, "Add --commitment, as noted before play, to rule out a swapped seed.")
    elif noted == actual:
        yield Finding(True, "It is the commitment that you noted before play.")
    else:
        raise Mismatch(f"you noted the commitment {noted}, but this seed's is {actual}")


def check_entropy(
    entropy: str, own: str | None, *, has_cut: bool, is_alone: bool
) -> Iterator[Finding]:
    """One `is_alone` whose opponents are all known to be house bots."""
    if entropy and not has_cut:
        raise Mismatch(f"the entropy is {entropy!r}, but nobody cut for deal to send it")
    if own is None:
        return
    if f",{own}," not in f",{entropy},":
        raise Mismatch(f"your entropy {own!r} is not in the game's, which is {entropy!r}")
    # Text that the service added after seeing yours would let it choose the deals after all.
    if own != entropy and is_alone:
        raise Mismatch(f"the entropy is {entropy!r}, but only you could add to it")
    yield Finding(True, "Your entropy went into every deal.")
    if own != entropy:
        yield Finding(False, f"Ask the others if they sent the rest of {entropy!r}.")
