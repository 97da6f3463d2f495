"""What the about page shows. The times come from the limits that enforce them."""

import re

from starlette.responses import Response

from ..core.features import Feature
from ..moderation.limits import LOG_KEPT_DAYS, REPORT_KEPT_DAYS
from ..net.calls import Call
from ..net.responses import respond_json
from ..players.limits import GUEST_KEPT_DAYS
from ..talk.limits import LINE_KEPT_DAYS
from .settings import AboutSettings


async def about(call: Call) -> Response:
    settings = call.site.options(AboutSettings)
    paragraphs = (" ".join(text.split()) for text in re.split(r"\n\s*\n", settings.about))
    return respond_json(
        {
            "name": call.site.settings.site_name,
            "contact": settings.contact,
            "about": list(filter(None, paragraphs)),
            "kept": {
                "chat_days": LINE_KEPT_DAYS,
                "report_days": REPORT_KEPT_DAYS,
                "log_days": LOG_KEPT_DAYS,
                "guest_days": GUEST_KEPT_DAYS,
            },
        }
    )


ABOUT = Feature(name="about", routes={"/api/about": about})
