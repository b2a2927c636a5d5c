"""The colour of each cluster, the same in every picture."""

from colorsys import hls_to_rgb

# Okabe and Ito's colours come first. Each later one is far from those before it, also as seen with red-green
# colour blindness. None is grey, which stands for noise, and all show on light and on dark.
_PALETTE = (
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#00e8a0", "#a82068", "#8878f8", "#905028",
    "#90b878", "#00e0f0", "#c8d040", "#986088", "#4850c8", "#4890d0", "#f890c0", "#309000", "#e85868", "#884090",
)  # fmt: skip
_GOLDEN_TURN = 0.381966
_LIGHTNESS = (0.42, 0.66, 0.5, 0.58)


def color_of(key: int) -> str:
    """As #rrggbb. Past the palette, successive keys differ in both hue and lightness."""
    if key < len(_PALETTE):
        return _PALETTE[key]
    channels = hls_to_rgb(key * _GOLDEN_TURN % 1, _LIGHTNESS[key % len(_LIGHTNESS)], 0.58)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
