"""Whether a player may put words before others."""

from ..core.site import Site
from .hooks import check_speaker


async def may_address(site: Site, speaker: str) -> None:
    await site.run(check_speaker, speaker)
