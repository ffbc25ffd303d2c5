"""The command's entry point, which lets even its slow imports end without a traceback."""

import os
import signal
import sys


def main() -> None:
    """Runs the command, and turns Ctrl-C or a missing library into an exit status."""
    # Nothing needs tidying yet, and some libraries turn an interrupted import into other errors.
    if heeded := signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda number, frame: os._exit(128 + number))
    from costbowl.core.errors import MissingLibrary

    try:
        from costbowl.publish import cli

        if heeded:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        cli.main()
    except ImportError as error:
        MissingLibrary.of(error).report()
        sys.exit(MissingLibrary.exit_status)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


if __name__ == "__main__":
    main()
