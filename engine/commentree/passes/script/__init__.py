"""All that serves the regex script, the earlier tool whose commands and files commentree accepts.

The rest of a pass uses only the names here. `commands` has the script's subcommands.
"""

from commentree.passes.script.files import fingerprint, is_output, record_in
from commentree.passes.script.records import Script

__all__ = ["Script", "fingerprint", "is_output", "record_in"]
