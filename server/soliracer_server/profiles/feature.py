from soliracer_client.protocol import requests

from ..core.features import Feature
from .handlers import profile

PROFILES = Feature(name="profiles", bulk_requests={requests.GetProfile: profile})
