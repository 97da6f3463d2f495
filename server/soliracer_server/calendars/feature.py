from ..core.features import Feature
from . import routes

CALENDARS = Feature(
    name="calendars",
    routes={"/api/cups/{cup_id}/calendar.ics": routes.cup_file},
    bulk_routes={"/api/leagues/{league_id}/calendar.ics": routes.league_feed},
)
