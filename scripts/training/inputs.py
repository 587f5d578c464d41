"""The inputs that new networks get. docs/training.md explains the names."""

from training.rows import Names

VALUE = Names(
    board=[
        "territory",
        "king_territory",
        "king_ahead",
        "territory&king_territory",
        "reach&rival_reach",
        "reach&rival_range",
        "reach-rival_range",
        "contested_range",
        "range-rival_range",
        "horizon-rival_horizon",
        "liberties-rival_liberties",
        "wide_area-rival_wide_area",
        "area&rival_reach",
        "contested_range&king_territory",
        "shared_range&rival_range",
        "shared_reach&rival_reach",
        "past_foes&rival_territory",
        "territory&rival_border",
        "territory&open4",
        "territory-open3",
        "territory&chokepoints",
        "king_territory&open5",
        "contested_reach&chokepoints",
        "contested_reach&open5",
        "empty",
        "parity",
    ],
    amazon=[
        "liberties",
        "liberties-rival_reach",
        "area",
        "area&rival_area",
        "area&shared_area",
        "area-rival_range",
        "wide_area",
        "reach",
        "reach&rival_horizon",
        "reach-rival_range",
        "range",
        "range&king_territory",
        "sole_range",
        "sole_range&territory",
        "square&chokepoints",
        "adjacent&rival_amazons",
        "nearby&amazons",
        "nearby&rival_amazons",
        "foe_distance",
        "centre_distance",
    ],
)

# A step's network is also told which amazon has yet to shoot, and what its arrow could block.
STEP = VALUE | Names(board=[], amazon=["moved", "reach&rival_reach"])

# Added to both on the largest boards, where a territory does not fit a byte.
LEADS = Names(board=["lead:territory", "lead:king_territory"], amazon=[])
