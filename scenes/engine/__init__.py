"""Turns figures into frames, and frames into MP4. The only place that touches Manim's internals."""

import os

# The narration's libraries report their use by default, and read these once, as they load. Xet is
# the hub's download client, which has telemetry of its own; without it the hub uses plain HTTPS.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1")
