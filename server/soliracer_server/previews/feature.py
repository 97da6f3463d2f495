from ..core.features import Feature
from ..net.previews import preview_of
from .describing import describe

PREVIEWS = Feature(name="previews", hooks=[preview_of.calls(describe)])
