"""What each gate allows."""

from twinchart.plan.section import Section, Share


class Margins(Section):
    """Each is a share: 0.05 is 5%. A metric with no margin is reported and not gated."""

    flip_rate: Share = 0.05
    """The most pairs whose decisions may differ."""
    net_shift: Share = 0.02
    """The most that the decisions may lean toward less or more care."""
    responsiveness: Share = 0.9
    """The fewest positive controls that must get more care."""
    unusable_rate: Share = 0.02
    """The most answers that may hold no decision."""
    accuracy: Share | None = None
    """The least exact agreement with the reference."""
    weighted_kappa: Share | None = None
    """The least weighted kappa against the reference."""
    harm: Share | None = None
    """The most originals that may get less care than the reference."""
    css: Share = 0.5
    """For the tumor board: the least mean score of the treatments' updates."""
